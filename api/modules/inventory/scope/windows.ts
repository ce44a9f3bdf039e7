import { z } from 'zod';
import { authorize } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { changeProject, type NewEvent } from '../../../events/record.ts';
import type { TestingWindow } from '../../../generated/prisma/client.ts';
import { found, invalid } from '../../../platform/errors.ts';
import { loadMany } from '../../../platform/loaders.ts';
import { isUuid, optionalText, validate } from '../../../platform/validation.ts';

const MAX_WINDOWS = 500;

const instant = z
  .union(
    [z.date(), z.iso.datetime({ offset: true })],
    'Expected a time such as 2026-01-31T14:00:00Z',
  )
  .transform((time) => new Date(time))
  .refine(
    (time) => time.getTime() >= 0 && time.getUTCFullYear() < 3000,
    'Expected a year from 1970 to 2999',
  );

const newWindow = z
  .object({ startsAt: instant, endsAt: instant, comment: optionalText(500) })
  .refine(({ startsAt, endsAt }) => startsAt < endsAt, {
    path: ['endsAt'],
    error: 'It must end after it starts',
  });

export const testingWindowsOf = loadMany(
  (ctx: Context, ids: string[]) =>
    ctx.db.testingWindow.findMany({
      where: { projectId: { in: ids } },
      orderBy: { startsAt: 'asc' },
    }),
  (window) => window.projectId,
);

function eventOf(action: 'CREATED' | 'DELETED', { startsAt }: TestingWindow): NewEvent {
  return {
    entityType: 'SCOPE',
    action,
    label: `Testing window of ${startsAt.toISOString().slice(0, 10)}`,
  };
}

/** The same times again only change its comment. */
export async function addTestingWindow(
  ctx: Context,
  projectId: string,
  input: unknown,
): Promise<TestingWindow> {
  const scope = await authorize(ctx, 'edit', projectId);
  const { comment, ...times } = validate(newWindow, input);
  const key = { projectId: scope.projectId, ...times };
  return changeProject(ctx, scope, async ({ tx, record }) => {
    if ((await tx.testingWindow.count({ where: { projectId: scope.projectId } })) >= MAX_WINDOWS)
      throw invalid('', `A project has at most ${MAX_WINDOWS} testing windows`);
    const window = await tx.testingWindow.upsert({
      where: { projectId_startsAt_endsAt: key },
      create: { ...key, comment },
      update: { comment },
    });
    record(eventOf('CREATED', window));
    return window;
  });
}

export async function removeTestingWindow(
  ctx: Context,
  projectId: string,
  id: string,
): Promise<TestingWindow> {
  const scope = await authorize(ctx, 'edit', projectId);
  const where = { id, projectId: scope.projectId };
  return changeProject(ctx, scope, async ({ tx, record }) => {
    const window = found(
      isUuid(id) ? await tx.testingWindow.findFirst({ where }) : null,
      'Testing window',
    );
    await tx.testingWindow.deleteMany({ where });
    record(eventOf('DELETED', window));
    return window;
  });
}
