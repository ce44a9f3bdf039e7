import { can } from '../../../../access/authorize.ts';
import { type Context, requireCaller } from '../../../../access/context.ts';
import type { ReviewState } from '../../../../domain/review.ts';
import type { Review as ReviewRow } from '../../../../generated/prisma/client.ts';
import { batched, loadOne } from '../../../../platform/loaders.ts';
import { authorsIn } from '../../../findings/issues/service.ts';
import { type IdHistory, idHistoryOf } from '../../project-files/service.ts';
import type { Part } from '../release/parts.ts';
import { reviewRulesOf } from './rules.ts';
import { fingerprintsOf, partsIn, type Reviewed } from './subjects.ts';

/** Of a longer part, such as the evidence of thousands of hosts, only the start is compared word by word. */
export const MAX_SEEN_LENGTH = 200_000;

export interface Review {
  subject: Reviewed;
  state: ReviewState;
  reviewerId: string | null;
  approvedAt: Date | null;
  /** The labels of what has changed since the approval. */
  changedParts: string[];
}

export interface PartSinceSeen {
  field: string;
  /** Null where only a hash of it was kept. */
  before: string | null;
  after: string;
}

export interface Content {
  parts: Part[];
  ids: IdHistory;
}

const rowOf = loadOne(
  (ctx: Context, ids: bigint[]) =>
    ctx.db.review.findMany({ where: { nodeId: { in: ids } }, omit: { seenTexts: true } }),
  (row) => row.nodeId,
);

const contentOf = batched(async (ctx: Context, subjects: Reviewed[]) => {
  const contents = new Map<bigint, Content>();
  for (const [projectId, group] of Map.groupBy(subjects, (subject) => subject.projectId)) {
    const ids = await idHistoryOf(ctx.db, projectId);
    for (const [id, parts] of await partsIn(ctx.db, projectId, group))
      contents.set(id, { parts, ids });
  }
  return ({ id }: Reviewed) => contents.get(id);
});

export const authorsOf = batched(async (ctx: Context, ids: bigint[]) => {
  const authors = await authorsIn(ctx.db, ids);
  return (id: bigint) => authors.get(id) ?? [];
});

/** Whether the project's rules keep this person from approving it. */
export async function isBarredAuthor(
  ctx: Context,
  { id, projectId }: Reviewed,
  userId: string,
): Promise<boolean> {
  const { needsSecondPerson } = await reviewRulesOf(ctx, projectId);
  return needsSecondPerson && (await authorsOf(ctx, id)).includes(userId);
}

function changedIn(
  { fingerprints }: Pick<ReviewRow, 'fingerprints'>,
  { parts, ids }: Content,
): Part[] {
  const judged = new Map(Object.entries(fingerprints as Record<string, string>));
  const current = new Map(Object.entries(fingerprintsOf(parts, ids)));
  return parts.filter(({ key }) => judged.get(key) !== current.get(key));
}

/** A verdict counts only while the person who gave it is the reviewer. Pass `known` to judge that very content. */
export async function reviewOf(ctx: Context, subject: Reviewed, known?: Content): Promise<Review> {
  const row = subject.reviewerId === null ? null : await rowOf(ctx, subject.id);
  const reviewerId = subject.reviewerId ?? row?.reviewerId ?? null;
  const unapproved = { subject, reviewerId, approvedAt: null, changedParts: [] };
  if (!reviewerId) return { ...unapproved, state: 'NO_REVIEWER' };
  if (!row?.verdict || row.judgeId !== reviewerId) return { ...unapproved, state: 'PENDING' };
  if (row.verdict === 'CHANGES_REQUESTED') return { ...unapproved, state: row.verdict };
  if (await isBarredAuthor(ctx, subject, reviewerId)) return { ...unapproved, state: 'PENDING' };

  const content = known ?? (await contentOf(ctx, subject));
  const changedParts = content ? changedIn(row, content).map(({ label }) => label) : [];
  const state = changedParts.length > 0 ? 'CHANGED' : 'APPROVED';
  return { subject, reviewerId, state, approvedAt: row.judgedAt, changedParts };
}

/** When its present reviewer last approved it or asked for changes. */
export async function lastLookOf(
  ctx: Context,
  { subject, reviewerId }: Review,
): Promise<Date | null> {
  const row = reviewerId && (await rowOf(ctx, subject.id));
  return row && row.judgeId === reviewerId ? row.judgedAt : null;
}

const wholeRowOf = loadOne(
  (ctx: Context, ids: bigint[]) => ctx.db.review.findMany({ where: { nodeId: { in: ids } } }),
  (row) => row.nodeId,
);

export async function changesSinceLastLook(ctx: Context, review: Review): Promise<PartSinceSeen[]> {
  if (!(await lastLookOf(ctx, review))) return [];
  const [row, content] = await Promise.all([
    wholeRowOf(ctx, review.subject.id),
    contentOf(ctx, review.subject),
  ]);
  if (!row || !content) return [];
  const seen = row.seenTexts && new Map(Object.entries(row.seenTexts as Record<string, string>));
  return changedIn(row, content).map(({ key, label, text }) => ({
    field: label,
    before: seen ? (seen.get(key) ?? '') : null,
    after: text.slice(0, MAX_SEEN_LENGTH).toWellFormed(),
  }));
}

/** Its reviewer may, even as a read-only member. While it has none, any editor may. */
export async function canJudge(ctx: Context, { subject, reviewerId }: Review): Promise<boolean> {
  const { id: userId } = requireCaller(ctx);
  if (reviewerId && reviewerId !== userId) return false;
  const isAllowed = await can(ctx, reviewerId ? 'chat' : 'edit', subject.projectId);
  return isAllowed && !(await isBarredAuthor(ctx, subject, userId));
}
