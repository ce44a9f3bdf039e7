import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import type { Project } from '../../../generated/prisma/client.ts';
import { defineRoute } from '../../route.ts';
import { plainDay } from '../../shapes.ts';
import { dayShape } from './input.ts';
import { getProject, setMemberDates, staffOf } from '../../../modules/project/projects/service.ts';

const staffingShape = z.array(
  z.object({
    userId: z.uuid(),
    userName: z.string(),
    startDate: z.iso.date().nullable(),
    endDate: z.iso.date().nullable(),
    hasOwnDates: z
      .boolean()
      .describe('Otherwise they are the project’s, or null for a group’s member'),
  }),
);

async function presentStaffing(
  ctx: Context,
  project: Project,
): Promise<z.infer<typeof staffingShape>> {
  return (await staffOf(ctx, project.id)).map(({ user, period, hasOwnDates }) => ({
    userId: user.id,
    userName: user.name,
    startDate: period && plainDay(period.startDate),
    endDate: period && plainDay(period.endDate),
    hasOwnDates,
  }));
}

export const routes = [
  defineRoute({
    method: 'GET',
    path: '/project/{projectId}/staffing',
    summary: 'Who may edit a project, and the days on which they work on it',
    response: staffingShape,
    handle: async (ctx, { params }) =>
      presentStaffing(ctx, await getProject(ctx, params.projectId)),
  }),
  defineRoute({
    method: 'PUT',
    path: '/project/{projectId}/staffing/{userId}',
    summary: 'Book someone for days of their own, or without dates end the booking',
    body: z.object({ startDate: dayShape.nullish(), endDate: dayShape.nullish() }),
    response: staffingShape,
    handle: async (ctx, { params: { projectId, userId }, body }) =>
      presentStaffing(ctx, await setMemberDates(ctx, projectId, userId, body)),
  }),
];
