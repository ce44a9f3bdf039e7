import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import { REVIEW_STATES } from '../../../domain/review.ts';
import {
  getReview,
  isIssue,
  requestReview,
  type Review,
  REVIEW_TASKS,
  reviewQueueOf,
  stampOf,
  submitReview,
  type WaitingReview,
} from '../../../modules/delivery/reports/service.ts';
import { withPaths } from '../../../modules/findings/issues/service.ts';
import { ISSUE } from '../../findings/issues/subject.ts';
import { defineRoute, type Route } from '../../route.ts';
import { optionalTimestamp, timestamp, timestampShape } from '../../shapes.ts';
import type { Subject } from '../../subject.ts';
import { SECTION } from './subject.ts';

const state = z.enum(REVIEW_STATES);
const seen = z.object({
  version: z.coerce
    .number()
    .int()
    .optional()
    .describe('The version of its own values that you read'),
  stamp: z
    .string()
    .optional()
    .describe('The stamp that you read, which also covers evidence and requests'),
});

const reviewShape = z
  .object({
    state,
    approvedAt: timestampShape.nullable(),
    changedParts: z.array(z.string()),
    stamp: z.string(),
  })
  .meta({ id: 'IssueReview' });

async function presentReview(ctx: Context, review: Review): Promise<z.infer<typeof reviewShape>> {
  return {
    stamp: await stampOf(ctx, review.subject),
    state: review.state,
    approvedAt: optionalTimestamp(review.approvedAt),
    changedParts: review.changedParts,
  };
}

function reviewRoutesOf(subject: Subject): Route[] {
  const { noun } = subject;
  const path = `${subject.path}/review`;
  return [
    defineRoute({
      method: 'GET',
      path,
      summary: `How far the review of ${noun} has come`,
      response: reviewShape,
      handle: async (ctx, { params }) =>
        presentReview(ctx, await getReview(ctx, await subject.find(ctx, params))),
    }),
    defineRoute({
      method: 'POST',
      path,
      summary: `Approve ${noun}, as its reviewer`,
      query: seen,
      response: reviewShape,
      handle: async (ctx, { params, query }) =>
        presentReview(
          ctx,
          await submitReview(ctx, await subject.find(ctx, params), 'APPROVED', query),
        ),
    }),
    defineRoute({
      method: 'DELETE',
      path,
      summary: 'Take back a verdict',
      response: 'empty',
      async handle(ctx, { params }) {
        await submitReview(ctx, await subject.find(ctx, params), null);
      },
    }),
    defineRoute({
      method: 'POST',
      path: `${path}/request`,
      summary: `Ask someone to review ${noun}, for the first time or again`,
      body: z.object({
        reviewerUuid: z
          .string('Field is required')
          .nullable()
          .describe('Null calls the review off'),
      }),
      response: reviewShape,
      async handle(ctx, { params, body }) {
        const ref = await subject.find(ctx, params);
        const review = await withPaths(
          () => 'reviewerUuid',
          () => requestReview(ctx, ref, body.reviewerUuid),
        );
        return presentReview(ctx, review);
      },
    }),
    defineRoute({
      method: 'POST',
      path: `${path}/request-changes`,
      summary: `Ask for changes to ${noun}, as its reviewer`,
      query: seen,
      response: reviewShape,
      handle: async (ctx, { params, query }) =>
        presentReview(
          ctx,
          await submitReview(ctx, await subject.find(ctx, params), 'CHANGES_REQUESTED', query),
        ),
    }),
  ];
}

export const routes = [
  ...[ISSUE, SECTION].flatMap(reviewRoutesOf),
  defineRoute({
    method: 'GET',
    path: '/reviews',
    summary: 'The issues and report sections that wait for you, the longest first',
    response: z.array(
      z.object({
        task: z.enum(Object.keys(REVIEW_TASKS) as WaitingReview['task'][]),
        kind: z.enum(['ISSUE', 'SECTION']),
        uuid: z.uuid(),
        name: z.string(),
        projectId: z.uuid(),
        state,
        since: timestampShape,
      }),
    ),
    handle: async (ctx) =>
      (await reviewQueueOf(ctx)).map(({ task, uuid, name, subject, since, ...review }) => ({
        ...{ task, uuid, name, projectId: subject.projectId, state: review.state },
        kind: isIssue(subject) ? ('ISSUE' as const) : ('SECTION' as const),
        since: timestamp(since),
      })),
  }),
];
