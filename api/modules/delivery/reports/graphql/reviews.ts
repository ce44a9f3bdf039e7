import type { Context } from '../../../../access/context.ts';
import type { NodeRef } from '../../../../access/nodes.ts';
import type { Issue, ReportSection, ReviewRules } from '../../../../generated/prisma/client.ts';
import { builder } from '../../../../graphql/builder.ts';
import { connectionType, pageArgs, resolveConnection } from '../../../../graphql/connection.ts';
import { defineMutation } from '../../../../graphql/mutation.ts';
import { nodeRefOf, optionalUuidOf, uuidOf } from '../../../../graphql/node.ts';
import { ReviewStateType } from '../../../findings/issues/graphql/review-types.ts';
import { IssueType } from '../../../findings/issues/graphql/types.ts';
import { issueById } from '../../../findings/issues/service.ts';
import { UserType } from '../../../people/users/graphql/types.ts';
import { userById } from '../../../people/users/service.ts';
import { ProjectType } from '../../../project/projects/graphql/types.ts';
import { projectOf } from '../../../project/projects/service.ts';
import {
  canJudge,
  changesSinceLastLook,
  getSection,
  isIssue,
  lastLookOf,
  pageOfList,
  type PartSinceSeen,
  requestReview,
  type Review,
  REVIEW_TASKS,
  reviewOf,
  reviewQueueOf,
  reviewRulesOf,
  setReviewRules,
  stampOf,
  submitReview,
  type WaitingReview,
} from '../service.ts';
import { ReportSectionType } from './sections.ts';

const PartSinceSeenType = builder.objectRef<PartSinceSeen>('ReviewChange').implement({
  description:
    'A field that is not as its reviewer last saw it. Each side ends after 200,000 characters.',
  fields: (t) => ({
    field: t.exposeString('field', { description: 'Its label.' }),
    before: t.exposeString('before', {
      nullable: true,
      description: 'Then. Null if it was not kept.',
    }),
    after: t.exposeString('after', { description: 'Now.' }),
  }),
});

const ReviewType = builder.objectRef<Review>('IssueReview').implement({
  description: 'What the reviewer of an issue or a report section has said of it.',
  fields: (t) => ({
    state: t.expose('state', { type: ReviewStateType, description: 'Where it stands.' }),
    reviewer: t.field({
      type: UserType,
      nullable: true,
      description: 'Who is to review it.',
      resolve: ({ reviewerId }, _, ctx) => userById(ctx, reviewerId),
    }),
    approvedAt: t.expose('approvedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When the reviewer last approved it.',
    }),
    changedParts: t.exposeStringList('changedParts', {
      description: 'The labels of what has changed since then.',
    }),
    lastLookAt: t.field({
      type: 'DateTime',
      nullable: true,
      description: 'When the reviewer last approved it or asked for changes.',
      resolve: (review, _, ctx) => lastLookOf(ctx, review),
    }),
    changes: t.field({
      type: [PartSinceSeenType],
      description: 'What has changed since that last look.',
      resolve: (review, _, ctx) => changesSinceLastLook(ctx, review),
    }),
    stamp: t.string({
      description:
        'Changes with its texts, fields, assets, evidence and requests, and with the schema and placeholders. For `submitReview`.',
      resolve: ({ subject }, _, ctx) => stampOf(ctx, subject),
    }),
    viewerCanSubmit: t.boolean({
      description:
        'True for its reviewer, and for any editor while it has none, unless the rules bar its author.',
      resolve: (review, _, ctx) => canJudge(ctx, review),
    }),
  }),
});

const REVIEW = { type: ReviewType, description: 'How far its review has come.' };

builder.objectFields(IssueType, (t) => ({
  review: t.field({ ...REVIEW, resolve: (issue, _, ctx) => reviewOf(ctx, issue) }),
  viewerCanApprove: t.boolean({
    description: 'The same as `review.viewerCanSubmit`.',
    resolve: async (issue, _, ctx) => canJudge(ctx, await reviewOf(ctx, issue)),
  }),
}));

builder.objectField(ReportSectionType, 'review', (t) =>
  t.field({ ...REVIEW, resolve: (section, _, ctx) => reviewOf(ctx, section) }),
);

const ReviewTaskType = builder.enumType('ReviewTask', {
  description: 'What someone is to do next.',
  values: REVIEW_TASKS,
});

const WaitingReviewType = builder.objectRef<WaitingReview>('WaitingReview').implement({
  description: 'An issue or a report section that waits for the viewer.',
  fields: (t) => ({
    task: t.expose('task', { type: ReviewTaskType, description: 'What it waits for.' }),
    uuid: t.expose('uuid', { type: 'UUID', description: 'The issue or the section.' }),
    isIssue: t.boolean({
      description: 'False for a section.',
      resolve: ({ subject }) => isIssue(subject),
    }),
    name: t.exposeString('name', { description: 'Its name.' }),
    since: t.expose('since', { type: 'DateTime', description: 'The last step of its review.' }),
    review: t.field({ ...REVIEW, resolve: (review) => review }),
    project: t.field({
      type: ProjectType,
      description: 'Its project.',
      resolve: ({ subject }, _, ctx) => projectOf(ctx, subject),
    }),
  }),
});

const WaitingReviewConnectionType = connectionType('WaitingReview', WaitingReviewType);

builder.queryField('reviewQueue', (t) =>
  t.field({
    type: WaitingReviewConnectionType,
    description:
      'What waits for the viewer in all projects that are not archived, the longest first.',
    args: pageArgs(t),
    resolve: (_, args, ctx) =>
      resolveConnection(args, async (page) => pageOfList(await reviewQueueOf(ctx), page)),
  }),
);

const IS_REQUIRED = { description: 'Every finding and section needs approval before a release.' };
const NEEDS_SECOND_PERSON = {
  description: 'Whoever created it, or first wrote in it, cannot review it.',
};

const ReviewRulesType = builder.objectRef<ReviewRules>('ReviewRules').implement({
  description: 'What a project demands of reviews.',
  fields: (t) => ({
    isRequired: t.exposeBoolean('isRequired', IS_REQUIRED),
    needsSecondPerson: t.exposeBoolean('needsSecondPerson', NEEDS_SECOND_PERSON),
  }),
});

builder.objectField(ProjectType, 'reviewRules', (t) =>
  t.field({
    type: ReviewRulesType,
    description: 'What it demands of reviews.',
    resolve: ({ id }, _, ctx) => reviewRulesOf(ctx, id),
  }),
);

defineMutation('setReviewRules', {
  description: 'Changes the rules that are given.',
  input: (t) => ({
    projectId: t.id({ required: true, description: 'The project.' }),
    isRequired: t.boolean(IS_REQUIRED),
    needsSecondPerson: t.boolean(NEEDS_SECOND_PERSON),
  }),
  payload: { project: { type: ProjectType, description: 'The project.' } },
  resolve: async (ctx, { projectId, ...rules }) => ({
    project: await projectOf(ctx, await setReviewRules(ctx, uuidOf(projectId, 'Project'), rules)),
  }),
});

const ReviewVerdictType = builder.enumType('ReviewVerdict', {
  description: 'What a reviewer decides.',
  values: {
    APPROVED: { description: 'It is fit for the report as it is.' },
    CHANGES_REQUESTED: { description: 'It goes back to whoever asked for the review.' },
  } as const,
});

const NODE_ID = { required: true, description: 'The issue or the report section.' } as const;
const ISSUE_ID = { required: true, description: 'The issue.' } as const;
const VERSION = { description: 'The version that you read. Any other is a conflict.' };
const ISSUE = { issue: { type: IssueType, description: 'The issue.' } };
const EITHER = { ...ISSUE, section: { type: ReportSectionType, description: 'Or the section.' } };

function refOf(id: string): NodeRef {
  return nodeRefOf(id, 'Issue', 'ReportSection');
}

async function reviewed(
  ctx: Context,
  { subject }: Review,
): Promise<{ issue: Issue | null; section: ReportSection | null }> {
  return isIssue(subject)
    ? { issue: await issueById(ctx, subject.id), section: null }
    : { issue: null, section: await getSection(ctx, { key: subject.id }) };
}

defineMutation('requestReview', {
  description: 'Asks someone to review it, for the first time or again.',
  input: (t) => ({
    nodeId: t.id(NODE_ID),
    reviewerId: t.id({ description: 'Null calls the review off.' }),
  }),
  payload: EITHER,
  resolve: async (ctx, { nodeId, reviewerId }) =>
    reviewed(
      ctx,
      await requestReview(ctx, refOf(nodeId), optionalUuidOf(reviewerId ?? null, 'User')),
    ),
});

defineMutation('submitReview', {
  description: 'Gives your verdict. If it has no reviewer, you become it.',
  input: (t) => ({
    nodeId: t.id(NODE_ID),
    verdict: t.field({ type: ReviewVerdictType, description: 'Null takes your verdict back.' }),
    stamp: t.string({
      description: 'The `review.stamp` that you read. Another one is a conflict.',
    }),
  }),
  payload: EITHER,
  resolve: async (ctx, { nodeId, verdict, stamp }) =>
    reviewed(ctx, await submitReview(ctx, refOf(nodeId), verdict ?? null, { stamp })),
});

defineMutation('approveIssue', {
  description: 'Approves the write-up as it is. If the issue has no reviewer, you become it.',
  input: (t) => ({ issueId: t.id(ISSUE_ID), version: t.int(VERSION) }),
  payload: ISSUE,
  resolve: async (ctx, { issueId, version }) =>
    reviewed(ctx, await submitReview(ctx, nodeRefOf(issueId, 'Issue'), 'APPROVED', { version })),
});

defineMutation('withdrawIssueApproval', {
  description: 'Takes back your verdict on an issue.',
  input: (t) => ({ issueId: t.id(ISSUE_ID) }),
  payload: ISSUE,
  resolve: async (ctx, { issueId }) =>
    reviewed(ctx, await submitReview(ctx, nodeRefOf(issueId, 'Issue'), null)),
});
