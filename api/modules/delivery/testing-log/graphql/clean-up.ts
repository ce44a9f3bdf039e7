import { builder } from '../../../../graphql/builder.ts';
import { connectionType, pageArgs, resolveConnection } from '../../../../graphql/connection.ts';
import { defineMutation } from '../../../../graphql/mutation.ts';
import { defineNode, globalId, orNull, uuidOf } from '../../../../graphql/node.ts';
import { ProjectType } from '../../../project/projects/graphql/types.ts';
import {
  addCleanUpItem,
  deleteCleanUpItem,
  getCleanUpItem,
  listCleanUpItems,
  shownTextOf,
  updateCleanUpItem,
} from '../service.ts';

const KindType = builder.enumType('CleanUpKind', {
  description: "What was left on a client's system.",
  values: {
    ACCOUNT: { description: 'An account, a key or a certificate.' },
    FILE: { description: 'A file, or data in an application.' },
    SOFTWARE: { description: 'A program, a service or a scheduled task.' },
    SETTING: { description: 'A changed setting or permission.' },
    OTHER: { description: 'Anything else, such as a device.' },
  } as const,
});

const NAME = "What it is, such as an account's name or a file's path.";
const PLACE = 'The system that it is on.';
const REMARK = 'Such as how to remove it.';

const ItemType = builder.prismaObject('CleanUpItem', {
  description: "Something that the team left on the client's systems.",
  fields: (t) => ({
    uuid: t.expose('id', { type: 'UUID', description: 'Its id in REST.' }),
    kind: t.expose('kind', { type: KindType, description: 'Its kind.' }),
    name: t.string({
      description: NAME,
      resolve: (item, _, ctx) => shownTextOf(ctx, item, item.name),
    }),
    place: t.string({
      nullable: true,
      description: PLACE,
      resolve: (item, _, ctx) => shownTextOf(ctx, item, item.place),
    }),
    remark: t.string({
      nullable: true,
      description: REMARK,
      resolve: (item, _, ctx) => shownTextOf(ctx, item, item.remark),
    }),
    leftBy: t.exposeString('leftBy', { description: 'Who listed it.' }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was listed.' }),
    removedBy: t.exposeString('removedBy', {
      nullable: true,
      description: 'Who marked it as removed.',
    }),
    removedAt: t.expose('removedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'Null while it is open.',
    }),
    version: t.exposeInt('version', {
      description: 'Rises with each change. Send it back as `baseVersion`.',
    }),
  }),
});

defineNode(ItemType, { id: 'uuid', findVisible: (ctx, id) => orNull(getCleanUpItem(ctx, { id })) });

const ItemConnectionType = connectionType('CleanUpItem', ItemType);

builder.objectField(ProjectType, 'cleanUpItems', (t) =>
  t.field({
    type: ItemConnectionType,
    description: "What was left on the client's systems, oldest first.",
    args: {
      ...pageArgs(t),
      isRemoved: t.arg.boolean({ description: 'Only the removed, or only the open.' }),
    },
    resolve: (project, args, ctx) =>
      resolveConnection(args, (page) => listCleanUpItems(ctx, project.id, args, page)),
  }),
);

builder.objectField(ProjectType, 'cleanUpItem', (t) =>
  t.field({
    type: ItemType,
    nullable: true,
    description: 'One item of its clean-up list.',
    args: { uuid: t.arg({ type: 'UUID', required: true, description: 'The item.' }) },
    resolve: (project, { uuid }, ctx) =>
      orNull(getCleanUpItem(ctx, { id: uuid, projectId: project.id })),
  }),
);

const ITEM = { required: true, description: 'The item.' } as const;
const payload = { item: { type: ItemType, description: 'The item.' } };

defineMutation('addCleanUpItem', {
  description: 'Lists something that has to be removed. The release check names it until it is.',
  input: (t) => ({
    projectId: t.id({ required: true, description: 'The project.' }),
    kind: t.field({ type: KindType, description: '`OTHER` by default.' }),
    name: t.string({ required: true, description: NAME }),
    place: t.string({ description: PLACE }),
    remark: t.string({ description: REMARK }),
  }),
  payload,
  resolve: async (ctx, { projectId, ...input }) => ({
    item: await addCleanUpItem(ctx, uuidOf(projectId, 'Project'), input),
  }),
});

defineMutation('updateCleanUpItem', {
  description: 'Changes the fields that are given, or marks it as removed or as open again.',
  input: (t) => ({
    itemId: t.id(ITEM),
    baseVersion: t.int({
      description: 'The version that you edited. A field that has changed since is a conflict.',
    }),
    kind: t.field({ type: KindType, description: 'Its kind.' }),
    name: t.string({ description: NAME }),
    place: t.string({ description: PLACE }),
    remark: t.string({ description: REMARK }),
    isRemoved: t.boolean({ description: "Whether it is gone from the client's system." }),
  }),
  payload,
  resolve: async (ctx, { itemId, ...input }) => ({
    item: await updateCleanUpItem(ctx, { id: uuidOf(itemId, 'CleanUpItem') }, input),
  }),
});

defineMutation('deleteCleanUpItem', {
  description: 'Takes an item off the list that should not be on it.',
  input: (t) => ({ itemId: t.id(ITEM) }),
  payload: { deletedId: { type: 'ID', description: 'The id that it had.' } },
  async resolve(ctx, { itemId }) {
    const { id } = await deleteCleanUpItem(ctx, { id: uuidOf(itemId, 'CleanUpItem') });
    return { deletedId: globalId('CleanUpItem', id) };
  },
});
