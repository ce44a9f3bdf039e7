import type { Context } from '../../../access/context.ts';
import type { ReviewState } from '../../../domain/review.ts';
import type { Change } from '../../../events/record.ts';
import type { Prisma } from '../../../generated/prisma/client.ts';
import { followersIn } from '../../../platform/discovery.ts';
import type { Content } from './merge/blend.ts';

export type Regrouping = 'MERGE' | 'UNMERGE' | 'SPLIT';

/** Rows that belong to one issue, and move to another in a merge. */
export interface PartMover {
  /** Their key in the stored record of a merge. */
  name: 'comment' | 'message' | 'node' | 'predecessor' | 'response';
  /** Moves all rows of these issues, or else the listed ones back. Gives their ids. */
  move(change: Change, from: bigint[], to: bigint, only: bigint[] | null): Promise<bigint[]>;
}

/** A module with rows that a merge or a split must take along exports one from `issue-follower.ts`. */
export interface IssueFollower {
  /** Takes the locks that its own changes take before those of issues. */
  lock?(change: Change): Promise<void>;
  /** Assets have moved between these issues. */
  follow?(change: Change, regrouping: Regrouping, issueIds: bigint[]): Promise<void>;
  parts?: PartMover;
  /** For the list's filter: a test of the row `issue`, if this module knows of reviews. */
  inReviewState?(ctx: Context, projectId: string, states: ReviewState[]): Promise<Prisma.Sql>;
  /** Throws if this person may not become the issue's reviewer. */
  checkReviewer?(change: Change, issueId: bigint, reviewerId: string): Promise<void>;
  /** Writes its share of what a merge combines, or of what undoing one takes apart. */
  writeContent?(change: Change, issueId: bigint, before: Content, after: Content): Promise<void>;
}

export function issueFollowers(): Promise<IssueFollower[]> {
  return followersIn('issue-follower.ts');
}

/** Call it before locking any issue, and call its result once the assets have moved. */
export async function beginRegrouping(
  change: Change,
): Promise<(regrouping: Regrouping, issueIds: bigint[]) => Promise<void>> {
  const followers = await issueFollowers();
  for (const follower of followers) await follower.lock?.(change);
  return async (regrouping, issueIds) => {
    for (const follower of followers) await follower.follow?.(change, regrouping, issueIds);
  };
}
