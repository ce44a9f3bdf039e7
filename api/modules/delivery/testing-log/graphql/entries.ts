import type { InputFieldBuilder, InputFieldRef } from '@pothos/core';
import { builder, type SchemaTypes } from '../../../../graphql/builder.ts';
import {
  connectionType,
  DirectionType,
  pageArgs,
  resolveConnection,
} from '../../../../graphql/connection.ts';
import { defineMutation } from '../../../../graphql/mutation.ts';
import { defineNode, globalId, orNull, uuidOf } from '../../../../graphql/node.ts';
import { ScopeStatusType } from '../../../inventory/scope/graphql/types.ts';
import { ProjectType } from '../../../project/projects/graphql/types.ts';
import {
  addLogEntry,
  deleteLogEntry,
  getLogEntry,
  listLogEntries,
  marksOf,
  shownTargetsOf,
  shownTextOf,
  updateLogEntry,
} from '../service.ts';

const TimeBasisType = builder.enumType('LogTimeBasis', {
  description: 'Where the times of a log entry come from.',
  values: {
    STATED: { description: 'A person or the scan gave them.' },
    ASSUMED_ZONE: { description: 'The scan names no zone, so they were read in `timeZone`.' },
    RECORDED: {
      description: 'The scan does not say when it ran, so they are those of its export or import.',
    },
  } as const,
});

const firstOf = (list: string[], first?: number | null): string[] =>
  list.slice(0, Math.max(0, first ?? Infinity));
const FIRST = { description: 'At most this many. All by default.' };

const LogEntryType = builder.prismaObject('LogEntry', {
  description: "Something that the team did to the client's systems.",
  fields: (t) => ({
    uuid: t.expose('id', { type: 'UUID', description: 'Its id in REST.' }),
    startsAt: t.expose('startsAt', { type: 'DateTime', description: 'Its start.' }),
    endsAt: t.expose('endsAt', {
      type: 'DateTime',
      description: 'Its end, which may be its start.',
    }),
    timeBasis: t.expose('timeBasis', {
      type: TimeBasisType,
      description: 'Where its times come from.',
    }),
    timeZone: t.exposeString('timeZone', {
      description: 'In which times without a zone were read.',
    }),
    tester: t.string({
      description: 'Who did it.',
      resolve: (entry, _, ctx) => shownTextOf(ctx, entry, entry.tester),
    }),
    source: t.exposeString('source', {
      nullable: true,
      description: 'The address that it came from.',
    }),
    targets: t.stringList({
      description: 'Addresses, ranges, names, URLs and resources.',
      args: { first: t.arg.int(FIRST) },
      resolve: (entry, { first }, ctx) => shownTargetsOf(ctx, entry, firstOf(entry.targets, first)),
    }),
    targetCount: t.int({
      description: 'How many targets it has.',
      resolve: ({ targets }) => targets.length,
    }),
    tool: t.string({
      nullable: true,
      description: 'The program.',
      resolve: (entry, _, ctx) => shownTextOf(ctx, entry, entry.tool),
    }),
    command: t.string({
      nullable: true,
      description: 'Its command line, without the passwords that it plainly held.',
      resolve: (entry, _, ctx) => shownTextOf(ctx, entry, entry.command),
    }),
    remark: t.string({
      nullable: true,
      description: 'In plain text.',
      resolve: (entry, _, ctx) => shownTextOf(ctx, entry, entry.remark),
    }),
    isImported: t.boolean({
      description: 'Whether the import of a scan made it.',
      resolve: ({ fingerprint }) => fingerprint !== null,
    }),
    version: t.exposeInt('version', {
      description: 'Rises with each change. Send it back as `baseVersion`.',
    }),
    scopeStatus: t.field({
      type: ScopeStatusType,
      description: 'Of its worst target, by the scope as it is now.',
      resolve: async (entry, _, ctx) => (await marksOf(ctx, entry)).scopeStatus,
    }),
    strayTargets: t.stringList({
      description: 'Its targets that are not wholly in scope.',
      args: { first: t.arg.int(FIRST) },
      resolve: async (entry, { first }, ctx) =>
        shownTargetsOf(ctx, entry, firstOf((await marksOf(ctx, entry)).strayTargets, first)),
    }),
    isOutsideWindows: t.boolean({
      description: 'Whether the project has testing windows, and some of it lies outside them.',
      resolve: async (entry, _, ctx) => (await marksOf(ctx, entry)).isOutsideWindows,
    }),
  }),
});

defineNode(LogEntryType, {
  id: 'uuid',
  findVisible: (ctx, id) => orNull(getLogEntry(ctx, { id })),
});

builder.objectField(ProjectType, 'logEntry', (t) =>
  t.field({
    type: LogEntryType,
    nullable: true,
    description: 'One entry of its testing log.',
    args: { uuid: t.arg({ type: 'UUID', required: true, description: 'The entry.' }) },
    resolve: (project, { uuid }, ctx) =>
      orNull(getLogEntry(ctx, { id: uuid, projectId: project.id })),
  }),
);

const TIME_ZONE = {
  description: 'For times that name no zone, such as `Europe/Oslo`. UTC by default.',
};

const FilterType = builder.inputType('LogFilter', {
  description: 'An entry must match all that is given.',
  fields: (t) => ({
    target: t.string({
      description: 'An address, a range, a name or a resource that its targets overlap.',
    }),
    source: t.string({ description: 'The address that it came from.' }),
    from: t.string({ description: 'It ends at this time or later.' }),
    to: t.string({
      description: 'It starts at this time or earlier. A minute or a day counts to its end.',
    }),
    timeZone: t.string(TIME_ZONE),
  }),
});

const LogEntryConnectionType = connectionType('LogEntry', LogEntryType);

builder.objectField(ProjectType, 'testingLog', (t) =>
  t.field({
    type: LogEntryConnectionType,
    description: 'What the team did, by its start.',
    args: {
      ...pageArgs(t),
      filter: t.arg({ type: FilterType, description: 'Which entries.' }),
      direction: t.arg({ type: DirectionType, description: 'Oldest first by default.' }),
    },
    resolve: (project, args, ctx) =>
      resolveConnection(args, (page) =>
        listLogEntries(ctx, project.id, args.filter, args.direction ?? 'asc', page),
      ),
  }),
);

type Optional<Value> = InputFieldRef<SchemaTypes, Value | null | undefined>;

function entryInputs(
  t: InputFieldBuilder<SchemaTypes, 'InputObject'>,
): Record<string, Optional<string> | Optional<string[]>> {
  return {
    startsAt: t.string({
      description: 'Such as `2026-01-31 14:05`, with or without an offset. Now by default.',
    }),
    endsAt: t.string({ description: 'Likewise. Its start by default.' }),
    timeZone: t.string(TIME_ZONE),
    tester: t.string({ description: 'Your name by default.' }),
    source: t.string({ description: 'The address that it came from.' }),
    targets: t.stringList({ description: 'Addresses, ranges, names, URLs and resources.' }),
    tool: t.string({ description: "The command's program by default." }),
    command: t.string({
      description: 'Passwords that it plainly holds are masked before it is stored.',
    }),
    remark: t.string({ description: 'In plain text.' }),
  };
}

const ENTRY = { required: true, description: 'The entry.' } as const;
const payload = {
  entry: { type: LogEntryType, description: 'The entry.' },
  notices: {
    type: ['String'] as ['String'],
    description: 'How times without a zone were read, and whether a password was masked.',
  },
};

defineMutation('addLogEntry', {
  description: 'Adds to the testing log.',
  input: (t) => ({
    projectId: t.id({ required: true, description: 'The project.' }),
    ...entryInputs(t),
  }),
  payload,
  resolve: (ctx, { projectId, ...input }) => addLogEntry(ctx, uuidOf(projectId, 'Project'), input),
});

defineMutation('updateLogEntry', {
  description: 'Changes the fields that are given. An undo of its import then leaves the entry.',
  input: (t) => ({
    entryId: t.id(ENTRY),
    baseVersion: t.int({
      description: 'The version that you edited. A field that has changed since is a conflict.',
    }),
    ...entryInputs(t),
  }),
  payload,
  resolve: (ctx, { entryId, ...input }) =>
    updateLogEntry(ctx, { id: uuidOf(entryId, 'LogEntry') }, input),
});

defineMutation('deleteLogEntry', {
  description: 'Deletes an entry of the testing log for good.',
  input: (t) => ({ entryId: t.id(ENTRY) }),
  payload: { deletedId: { type: 'ID', description: 'The id that it had.' } },
  async resolve(ctx, { entryId }) {
    const { id } = await deleteLogEntry(ctx, { id: uuidOf(entryId, 'LogEntry') });
    return { deletedId: globalId('LogEntry', id) };
  },
});
