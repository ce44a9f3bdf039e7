import { authorize, type ProjectScope } from '../../../../access/authorize.ts';
import type { Context } from '../../../../access/context.ts';
import { authorizeNode, type NodeKinds, type NodeRef } from '../../../../access/nodes.ts';
import type { Action } from '../../../../access/roles.ts';
import type { EventAction, EventDetails } from '../../../../domain/events.ts';
import { type Change, changeProject } from '../../../../events/record.ts';
import type {
  Node,
  Prisma,
  Review as ReviewRow,
  ReviewVerdict,
} from '../../../../generated/prisma/client.ts';
import { ConflictError, ForbiddenError, found, invalid } from '../../../../platform/errors.ts';
import { isUuid } from '../../../../platform/validation.ts';
import {
  authorsIn,
  canBeAssigned,
  issueById,
  lockIssue,
  patchIssue,
} from '../../../findings/issues/service.ts';
import { lockDocument, recordRevisions } from '../../../project/texts/service.ts';
import { idHistoryOf } from '../../project-files/service.ts';
import { stampIn } from './stamp.ts';
import { isBarredAuthor, MAX_SEEN_LENGTH, type Review, reviewOf } from './state.ts';
import { fingerprintsOf, partsIn, type Reviewed } from './subjects.ts';

const REVIEWED: NodeKinds = { noun: 'Issue or section', kinds: ['ISSUE', 'REPORT_SECTION'] };
const SECOND_PERSON = 'This project needs a reviewer who is not the author';
const VERDICT_NAMES = { APPROVED: 'Approved', CHANGES_REQUESTED: 'Changes requested' };

async function subjectOf(ctx: Context, { id, kind, projectId }: Node): Promise<Reviewed> {
  return kind === 'ISSUE' ? found(await issueById(ctx, id), 'Issue') : { id, projectId };
}

async function authorizeReview(
  ctx: Context,
  action: Action,
  ref: NodeRef,
): Promise<{ scope: ProjectScope; node: Node; review: Review }> {
  const { scope, node } = await authorizeNode(ctx, action, ref, REVIEWED);
  return { scope, node, review: await reviewOf(ctx, await subjectOf(ctx, node)) };
}

interface Locked {
  subject: Reviewed;
  name: string;
  version: number;
  reviewerId: string | null;
  row: ReviewRow | null;
}

async function lockReviewed(change: Change, node: Node): Promise<Locked> {
  const { tx } = change;
  const where = { nodeId: node.id };
  if (node.kind === 'ISSUE') {
    const { issue } = await lockIssue(change, node.id);
    return { ...issue, subject: issue, row: await tx.review.findUnique({ where }) };
  }
  await lockDocument(tx, node);
  const section = found(
    await tx.reportSection.findUnique({ where: { id: node.id } }),
    'Report section',
  );
  const row = await tx.review.findUnique({ where });
  const version = (await tx.text.findFirst({ where }))?.version ?? 0;
  return {
    subject: section,
    name: section.title,
    version,
    reviewerId: row?.reviewerId ?? null,
    row,
  };
}

type Step = Omit<Prisma.ReviewCreateManyInput, 'nodeId' | 'projectId'>;

/** Writes one step of a review, with its entry in the history and its one event. */
async function takeStep(
  change: Change,
  node: Node,
  { name, reviewerId: earlierId, row }: Locked,
  { reviewerId = earlierId, ...step }: Step,
  action: EventAction,
  details: EventDetails,
): Promise<void> {
  const { id: nodeId, projectId } = node;
  const isIssue = node.kind === 'ISSUE';
  if (isIssue && reviewerId !== earlierId)
    await patchIssue({ ...change, record: () => undefined }, nodeId, { reviewerId });
  const data = isIssue ? step : { ...step, reviewerId };
  await change.tx.review.upsert({
    where: { nodeId },
    create: { ...data, nodeId, projectId },
    update: data,
  });
  const [before, after] = [row?.verdict, step.verdict].map((verdict) =>
    verdict ? VERDICT_NAMES[verdict] : '',
  );
  if (before || after)
    await recordRevisions(change, nodeId, [
      { field: 'review.approval', before: before ?? '', after: after ?? '' },
    ]);
  change.record({
    entityType: isIssue ? 'ISSUE' : 'REPORT_SECTION',
    action,
    label: name,
    entity: node,
    details,
  });
}

export async function refuseAuthorAsReviewer(
  { tx, scope: { projectId } }: Change,
  nodeId: bigint,
  reviewerId: string,
): Promise<void> {
  if ((await tx.reviewRules.count({ where: { projectId, needsSecondPerson: true } })) === 0) return;
  if ((await authorsIn(tx, [nodeId])).get(nodeId)?.includes(reviewerId))
    throw invalid('reviewerId', SECOND_PERSON);
}

export async function getReview(ctx: Context, ref: NodeRef): Promise<Review> {
  return (await authorizeReview(ctx, 'read', ref)).review;
}

/** Asks a person to review it, also once more. Null calls the review off. */
export async function requestReview(
  ctx: Context,
  ref: NodeRef,
  reviewerId: string | null,
): Promise<Review> {
  const { scope, node } = await authorizeNode(ctx, 'edit', ref, REVIEWED);
  if (
    reviewerId !== null &&
    !(isUuid(reviewerId) && (await canBeAssigned(ctx.db, scope, reviewerId)))
  )
    throw invalid('reviewerId', 'This person has no access to the project');
  await changeProject(ctx, scope, async (change) => {
    const locked = await lockReviewed(change, node);
    if (reviewerId) await refuseAuthorAsReviewer(change, node.id, reviewerId);
    if (locked.reviewerId === reviewerId && !locked.row?.verdict) return;
    const step = { reviewerId, verdict: null, requesterId: scope.userId, requestedAt: new Date() };
    await (reviewerId
      ? takeStep(change, node, locked, step, 'REVIEW_REQUESTED', { recipientIds: [reviewerId] })
      : takeStep(change, node, locked, step, 'UPDATED', { fields: ['approval'] }));
  });
  return getReview(ctx, ref);
}

/**
 * Gives a verdict, or with null takes it back. `seen` keeps a reviewer from judging a
 * change that they have not read.
 */
export async function submitReview(
  ctx: Context,
  ref: NodeRef,
  verdict: ReviewVerdict | null,
  seen: { version?: number | null; stamp?: string | null } = {},
): Promise<Review> {
  const { scope, node, review } = await authorizeReview(ctx, 'chat', ref);
  const { projectId, userId } = scope;
  if (!review.reviewerId) await authorize(ctx, 'edit', projectId);
  if (verdict && (await isBarredAuthor(ctx, review.subject, userId)))
    throw new ForbiddenError(SECOND_PERSON);

  await changeProject(ctx, scope, async (change) => {
    const { tx } = change;
    const locked = await lockReviewed(change, node);
    if ((locked.reviewerId ?? (review.reviewerId ? null : userId)) !== userId)
      throw new ForbiddenError('Only its reviewer may do that');
    if (!verdict) {
      if (locked.row?.verdict)
        await takeStep(change, node, locked, { verdict }, 'UPDATED', { fields: ['approval'] });
      return;
    }
    const isStale =
      (seen.version != null && seen.version !== locked.version) ||
      (seen.stamp != null && seen.stamp !== (await stampIn(tx, node.id, locked.version)));
    if (isStale) throw new ConflictError('It has just changed. Read it again before you decide.');

    const parts = found(
      (await partsIn(tx, projectId, [locked.subject])).get(node.id),
      REVIEWED.noun,
    );
    const step = {
      ...{ verdict, reviewerId: userId, judgeId: userId, judgedAt: new Date() },
      fingerprints: fingerprintsOf(parts, await idHistoryOf(tx, projectId)),
      seenTexts: Object.fromEntries(
        parts.map(({ key, text }) => [key, text.slice(0, MAX_SEEN_LENGTH).toWellFormed()]),
      ),
    };
    const authorIds = (await authorsIn(tx, [node.id])).get(node.id) ?? [];
    const recipientIds = locked.row?.requesterId ? [locked.row.requesterId] : authorIds;
    await takeStep(change, node, locked, step, verdict, { recipientIds });
  });
  return getReview(ctx, ref);
}
