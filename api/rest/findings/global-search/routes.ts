import { z } from 'zod';
import {
  pathOf,
  searchTexts,
  TEXT_KINDS,
  type TextKind,
  textSearchShape,
} from '../../../modules/findings/global-search/service.ts';
import { projectOf } from '../../../modules/project/projects/service.ts';
import { pageResponse } from '../../responses.ts';
import { defineRoute } from '../../route.ts';
import {
  flagShape,
  offsetLimitQuery,
  pageRequestOf,
  pageShape,
  timestamp,
  timestampShape,
} from '../../shapes.ts';

const DEFAULT_LIMIT = 50;

const kindShape = z.enum(Object.keys(TEXT_KINDS) as TextKind[]);

const hitShape = z.object({
  kind: kindShape,
  title: z.string(),
  excerpt: z.string(),
  projectId: z.uuid(),
  projectName: z.string(),
  uuid: z.uuid().nullable().describe('Of the node that it is, or is on'),
  path: z.string().describe('The page that shows it'),
  createdAt: timestampShape,
});

export const routes = [
  defineRoute({
    method: 'GET',
    path: '/search',
    summary: 'Search the texts of all projects that you can see',
    query: offsetLimitQuery.extend({
      text: textSearchShape.shape.text,
      kind: kindShape.optional(),
      project: z.guid('Expected a UUID').optional(),
      client: z.guid('Expected a UUID').optional(),
      archived: flagShape.optional(),
    }),
    response: pageShape(hitShape),
    handle: (ctx, { query: { text, kind, project, client, archived, ...paging } }) =>
      pageResponse({
        request: pageRequestOf(paging, DEFAULT_LIMIT),
        list: (page) =>
          searchTexts(
            ctx,
            {
              text,
              kinds: kind && [kind],
              projectUuid: project,
              clientUuid: client,
              isArchived: archived,
            },
            page,
          ),
        async present(hit) {
          const [{ name }, path] = await Promise.all([projectOf(ctx, hit), pathOf(ctx, hit)]);
          return {
            kind: hit.kind,
            title: hit.title,
            excerpt: hit.excerpt,
            projectId: hit.projectId,
            projectName: name,
            uuid: hit.ownerUuid,
            path,
            createdAt: timestamp(hit.createdAt),
          };
        },
      }),
  }),
];
