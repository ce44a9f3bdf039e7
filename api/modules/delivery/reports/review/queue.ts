import { type Context, requireCaller } from '../../../../access/context.ts';
import { IS_STANDING, LIVE_ISSUE } from '../../../../access/live.ts';
import { visibleProjects } from '../../../../access/visibility.ts';
import type { ReviewState } from '../../../../domain/review.ts';
import { Prisma } from '../../../../generated/prisma/client.ts';
import { isBarredAuthor, type Review, reviewOf } from './state.ts';

export const REVIEW_TASKS = {
  REVIEW: { description: 'Read it, and approve it or ask for changes.' },
  REVISE: { description: 'Make the changes that its reviewer asked for.' },
  HAND_OVER: { description: 'Ask someone else, since the rules now bar its author.' },
} as const;

export interface WaitingReview extends Review {
  task: keyof typeof REVIEW_TASKS;
  name: string;
  uuid: string;
  since: Date;
}

interface Candidate {
  id: bigint;
  projectId: string;
  uuid: string;
  name: string;
  since: Date;
  isIssue: boolean;
  reviewerId: string | null;
  version: number;
}

async function taskIn(
  ctx: Context,
  { state, subject }: Review,
  userId: string,
): Promise<WaitingReview['task']> {
  if (state === 'CHANGES_REQUESTED') return 'REVISE';
  return (await isBarredAuthor(ctx, subject, userId)) ? 'HAND_OVER' : 'REVIEW';
}

/** What waits for the caller in the projects that are not archived, the longest first. */
export async function reviewQueueOf(ctx: Context): Promise<WaitingReview[]> {
  const { id: userId } = requireCaller(ctx);
  const projects = await ctx.db.project.findMany({
    where: { ...visibleProjects(ctx), archivedAt: null },
    select: { id: true },
  });
  const me = Prisma.sql`${userId}::uuid`;
  const candidates = await ctx.db.$queryRaw<Candidate[]>`
    SELECT node.id, node.project_id AS "projectId", node.uuid, coalesce(issue.name, section.title) AS name,
           coalesce(greatest(requested_at, judged_at), issue.updated_at) AS since,
           issue.id IS NOT NULL AS "isIssue", issue.reviewer_id AS "reviewerId", issue.version
    FROM (
      SELECT id FROM issue WHERE reviewer_id = ${me}
      UNION SELECT node_id FROM review WHERE reviewer_id = ${me} OR verdict = 'CHANGES_REQUESTED'
    ) reviewed
    JOIN node USING (id)
    LEFT JOIN issue USING (id)
    LEFT JOIN report_section section USING (id)
    LEFT JOIN review ON review.node_id = node.id
    WHERE node.project_id = ANY(${projects.map(({ id }) => id)}::uuid[]) AND ${IS_STANDING}
      AND CASE WHEN verdict = 'CHANGES_REQUESTED' AND judge_id = coalesce(issue.reviewer_id, review.reviewer_id)
               THEN ${me} = coalesce(requester_id, issue.assignee_id, node.creator_id)
               ELSE ${me} = coalesce(issue.reviewer_id, review.reviewer_id) END
    ORDER BY since, node.id`;

  const reviews = await Promise.all(
    candidates.map(
      async ({ id, projectId, isIssue, reviewerId, version, ...rest }): Promise<WaitingReview> => {
        const review = await reviewOf(ctx, {
          id,
          projectId,
          ...(isIssue && { reviewerId, version }),
        });
        return { ...rest, ...review, task: await taskIn(ctx, review, userId) };
      },
    ),
  );
  return reviews.filter(({ state }) => state !== 'APPROVED');
}

/** A test of the row `issue`. Whether an approval still holds is nothing that SQL can tell. */
export async function inReviewState(
  ctx: Context,
  projectId: string,
  states: ReviewState[],
): Promise<Prisma.Sql> {
  const issues = await ctx.db.issue.findMany({
    where: { projectId, ...LIVE_ISSUE, reviewerId: { not: null } },
    select: { id: true, projectId: true, reviewerId: true },
  });
  const reviews = await Promise.all(issues.map((issue) => reviewOf(ctx, issue)));
  const ids = reviews
    .filter(({ state }) => states.includes(state))
    .map(({ subject }) => subject.id);
  return Prisma.sql`(issue.id = ANY(${ids}::bigint[])
    OR ${states.includes('NO_REVIEWER')} AND issue.reviewer_id IS NULL)`;
}
