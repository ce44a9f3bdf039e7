import type { ReactNode } from 'react';
import { useFragment } from 'react-relay';
import { graphql } from 'relay-runtime';
import { apartFromEdits } from '../../../../app/plainEdits.ts';
import { useOnProjectChange } from '../../../../app/projectChanges.ts';
import { refreshQuery } from '../../../../relay/useQuery.ts';
import type { IssueReview_issue$key } from './__generated__/IssueReview_issue.graphql.ts';
import { ReviewControls } from './ReviewControls.tsx';
import { useReview, WRITE_UP_SOURCES } from './useReview.ts';

const refreshed = graphql`
  query IssueReviewQuery($id: ID!) {
    node(id: $id) {
      ...IssueReview_issue @alias(as: "issue")
    }
  }
`;

const fragment = graphql`
  fragment IssueReview_issue on Issue {
    id
    needsTriage
    review {
      ...useReview_review
    }
  }
`;

export function IssueReview({ issueKey }: { issueKey: IssueReview_issue$key }): ReactNode {
  const { id, needsTriage, review: reviewKey } = useFragment(fragment, issueKey);
  const review = useReview(id, reviewKey);
  // The issue's pane brings this fragment with each plain edit.
  useOnProjectChange(apartFromEdits(WRITE_UP_SOURCES), () => refreshQuery(refreshed, { id }));
  return !needsTriage && <ReviewControls review={review} />;
}
