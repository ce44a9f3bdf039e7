import { useFragment } from 'react-relay';
import { graphql } from 'relay-runtime';
import { announceChange } from '../../../../app/projectChanges.ts';
import { useAction } from '../../../../relay/useAction.ts';
import type {
  useReview_review$data,
  useReview_review$key,
} from './__generated__/useReview_review.graphql.ts';
import type { useReviewRequestMutation } from './__generated__/useReviewRequestMutation.graphql.ts';
import type {
  ReviewVerdict,
  useReviewSubmitMutation,
} from './__generated__/useReviewSubmitMutation.graphql.ts';

/* eslint-disable relay/unused-fields -- Its callers read them. */
const fragment = graphql`
  fragment useReview_review on IssueReview {
    state
    stamp
    viewerCanSubmit
    changedParts
    reviewer {
      id
      name
    }
    changes {
      field
    }
  }
`;

const requestMutation = graphql`
  mutation useReviewRequestMutation($input: RequestReviewInput!) {
    requestReview(input: $input) {
      issue {
        review {
          ...useReview_review
        }
      }
      section {
        review {
          ...useReview_review
        }
      }
      error {
        ...useAction_error
      }
    }
  }
`;

const submitMutation = graphql`
  mutation useReviewSubmitMutation($input: SubmitReviewInput!) {
    submitReview(input: $input) {
      issue {
        review {
          ...useReview_review
        }
      }
      section {
        review {
          ...useReview_review
        }
      }
      error {
        ...useAction_error
      }
    }
  }
`;

/** Their events can change what a reviewer judges of an issue. */
export const WRITE_UP_SOURCES = [
  ...(['PROJECT', 'ISSUE', 'ISSUE_SCHEMA', 'REQUEST', 'IMPORT'] as const),
  ...(['IP', 'HOSTNAME', 'PORT', 'RESOURCE', 'SITE'] as const),
];

export interface Review extends useReview_review$data {
  nodeId: string;
  isBusy: boolean;
  request: (reviewerId: string | null) => void;
  submit: (verdict: ReviewVerdict | null) => Promise<boolean>;
}

/** The review of an issue or a section, and the steps that it can take. */
export function useReview(nodeId: string, key: useReview_review$key): Review {
  const review = useFragment(fragment, key);
  const [request] = useAction<useReviewRequestMutation>(requestMutation);
  const [submit, isBusy] = useAction<useReviewSubmitMutation>(submitMutation);
  return {
    ...{ ...review, nodeId, isBusy },
    request: (reviewerId) => void request({ input: { nodeId, reviewerId } }),
    async submit(verdict) {
      const isDone = Boolean(await submit({ input: { nodeId, verdict, stamp: review.stamp } }));
      // Typing on makes no event, so the stamp here may be behind the text that is shown.
      if (!isDone) announceChange();
      return isDone;
    },
  };
}
