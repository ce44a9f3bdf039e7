import type { Policy } from '../../../../domain/retention.ts';
import type { ErasureNotice } from '../../../../generated/prisma/client.ts';
import { builder } from '../../../../graphql/builder.ts';
import { connectionType } from '../../../../graphql/connection.ts';
import { ClientType } from '../../../project/clients/graphql/types.ts';
import { ProjectType } from '../../../project/projects/graphql/types.ts';
import { projectOf } from '../../../project/projects/service.ts';
import {
  certificatePathOf,
  getRetention,
  type Hold,
  noticesOfProject,
  policyOfClient,
  type Retention,
  type ScheduledErasure,
  lastErasureOf,
} from '../service.ts';

export const POLICY_FIELDS = {
  projectDays: 'Days from a project’s end date until it is erased. Null: never.',
  credentialDays: 'The same for its credentials. Null: they go with the project.',
  scanDays: 'The same for its raw scans. Null: they go with the project.',
  noticeDays: 'How many days before an erasure the owners are warned.',
};

export const ErasurePartType = builder.enumType('ErasurePart', {
  description: 'What an erasure takes.',
  values: {
    PROJECT: { description: 'The project with all that is in it.' },
    CREDENTIALS: { description: 'Its credentials, and the raw scans that held any.' },
    SCANS: { description: 'Its uploaded scan files. What was imported from them stays.' },
  } as const,
});

const RetentionSourceType = builder.enumType('RetentionSource', {
  description: 'Where a date of erasure comes from.',
  values: {
    PROJECT: { description: 'The project’s own date.' },
    CLIENT: { description: 'The policy of its client.' },
    FIRM: { description: 'The policy of the firm.' },
  } as const,
});

export const RetentionPolicyType = builder.objectRef<Policy>('RetentionPolicy').implement({
  description: 'How long projects are kept.',
  fields: (t) => ({
    projectDays: t.exposeInt('projectDays', {
      nullable: true,
      description: POLICY_FIELDS.projectDays,
    }),
    credentialDays: t.exposeInt('credentialDays', {
      nullable: true,
      description: POLICY_FIELDS.credentialDays,
    }),
    scanDays: t.exposeInt('scanDays', { nullable: true, description: POLICY_FIELDS.scanDays }),
    noticeDays: t.exposeInt('noticeDays', { description: POLICY_FIELDS.noticeDays }),
  }),
});

const HoldType = builder.objectRef<Hold>('RetentionHold').implement({
  description: 'Stops every erasure of a project, and its deletion.',
  fields: (t) => ({
    reason: t.exposeString('reason', { description: 'Why.' }),
    placedBy: t.exposeString('placedBy', { description: 'The name of who placed it.' }),
    placedAt: t.expose('placedAt', { type: 'DateTime', description: 'When.' }),
  }),
});

const ScheduledErasureType = builder.objectRef<ScheduledErasure>('ScheduledErasure').implement({
  description: 'When one part of a project is erased.',
  fields: (t) => ({
    part: t.expose('part', { type: ErasurePartType, description: 'Which.' }),
    source: t.expose('source', { type: RetentionSourceType, description: 'By which rule.' }),
    plannedOn: t.expose('plannedOn', { type: 'Date', description: 'The day that the rule gives.' }),
    erasesOn: t.expose('erasesOn', {
      type: 'Date',
      nullable: true,
      description: 'That day in UTC, or a later one that allows the full notice. Null on hold.',
    }),
    warnedAt: t.expose('warnedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When the owners were warned. Null until then.',
    }),
  }),
});

const RetentionType = builder.objectRef<Retention>('ProjectRetention').implement({
  description: 'How long one project is kept.',
  fields: (t) => ({
    ownDate: t.expose('ownDate', {
      type: 'Date',
      nullable: true,
      description: 'The date of erasure that was set for it, in place of the policy’s.',
    }),
    noticeDays: t.exposeInt('noticeDays', { description: POLICY_FIELDS.noticeDays }),
    hold: t.expose('hold', { type: HoldType, nullable: true, description: 'Its hold, if any.' }),
    schedule: t.expose('schedule', {
      type: [ScheduledErasureType],
      description: 'The parts that have a date, and anything to erase.',
    }),
    storedParts: t.expose('storedParts', {
      type: [ErasurePartType],
      description: 'The parts of which it has anything to erase.',
    }),
    lastErasedAt: t.field({
      type: 'DateTime',
      nullable: true,
      description: 'When a part was last erased.',
      args: { part: t.arg({ type: ErasurePartType, required: true, description: 'Which.' }) },
      resolve: (retention, { part }, ctx) => lastErasureOf(ctx, retention, part),
    }),
    viewerCanChange: t.exposeBoolean('canChange', {
      description: 'Whether you may set its date, and erase its credentials and raw scans.',
    }),
    viewerCanChangeHold: t.exposeBoolean('canChangeHold', {
      description: 'Whether you may place or lift the hold.',
    }),
  }),
});

const ErasureNoticeType = builder.objectRef<ErasureNotice>('ErasureNotice').implement({
  description: 'An erasure that the owners have been warned of.',
  fields: (t) => ({
    part: t.expose('part', { type: ErasurePartType, description: 'What it will take.' }),
    erasesOn: t.expose('erasesOn', { type: 'Date', description: 'The day, in UTC.' }),
    warnedAt: t.expose('warnedAt', { type: 'DateTime', description: 'When they were warned.' }),
    project: t.field({
      type: ProjectType,
      description: 'The project.',
      resolve: (notice, _, ctx) => projectOf(ctx, notice),
    }),
  }),
});

export const ErasureNoticeConnectionType = connectionType('ErasureNotice', ErasureNoticeType);

builder.objectFields(ProjectType, (t) => ({
  retention: t.field({
    type: RetentionType,
    description: 'How long it is kept.',
    resolve: ({ id }, _, ctx) => getRetention(ctx, id),
  }),
  erasureNotices: t.field({
    type: [ErasureNoticeType],
    description: 'The erasures that its owners have been warned of, the soonest first.',
    resolve: ({ id }, _, ctx) => noticesOfProject(ctx, id),
  }),
}));

builder.objectField(ClientType, 'retentionPolicy', (t) =>
  t.field({
    type: RetentionPolicyType,
    nullable: true,
    description: 'It takes the place of the firm’s. Null if the client has none.',
    resolve: ({ id }, _, ctx) => policyOfClient(ctx, id),
  }),
);

builder.prismaObjectField('AuditEntry', 'certificateUrl', (t) =>
  t.string({
    nullable: true,
    description: 'For an erasure, the path that downloads its certificate.',
    resolve: certificatePathOf,
  }),
);
