import type { IssueFollower } from '../../findings/issues/service.ts';
import { inReviewState } from './review/queue.ts';
import { refuseAuthorAsReviewer } from './review/steps.ts';

export const follower: IssueFollower = {
  inReviewState,
  checkReviewer: refuseAuthorAsReviewer,
  async writeContent({ tx, scope: { projectId } }, issueId, before, { isIncluded }) {
    if (isIncluded === before.isIncluded) return;
    await tx.reportChoice.upsert({
      where: { issueId },
      create: { issueId, projectId, isIncluded },
      update: { isIncluded },
    });
  },
};
