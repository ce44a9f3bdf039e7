import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import { isVisibleProject, rolesAllow } from '../../../access/visibility.ts';
import { anchorPath } from '../../../domain/anchor-path.ts';
import {
  isIndexable,
  MAX_SEARCH_LENGTH,
  MIN_INDEXED_LENGTH,
  searchTermsOf,
} from '../../../domain/search-terms.ts';
import { Prisma } from '../../../generated/prisma/client.ts';
import {
  badCursor,
  decodeCursor,
  encodeCursor,
  type Page,
  type PageRequest,
  trimPage,
} from '../../../platform/paging.ts';
import { select } from '../../../platform/rows.ts';
import { validate } from '../../../platform/validation.ts';
import { anchorOf } from '../../project/feed/service.ts';
import { NODE_NAME } from '../../project/nodes/service.ts';
import { excerptOf, plainExcerptOf, SURROUNDINGS } from './excerpt.ts';
import {
  bodySql,
  hitsSql,
  OWN_TITLE,
  patternOf,
  TEXT_KINDS,
  type TextKind,
} from './text-sources.ts';

const { sql, raw } = Prisma;

const EXCERPT_LENGTH = 240;
const KINDS = Object.keys(TEXT_KINDS) as TextKind[];
const ORDER = ['is_title', 'created_at', 'kind', 'id', 'uuid'];
const PLAIN_KINDS: TextKind[] = ['LOG_ENTRY', 'CLEAN_UP_ITEM'];
const OWN_PAGES: Partial<Record<TextKind, string>> = {
  LOG_ENTRY: 'testing-log?dialog=logEntry&dialogFor=',
  CLEAN_UP_ITEM: 'testing-log/clean-up?dialog=cleanUpItem&dialogFor=',
  EARLIER_FINDING: 'earlier-findings/',
};

export const textSearchShape = z.object({
  text: z
    .string('Expected the words to look for')
    .max(MAX_SEARCH_LENGTH, `A search has at most ${MAX_SEARCH_LENGTH} characters`)
    .refine(
      (text) => isIndexable(searchTermsOf(text).flat()),
      `One word needs at least ${MIN_INDEXED_LENGTH} characters`,
    ),
  kinds: z.array(z.enum(KINDS)).nullish(),
  risks: z.array(z.int().min(0).max(4)).nullish(),
  projectUuid: z.guid('Expected a UUID').nullish(),
  clientUuid: z.guid('Expected a UUID').nullish(),
  isArchived: z.boolean().nullish(),
  since: z.date().nullish(),
});

const cursorShape = z.tuple([
  z.boolean(),
  z.date().min(0).max(new Date('9999-01-01')),
  z.enum(KINDS),
  z.int64(),
  z.guid(),
]);

export interface TextHit {
  kind: TextKind;
  id: bigint;
  /** Of a row that has no integer id, and otherwise of its project. */
  uuid: string;
  projectId: string;
  /** The node that the text is on. A project's own text has none. */
  ownerId: bigint | null;
  ownerUuid: string | null;
  ownerKind: string | null;
  title: string;
  excerpt: string;
  isTitle: boolean;
  createdAt: Date;
}

function beyond({ cursor, backward }: PageRequest): Prisma.Sql {
  if (!cursor) return sql`true`;
  const { data } = cursorShape.safeParse(decodeCursor(cursor, 'texts', ORDER.length));
  if (!data) throw badCursor();
  const [isTitle, at, kind, id, uuid] = data;
  return sql`(${raw(ORDER.join())}) ${raw(backward ? '>' : '<')}
    (${isTitle}::boolean, ${at.toISOString()}::timestamptz, ${kind}::text, ${id}::bigint, ${uuid}::uuid)`;
}

/** Hits in a name come first, and then the newest. Archived projects are included. */
export async function searchTexts(
  ctx: Context,
  input: z.input<typeof textSearchShape>,
  request: PageRequest,
): Promise<Page<TextHit>> {
  const visible = isVisibleProject(ctx);
  const mayReveal = rolesAllow(ctx, 'revealCredential');
  const { text, projectUuid, clientUuid, isArchived, since, ...filter } = validate(
    textSearchShape,
    input,
  );
  const tests = [
    visible,
    projectUuid && sql`project.id = ${projectUuid}::uuid`,
    clientUuid && sql`project.client_id = ${clientUuid}::uuid`,
    isArchived != null && sql`(project.archived_at IS NOT NULL) = ${isArchived}`,
    since && sql`hit.created_at >= ${since.toISOString()}::timestamptz`,
  ].flatMap((test) => test || []);
  const terms = searchTermsOf(text);
  const risks = filter.risks?.length ? filter.risks : undefined;
  const asked = filter.kinds?.length ? filter.kinds : KINDS;
  const kinds = risks ? asked.filter((kind) => kind === 'ISSUE') : asked;
  // The rarest is likely the longest, and says most about why a text was found.
  const [telling = []] = terms.toSorted((a, b) => b.join().length - a.join().length);
  const order = (prefix: string): Prisma.Sql =>
    raw(ORDER.map((key) => `${prefix}${key} ${request.backward ? 'ASC' : 'DESC'}`).join());

  // One statement counts and pages, since finding the hits is nearly all of the cost.
  const statement = (): Prisma.Sql => sql`
    WITH found AS MATERIALIZED (
      SELECT hit.* FROM (${hitsSql({ terms, kinds, risks, mayReveal })}) hit
      JOIN project ON project.id = hit.project_id
      WHERE ${Prisma.join(tests, ' AND ')})
    SELECT total, hit.kind, hit.id, hit.uuid, hit.project_id AS "projectId", hit.is_title AS "isTitle",
           hit.created_at AS "createdAt", node.id AS "ownerId", node.uuid AS "ownerUuid",
           node.kind::text AS "ownerKind",
           coalesce(${NODE_NAME}, ${OWN_TITLE}) AS title,
           coalesce(substr(body, greatest(regexp_instr(body, ${patternOf(telling)}, 1, 1, 0, 'i') - ${SURROUNDINGS}::int, 1),
                           ${2 * SURROUNDINGS}::int), '') AS excerpt
    FROM (SELECT count(*)::int AS total FROM found) counted
    LEFT JOIN (
      SELECT * FROM found WHERE ${beyond(request)} ORDER BY ${order('')}
      LIMIT ${request.size === undefined ? null : request.size + 1} OFFSET ${request.offset ?? 0}
    ) hit ON true
    LEFT JOIN LATERAL (SELECT ${bodySql(terms)} AS body OFFSET 0) shown ON true
    LEFT JOIN node ON node.id = hit.owner_id
    ORDER BY ${order('hit.')}`;
  const rows =
    kinds.length > 0 ? await select<TextHit & { total: number }>(ctx.db, statement()) : [];

  const { items, hasMore } = trimPage(
    rows.filter(({ kind }) => kind),
    request,
  );
  return {
    hasMore,
    items: items.map((hit) => ({
      ...hit,
      excerpt: (PLAIN_KINDS.includes(hit.kind) ? plainExcerptOf : excerptOf)(
        hit.excerpt,
        telling.join(' '),
        EXCERPT_LENGTH,
      ),
    })),
    cursorOf: ({ isTitle, createdAt, kind, id, uuid }) =>
      encodeCursor(['texts', isTitle, createdAt, kind, id, uuid]),
    count: () => Promise.resolve(rows[0]?.total ?? 0),
  };
}

/** The page that shows a hit. */
export async function pathOf(ctx: Context, hit: TextHit): Promise<string> {
  const project = `/project/${hit.projectId}`;
  const page = OWN_PAGES[hit.kind];
  if (page) return `${project}/${page}${hit.uuid}`;
  const anchor = await anchorOf(ctx, { entityUuid: hit.ownerUuid, parentUuid: null });
  return anchor ? anchorPath(hit.projectId, anchor) : project;
}
