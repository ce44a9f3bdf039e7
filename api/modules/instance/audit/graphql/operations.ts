import {
  AUDIT_ACTIONS,
  AUDIT_CATEGORIES,
  type AuditAction,
  type AuditCategory,
} from '../../../../domain/audit.ts';
import { CERTIFICATE_FACTS } from '../../../../domain/retention.ts';
import type { AuditEntry } from '../../../../generated/prisma/client.ts';
import { builder } from '../../../../graphql/builder.ts';
import { connectionType, pageArgs, resolveConnection } from '../../../../graphql/connection.ts';
import { defineNode, optionalUuidOf } from '../../../../graphql/node.ts';
import { findAuditEntry, listAuditEntries } from '../service.ts';

type EnumValues<Name extends string> = { [Key in Name]: { value: Key; description: string } };

function enumValues<Name extends string, Entry>(
  table: Record<Name, Entry>,
  describe: (entry: Entry) => string,
): EnumValues<Name> {
  const values = Object.entries<Entry>(table).map(([value, entry]) => [
    value,
    { value, description: `${describe(entry)}.` },
  ]);
  return Object.fromEntries(values) as EnumValues<Name>;
}

/** The database keeps no order of keys, and a certificate's facts read best in its own. */
function factsOf({ action, details }: AuditEntry): [string, unknown][] {
  const order = action === 'ERASED' ? Object.keys(CERTIFICATE_FACTS) : [];
  return Object.entries(details ?? {})
    .filter(([, value]) => value !== null)
    .toSorted(([one], [other]) => order.indexOf(one) - order.indexOf(other));
}

const AuditActionType = builder.enumType('AuditAction', {
  description: 'What an audit entry records. Later versions may add values.',
  values: enumValues<AuditAction, readonly [string, string]>(AUDIT_ACTIONS, ([, words]) => words),
});

const AuditCategoryType = builder.enumType('AuditCategory', {
  description: 'A family of audit actions.',
  values: enumValues<AuditCategory, string>(AUDIT_CATEGORIES, (words) => words),
});

const AuditDetailType = builder.objectRef<[string, unknown]>('AuditDetail').implement({
  description: 'A further fact about an audit entry.',
  fields: (t) => ({
    name: t.string({ description: 'What it is.', resolve: ([name]) => name }),
    value: t.string({ description: 'Its value.', resolve: ([, value]) => String(value) }),
  }),
});

const AuditEntryType = builder.prismaObject('AuditEntry', {
  description:
    'Something that an administrator may have to account for. Only the erasure of its project changes it.',
  fields: (t) => ({
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it happened.' }),
    action: t.field({
      type: AuditActionType,
      description: 'What happened.',
      resolve: (entry) => entry.action as AuditAction,
    }),
    label: t.exposeString('label', { description: 'What it happened to, by name.' }),
    actorName: t.exposeString('actorName', { nullable: true, description: 'Their name then.' }),
    tokenName: t.exposeString('tokenName', {
      nullable: true,
      description: 'The API token that they used, if any.',
    }),
    address: t.exposeString('address', {
      nullable: true,
      description: 'The IP address that the request came from.',
    }),
    projectUuid: t.expose('projectId', {
      type: 'UUID',
      nullable: true,
      description: 'The project that it concerns, which may since have been deleted.',
    }),
    projectName: t.exposeString('projectName', { nullable: true, description: 'Its name then.' }),
    details: t.field({
      type: [AuditDetailType],
      description: 'Further facts, which depend on the action.',
      resolve: factsOf,
    }),
  }),
});

defineNode(AuditEntryType, { id: 'integer', findVisible: findAuditEntry });

const AuditEntryConnectionType = connectionType('AuditEntry', AuditEntryType);

const AuditFilterType = builder.inputType('AuditFilter', {
  description: 'Narrows the audit log.',
  fields: (t) => ({
    search: t.string({ description: 'Text in the label, the actor, the project or the address.' }),
    category: t.field({ type: AuditCategoryType, description: 'Only this family of actions.' }),
    actions: t.field({ type: [AuditActionType], description: 'Only these actions.' }),
    actorId: t.id({ description: 'Only what this user did.' }),
    projectId: t.id({ description: 'Only what concerns this project.' }),
    since: t.field({ type: 'DateTime', description: 'Only from this instant on.' }),
    until: t.field({ type: 'DateTime', description: 'Only before this instant.' }),
  }),
});

builder.queryField('auditLog', (t) =>
  t.field({
    type: AuditEntryConnectionType,
    description: 'The audit log, newest first. For administrators.',
    args: {
      ...pageArgs(t),
      filter: t.arg({ type: AuditFilterType, description: 'Which entries.' }),
    },
    resolve(_, { filter, ...args }, ctx) {
      const actorId = optionalUuidOf(filter?.actorId, 'User');
      const projectId = optionalUuidOf(filter?.projectId, 'Project');
      return resolveConnection(args, (page) =>
        listAuditEntries(ctx, { ...filter, actorId, projectId }, page),
      );
    },
  }),
);
