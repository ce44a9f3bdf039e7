import { placeLabel } from '../../../../domain/issue-assets.ts';
import type { FollowUp } from '../../../../generated/prisma/client.ts';
import { builder } from '../../../../graphql/builder.ts';
import { connectionType, pageArgs, resolveConnection } from '../../../../graphql/connection.ts';
import { defineNode, orNull } from '../../../../graphql/node.ts';
import { RiskLevelType } from '../../../../graphql/risk-level.ts';
import { found } from '../../../../platform/errors.ts';
import { UserType } from '../../../people/users/graphql/types.ts';
import { userById } from '../../../people/users/service.ts';
import { ProjectType } from '../../../project/projects/graphql/types.ts';
import { IssueType } from '../../issues/graphql/types.ts';
import { issueById, riskOf } from '../../issues/service.ts';
import {
  contentOf,
  followUpOf,
  getPredecessor,
  laterProjectsOf,
  listPredecessors,
  originalOf,
  predecessorById,
  predecessorsOf,
  rescannedCountOf,
  standingOf,
  successorsOf,
  type Suggestion,
  suggestionsForIssue,
  suggestionsForPredecessor,
  type Tally,
  tallyOf,
  visibleProjectById,
} from '../service.ts';

const VERDICT_VALUES = {
  RESOLVED: { description: 'A person has found it gone.' },
  NOT_TESTED: { description: 'A person has decided not to test it this time.' },
  LEFT_OUT: { description: 'It is in no report, and no later follow-up gets it.' },
} as const;

export const VerdictType = builder.enumType('PredecessorVerdict', {
  description: 'What a person says of a predecessor that no issue repeats.',
  values: VERDICT_VALUES,
});

const StateType = builder.enumType('PredecessorState', {
  description: 'What has become of a finding that was open last time.',
  values: {
    UNVERIFIED: { description: 'Nobody has said yet. Reports call it not tested.' },
    REPEATED: { description: 'An issue of the follow-up repeats it.' },
    ...VERDICT_VALUES,
  } as const,
});

const LikenessType = builder.enumType('PredecessorLikeness', {
  description: 'What an issue and a predecessor have in common.',
  values: {
    SCANNER_KEY: { description: 'The same tool reported both under the same key.' },
    TEMPLATE: { description: 'Both hold the words of one library template.' },
    TITLE: { description: 'Their titles.' },
    ASSETS: { description: 'An affected asset.' },
    WEAKNESS: { description: 'A CVE, a CWE or the kind of weakness.' },
  } as const,
});

export const PredecessorType = builder.prismaObject('Predecessor', {
  description:
    'A finding that was open when a follow-up was started, as it was then. It is no issue, and holds no evidence.',
  fields: (t) => ({
    uuid: t.expose('id', { type: 'UUID', description: 'The id that addresses and REST use.' }),
    name: t.exposeString('name', { description: 'Its title.' }),
    reference: t.exposeString('reference', {
      nullable: true,
      description: 'The permanent reference that it had, if any.',
    }),
    risk: t.field({
      type: RiskLevelType,
      nullable: true,
      description: 'The risk level that it had.',
      resolve: riskOf,
    }),
    firstReportedOn: t.expose('firstReportedOn', {
      type: 'Date',
      description: 'The last day of the assessment that first reported it.',
    }),
    wasAccepted: t.exposeBoolean('wasAccepted', { description: 'Its risk had been accepted.' }),
    description: t.string({
      nullable: true,
      description: 'Its description, in Markdown.',
      resolve: (row) => contentOf(row).texts.generalDescription,
    }),
    impact: t.string({
      nullable: true,
      description: 'Its impact, in Markdown.',
      resolve: (row) => contentOf(row).texts.risksDescription,
    }),
    recommendations: t.string({
      nullable: true,
      description: 'What was recommended, in Markdown.',
      resolve: (row) => contentOf(row).texts.recommendations,
    }),
    assets: t.stringList({
      description: 'The assets that it affected, such as `192.0.2.1:443/login`.',
      resolve: (row) => [...new Set(contentOf(row).places.map(placeLabel))],
    }),
    state: t.field({
      type: StateType,
      description: 'What has become of it.',
      resolve: async (row, _, ctx) => (await standingOf(ctx, row)).state,
    }),
    note: t.exposeString('note', {
      nullable: true,
      description: 'Reports print it beside Resolved and Not tested.',
    }),
    judge: t.field({
      type: UserType,
      nullable: true,
      description: 'Who gave the verdict.',
      resolve: ({ judgeId }, _, ctx) => userById(ctx, judgeId),
    }),
    judgedAt: t.expose('judgedAt', { type: 'DateTime', nullable: true, description: 'When.' }),
    version: t.exposeInt('version', { description: 'Rises with each verdict and link.' }),
    successors: t.field({
      type: [IssueType],
      description: 'The issues of the follow-up that repeat it.',
      resolve: (row, _, ctx) => successorsOf(ctx, row),
    }),
    original: t.field({
      type: IssueType,
      nullable: true,
      description: 'The earlier issue, with its evidence. Null if it is gone or you cannot see it.',
      resolve: (row, _, ctx) => originalOf(ctx, row),
    }),
  }),
});

defineNode(PredecessorType, {
  id: 'uuid',
  findVisible: (ctx, id) => orNull(getPredecessor(ctx, { id })),
});

const PredecessorConnectionType = connectionType('Predecessor', PredecessorType);

const SuggestionType = builder.objectRef<Suggestion>('PredecessorSuggestion').implement({
  description: 'An issue that may repeat a predecessor, and is not linked to it.',
  fields: (t) => ({
    predecessor: t.field({
      type: PredecessorType,
      description: 'The predecessor.',
      resolve: async ({ predecessorId }, _, ctx) =>
        found(await predecessorById(ctx, predecessorId), 'Earlier finding'),
    }),
    issue: t.field({
      type: IssueType,
      description: 'The issue.',
      resolve: async ({ issueId }, _, ctx) => found(await issueById(ctx, issueId), 'Issue'),
    }),
    reasons: t.expose('reasons', { type: [LikenessType], description: 'The most telling first.' }),
  }),
});

builder.objectField(PredecessorType, 'suggestions', (t) =>
  t.field({
    type: [SuggestionType],
    description: 'Up to five issues that may repeat it, the best first.',
    resolve: (row, _, ctx) => suggestionsForPredecessor(ctx, row),
  }),
);

builder.objectFields(IssueType, (t) => ({
  predecessors: t.field({
    type: [PredecessorType],
    description: 'In a follow-up: the earlier findings that it repeats, the oldest first.',
    resolve: ({ id }, _, ctx) => predecessorsOf(ctx, id),
  }),
  predecessorSuggestions: t.field({
    type: [SuggestionType],
    description: 'In a follow-up: up to five earlier findings that it may repeat, the best first.',
    resolve: (issue, _, ctx) => suggestionsForIssue(ctx, issue),
  }),
}));

const TallyType = builder.objectRef<Tally>('FollowUpTally').implement({
  description: 'How a follow-up compares with the assessment before it.',
  fields: (t) => ({
    new: t.exposeInt('NEW', { description: 'Findings that repeat none. Drafts do not count.' }),
    repeated: t.exposeInt('REPEATED', { description: 'Predecessors that an issue repeats.' }),
    resolved: t.exposeInt('RESOLVED', { description: 'Those that are resolved.' }),
    notTested: t.exposeInt('NOT_TESTED', { description: 'Those that are not tested this time.' }),
    leftOut: t.exposeInt('LEFT_OUT', { description: 'Those that are left out.' }),
    unverified: t.exposeInt('UNVERIFIED', { description: 'Those that are still to verify.' }),
  }),
});

const FollowUpType = builder.objectRef<FollowUp>('FollowUp').implement({
  description: 'What a project knows of the assessment that it was started from.',
  fields: (t) => ({
    previous: t.field({
      type: ProjectType,
      nullable: true,
      description: 'That project. Null if it is gone or you cannot see it.',
      resolve: ({ previousId }, _, ctx) => visibleProjectById(ctx, previousId),
    }),
    previousStartDate: t.expose('previousStartDate', {
      type: 'Date',
      description: 'Its first day.',
    }),
    previousEndDate: t.expose('previousEndDate', { type: 'Date', description: 'Its last day.' }),
    tally: t.field({
      type: TallyType,
      description: 'How the two compare.',
      resolve: ({ projectId }, _, ctx) => tallyOf(ctx, projectId),
    }),
    rescannedCount: t.int({
      description: 'How many predecessors `linkRescannedPredecessors` would link.',
      resolve: ({ projectId }, _, ctx) => rescannedCountOf(ctx, projectId),
    }),
  }),
});

builder.objectFields(ProjectType, (t) => ({
  followUp: t.field({
    type: FollowUpType,
    nullable: true,
    description: 'Set if it was started as a follow-up of another project.',
    resolve: ({ id }, _, ctx) => followUpOf(ctx, id),
  }),
  laterProjects: t.field({
    type: [ProjectType],
    description: 'The follow-ups that were started from it and that you can see, oldest first.',
    resolve: ({ id }, _, ctx) => laterProjectsOf(ctx, id),
  }),
  predecessors: t.field({
    type: PredecessorConnectionType,
    description: 'In a follow-up: the findings that were open last time, worst first.',
    args: { ...pageArgs(t), state: t.arg({ type: StateType, description: 'Only those in it.' }) },
    resolve: ({ id }, args, ctx) =>
      resolveConnection(args, (page) => listPredecessors(ctx, id, args, page)),
  }),
  predecessor: t.field({
    type: PredecessorType,
    nullable: true,
    description: 'One of those.',
    args: { uuid: t.arg({ type: 'UUID', required: true, description: 'Its uuid.' }) },
    resolve: ({ id }, { uuid }, ctx) => orNull(getPredecessor(ctx, { projectId: id, id: uuid })),
  }),
}));
