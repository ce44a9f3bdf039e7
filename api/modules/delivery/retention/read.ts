import { authorize, can } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { visibleProjects } from '../../../access/visibility.ts';
import { type ErasurePart, PART_WORDS, verdictOn } from '../../../domain/retention.ts';
import type { ErasureNotice } from '../../../generated/prisma/client.ts';
import { found } from '../../../platform/errors.ts';
import { loadMany, loadOne } from '../../../platform/loaders.ts';
import { keysetPage, type Page, type PageRequest } from '../../../platform/paging.ts';
import { mayChangeHold } from './decisions.ts';
import { type PlannedErasure, type Standing, standingsOf } from './standing.ts';

export interface ScheduledErasure extends PlannedErasure {
  /** Null under a hold. */
  erasesOn: Date | null;
  warnedAt: Date | null;
}

export interface Hold {
  reason: string;
  placedBy: string;
  placedAt: Date;
}

export interface Retention {
  projectId: string;
  ownDate: Date | null;
  noticeDays: number;
  hold: Hold | null;
  storedParts: ErasurePart[];
  schedule: ScheduledErasure[];
  canChange: boolean;
  canChangeHold: boolean;
}

const standingById = loadOne(
  (ctx: Context, ids: string[]) => standingsOf(ctx.db, ids),
  ({ project }) => project.id,
);

function scheduleOf({ plans, notices, policy, own }: Standing): ScheduledErasure[] {
  return plans.map((plan) => {
    const notice = notices.find(({ part }) => part === plan.part);
    const { step, erasesOn } = verdictOn(plan.plannedOn, notice, policy.noticeDays, new Date());
    const warnedAt = notice && step !== 'rest' && step !== 'warn' ? notice.warnedAt : null;
    return { ...plan, erasesOn: own?.heldAt ? null : erasesOn, warnedAt };
  });
}

export async function getRetention(ctx: Context, id: string): Promise<Retention> {
  const { projectId } = await authorize(ctx, 'read', id);
  const standing = found(await standingById(ctx, projectId), 'Project');
  const { own, policy } = standing;
  const canChange = await can(ctx, 'retain', projectId);
  return {
    projectId,
    ownDate: own?.eraseOn ?? null,
    noticeDays: policy.noticeDays,
    hold: own?.heldAt
      ? { reason: own.holdReason ?? '', placedBy: own.heldByName ?? '', placedAt: own.heldAt }
      : null,
    storedParts: standing.storedParts,
    schedule: scheduleOf(standing),
    canChange,
    canChangeHold: canChange && mayChangeHold(ctx, own),
  };
}

/** When a project's credentials or raw scans were last erased, as its feed tells. */
export async function lastErasureOf(
  ctx: Context,
  { projectId }: Retention,
  part: ErasurePart,
): Promise<Date | null> {
  const where = { projectId, action: 'ERASED', label: PART_WORDS[part] };
  return (await ctx.db.event.aggregate({ where, _max: { createdAt: true } }))._max.createdAt;
}

/** The soonest first. */
export const noticesOfProject = loadMany(
  (ctx: Context, ids: string[]) =>
    ctx.db.erasureNotice.findMany({
      where: { projectId: { in: ids } },
      orderBy: [{ erasesOn: 'asc' }, { part: 'asc' }],
    }),
  (notice) => notice.projectId,
);

/** In all the projects that the caller can see, the soonest first. */
export function listNotices(ctx: Context, request: PageRequest): Promise<Page<ErasureNotice>> {
  const where = { project: visibleProjects(ctx) };
  const table = ctx.db.erasureNotice;
  return keysetPage({ table, where, keys: ['erasesOn', 'id'], direction: 'asc' }, request);
}
