import { z } from 'zod';
import { authorize } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { LIVE_USER } from '../../../access/live.ts';
import { memberRolesThatMay } from '../../../access/roles.ts';
import { roleEvent } from '../../../events/members.ts';
import { type Change, changeProject } from '../../../events/record.ts';
import type { Project, User } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { found, invalid } from '../../../platform/errors.ts';
import { loadMany } from '../../../platform/loaders.ts';
import { validate } from '../../../platform/validation.ts';
import { recordAudit } from '../../instance/audit/service.ts';
import { lockProject } from './lock.ts';
import { projectOf } from './read.ts';

/** Someone who may edit a project, directly or through a group. */
export interface StaffMember {
  projectId: string;
  user: User;
  /** Null for a group's member who is not booked, since a group's role says nothing about who does the work. */
  period: { startDate: Date; endDate: Date } | null;
  hasOwnDates: boolean;
  isDirect: boolean;
}

interface StaffRow extends Omit<StaffMember, 'user' | 'period'> {
  userId: string;
  startDate: Date;
  endDate: Date;
}

/** The projects' own members first. Of a group's, only those who are booked unless `withUnbooked`. */
export async function staffIn(
  db: Transaction,
  projectIds: string[],
  withUnbooked: boolean,
): Promise<StaffMember[]> {
  const roles = memberRolesThatMay('edit');
  const rows = await db.$queryRaw<StaffRow[]>`
    SELECT project.id AS "projectId", user_id AS "userId", is_direct AS "isDirect",
           booking.start_date IS NOT NULL AS "hasOwnDates",
           coalesce(booking.start_date, project.start_date) AS "startDate",
           coalesce(booking.end_date, project.end_date) AS "endDate"
    FROM project
    CROSS JOIN LATERAL (
      SELECT id AS project_id, user_id, bool_or(is_direct) AS is_direct, min(created_at) AS since FROM (
        SELECT user_id, role, true AS is_direct, created_at FROM project_member WHERE project_id = project.id
        UNION ALL
        SELECT user_id, role, false, member.created_at FROM group_lineage lineage
        JOIN group_member member ON member.group_id = lineage.ancestor_id WHERE lineage.group_id = project.group_id
      ) held WHERE role::text = ANY(${roles}::text[]) GROUP BY user_id
    ) staff
    LEFT JOIN booking USING (project_id, user_id)
    WHERE project.id = ANY(${projectIds}::uuid[])
      AND (${withUnbooked} OR is_direct OR booking.start_date IS NOT NULL)
    ORDER BY is_direct DESC, since, user_id`;
  const ids = [...new Set(rows.map(({ userId }) => userId))];
  const users = await db.user.findMany({ where: { id: { in: ids }, ...LIVE_USER } });
  const userOf = new Map(users.map((user) => [user.id, user]));
  return rows.flatMap(({ userId, startDate, endDate, ...row }) => {
    const user = userOf.get(userId);
    const period = row.isDirect || row.hasOwnDates ? { startDate, endDate } : null;
    return user ? { ...row, user, period } : [];
  });
}

export const staffOf = loadMany(
  (ctx: Context, projectIds: string[]) => staffIn(ctx.db, projectIds, true),
  (member) => member.projectId,
);

const day = z
  .date('Expected a date')
  .nullish()
  .transform((date) => date ?? null);
const memberDates = z.object({ startDate: day, endDate: day });

/**
 * Without dates the booking ends. It may lie outside the project's dates, as the writing of a
 * report does. It is for planning, and never limits access.
 */
export async function setMemberDates(
  ctx: Context,
  projectId: string,
  userId: string,
  input: z.input<typeof memberDates>,
): Promise<Project> {
  const scope = await authorize(ctx, 'manage', projectId);
  const { startDate, endDate } = validate(memberDates, input);
  if (!startDate !== !endDate)
    throw invalid(startDate ? 'endDate' : 'startDate', 'Give both dates, or neither');
  if (startDate && endDate && startDate > endDate)
    throw invalid('endDate', 'The end date is before the start date');
  await changeProject(ctx, scope, async (change) => {
    const { tx, record } = change;
    await lockProject(change);
    const staff = await staffIn(tx, [scope.projectId], true);
    const { user } = found(
      staff.find((member) => member.user.id === userId.toLowerCase()),
      'Member who may edit',
    );
    const key = { projectId: scope.projectId, userId: user.id };
    const before = await tx.booking.findUnique({ where: { projectId_userId: key } });
    const isSame =
      before?.startDate.getTime() === startDate?.getTime() &&
      before?.endDate.getTime() === endDate?.getTime();
    if (isSame) return;
    await tx.booking.deleteMany({ where: key });
    if (startDate && endDate) await tx.booking.create({ data: { ...key, startDate, endDate } });
    // An event of the type MEMBER would read as a change of role.
    const { name: label } = await tx.project.findUniqueOrThrow({ where: { id: scope.projectId } });
    const entity = { uuid: scope.projectId };
    const details = { fields: ['staffing'] };
    record({ entityType: 'PROJECT', action: 'UPDATED', label, entity, details });
  });
  return projectOf(ctx, scope);
}

/** For a new project: the other's own members with their roles, but not their dates. */
export async function copyMembers(
  ctx: Context,
  { tx, scope, record }: Change,
  fromProjectId: string,
): Promise<void> {
  const { projectId } = scope;
  const members = await tx.projectMember.findMany({
    where: { projectId: fromProjectId, userId: { not: scope.userId }, user: LIVE_USER },
    include: { user: true },
    orderBy: [{ createdAt: 'asc' }, { userId: 'asc' }],
  });
  for (const { user, role } of members) {
    await tx.projectMember.create({ data: { projectId, userId: user.id, role } });
    const event = roleEvent(user, null, role);
    record(event);
    const details = { to: event.details?.to };
    const entry = { action: 'PROJECT_MEMBER_SET', label: user.name, projectId, details } as const;
    await recordAudit(tx, ctx, entry);
  }
}
