import { builder } from '../../../../graphql/builder.ts';
import { connectionType, pageArgs, resolveConnection } from '../../../../graphql/connection.ts';
import { defineMutation } from '../../../../graphql/mutation.ts';
import { defineNode, rowIdOf } from '../../../../graphql/node.ts';
import { typeNameOf } from '../../nodes/graphql/types.ts';
import { UserType } from '../../../people/users/graphql/types.ts';
import { userById } from '../../../people/users/service.ts';
import { findRevision, listRevisions, restoreRevision } from '../service.ts';

const RevisionType = builder.prismaObject('Revision', {
  description: 'One change to one field.',
  fields: (t) => ({
    field: t.exposeString('field', { description: 'The name of the field.' }),
    isText: t.exposeBoolean('isText', { description: 'Whether the field is a long text.' }),
    before: t.exposeString('before', { description: 'The old value, as people read it.' }),
    after: t.exposeString('after', { description: 'The new value, as people read it.' }),
    isRestorable: t.boolean({
      description: 'Whether `restoreRevision` can put the old value back.',
      resolve: ({ isText, undo }) => isText || undo !== null,
    }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was made.' }),
    author: t.field({
      type: UserType,
      nullable: true,
      description: 'Who made it.',
      resolve: ({ authorId }, _, ctx) => userById(ctx, authorId),
    }),
    coAuthors: t.field({
      type: [UserType],
      description:
        'Others who typed in the text at the same time, or wrote what a split has brought.',
      resolve: async ({ authorId, coAuthorIds }, _, ctx) => {
        const otherIds = coAuthorIds.filter((id) => id !== authorId);
        const users = await Promise.all(otherIds.map((id) => userById(ctx, id)));
        return users.filter((user) => user !== null);
      },
    }),
  }),
});

defineNode(RevisionType, { id: 'integer', findVisible: findRevision });

const RevisionConnectionType = connectionType('Revision', RevisionType);

/** A node type gets `history` by listing this among its interfaces. */
export const VersionedType = builder.interfaceRef<{ id: bigint }>('Versioned').implement({
  description: 'Something whose every change is kept.',
  interfaces: [builder.nodeInterfaceRef()],
  resolveType: typeNameOf,
  fields: (t) => ({
    history: t.field({
      type: RevisionConnectionType,
      description: 'The changes that people made, newest first.',
      args: { ...pageArgs(t), field: t.arg.string({ description: 'Only those of this field.' }) },
      resolve: ({ id }, args, ctx) =>
        resolveConnection(args, (page) => listRevisions(ctx, id, args.field, page)),
    }),
  }),
});

const RevisionSideType = builder.enumType('RevisionSide', {
  description: 'One of the two values of a change.',
  values: {
    BEFORE: { description: 'The old value, which undoes the change.' },
    AFTER: { description: 'The version of a long text that the change made.' },
  } as const,
});

defineMutation('restoreRevision', {
  description:
    'Puts back what a field held before or after a change. The history keeps both values.',
  input: (t) => ({
    revisionId: t.id({ required: true, description: 'The change.' }),
    side: t.field({ type: RevisionSideType, description: 'Which value. By default, `BEFORE`.' }),
  }),
  payload: {
    revision: { type: RevisionType, description: 'The change whose value was put back.' },
  },
  resolve: async (ctx, { revisionId, side }) => ({
    revision: await restoreRevision(ctx, rowIdOf(revisionId, 'Revision'), side ?? 'BEFORE'),
  }),
});
