import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import {
  addCleanUpItem,
  deleteCleanUpItem,
  listCleanUpItems,
  shownTextOf,
  updateCleanUpItem,
} from '../../../modules/delivery/testing-log/service.ts';
import { arrayResponse } from '../../responses.ts';
import { defineRoute } from '../../route.ts';
import {
  flagShape,
  offsetLimitQuery,
  optionalTimestamp,
  pageRequestOf,
  timestamp,
  timestampShape,
} from '../../shapes.ts';

const ITEMS = '/project/{projectId}/clean-up';

const kindShape = z.enum(['ACCOUNT', 'FILE', 'SOFTWARE', 'SETTING', 'OTHER']);

const itemShape = z
  .object({
    id: z.uuid(),
    kind: kindShape,
    name: z.string(),
    place: z.string().nullable(),
    remark: z.string().nullable(),
    leftBy: z.string(),
    createdAt: timestampShape,
    removedBy: z.string().nullable(),
    removedAt: timestampShape.nullable(),
    version: z.int(),
  })
  .meta({ id: 'CleanUpItem' });

const itemBody = z.object({
  kind: kindShape.nullish(),
  name: z.string('Field is required').describe("Such as an account's name or a file's path"),
  place: z.string().nullish().describe('The system that it is on'),
  remark: z.string().nullish(),
});

async function present(
  ctx: Context,
  item: Awaited<ReturnType<typeof addCleanUpItem>>,
): Promise<z.infer<typeof itemShape>> {
  const { id, kind, leftBy, removedBy, version } = item;
  const [name, place, remark] = await Promise.all([
    shownTextOf(ctx, item, item.name),
    shownTextOf(ctx, item, item.place),
    shownTextOf(ctx, item, item.remark),
  ]);
  return {
    ...{ id, kind, name, place, remark, leftBy },
    ...{
      createdAt: timestamp(item.createdAt),
      removedBy,
      removedAt: optionalTimestamp(item.removedAt),
      version,
    },
  };
}

export const routes = [
  defineRoute({
    method: 'GET',
    path: ITEMS,
    summary: "What was left on the client's systems, oldest first",
    query: offsetLimitQuery.extend({ isRemoved: flagShape.optional() }),
    response: z.array(itemShape),
    handle: (ctx, { params, query }) =>
      arrayResponse({
        request: pageRequestOf(query),
        list: (request) => listCleanUpItems(ctx, params.projectId, query, request),
        present: (item) => present(ctx, item),
      }),
  }),
  defineRoute({
    method: 'POST',
    path: ITEMS,
    summary: "List something that has to be removed from a client's system",
    body: itemBody,
    response: itemShape,
    handle: async (ctx, { params, body }) =>
      present(ctx, await addCleanUpItem(ctx, params.projectId, body)),
  }),
  defineRoute({
    method: 'PATCH',
    path: `${ITEMS}/{itemId}`,
    summary: 'Change a clean-up item, or mark it as removed or as open again',
    body: itemBody
      .partial()
      .extend({ isRemoved: z.boolean().nullish(), baseVersion: z.int().nullish() }),
    response: itemShape,
    handle: async (ctx, { params: { projectId, itemId: id }, body }) =>
      present(ctx, await updateCleanUpItem(ctx, { projectId, id }, body)),
  }),
  defineRoute({
    method: 'DELETE',
    path: `${ITEMS}/{itemId}`,
    summary: 'Take an item off the clean-up list',
    response: 'empty',
    async handle(ctx, { params: { projectId, itemId: id } }) {
      await deleteCleanUpItem(ctx, { projectId, id });
    },
  }),
];
