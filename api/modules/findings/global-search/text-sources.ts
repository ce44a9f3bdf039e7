// Where the texts of projects are kept. Each column that is read here has a trigram index.

import { isOutsideBin } from '../../../access/live.ts';
import { NodeKind, Prisma } from '../../../generated/prisma/client.ts';
import { escapeLike } from '../../../platform/database.ts';

const { sql, join, raw } = Prisma;

export const TEXT_KINDS = {
  ISSUE: 'An issue: its name, texts, weakness, CVEs and custom fields.',
  REPORT_SECTION: 'A section of a report, such as the executive summary.',
  WIKI_PAGE: 'A wiki page.',
  NOTE: 'A note, or a reply to one.',
  MESSAGE: 'A message in the chat of an issue.',
  COMMENT: 'A comment, or the reason given for a suggestion.',
  CHECKMARK: 'An item of a checklist.',
  LOG_ENTRY: 'An entry of the testing log.',
  CLEAN_UP_ITEM: 'An item of the clean-up list.',
  EARLIER_FINDING: 'A finding that a follow-up has to verify.',
  PROJECT: 'The name or the description of a project.',
} as const;

export type TextKind = keyof typeof TEXT_KINDS;

/** A phrase may run over a line break, and have a part in bold or code. */
const BETWEEN_WORDS = '[\\s*_~`>]+';

/** For PostgreSQL, where a backslash before a letter or a digit has a meaning of its own. */
export function patternOf(words: string[]): string {
  return words.map((word) => word.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&')).join(BETWEEN_WORDS);
}

function matches(column: string, terms: string[][]): Prisma.Sql {
  const phrases = terms.filter((words) => words.length > 1);
  return join(
    [
      ...terms.flat().map((word) => sql`${raw(column)} ILIKE ${`%${escapeLike(word)}%`}`),
      ...phrases.map((words) => sql`${raw(column)} ~* ${patternOf(words)}`),
    ],
    ' AND ',
  );
}

const ISSUE_VALUES = 'issue_search_text(name, weakness_type, cves, custom_fields)';

interface NodeSource {
  kinds: TextKind[];
  table: string;
  node: string;
  column: string;
  /** A hit in it comes first. */
  isTitle?: true;
}

const NODE_SOURCES: NodeSource[] = [
  {
    kinds: ['ISSUE', 'REPORT_SECTION', 'WIKI_PAGE'],
    table: 'text',
    node: 'node_id',
    column: 'markdown',
  },
  { kinds: ['ISSUE'], table: 'issue', node: 'id', column: 'name', isTitle: true },
  { kinds: ['ISSUE'], table: 'issue', node: 'id', column: ISSUE_VALUES },
  {
    kinds: ['REPORT_SECTION'],
    table: 'report_section',
    node: 'id',
    column: 'title',
    isTitle: true,
  },
  { kinds: ['WIKI_PAGE'], table: 'wiki_page', node: 'id', column: 'name', isTitle: true },
  { kinds: ['NOTE'], table: 'note', node: 'id', column: 'text' },
  { kinds: ['CHECKMARK'], table: 'checkmark', node: 'id', column: 'name', isTitle: true },
  { kinds: ['CHECKMARK'], table: 'checkmark', node: 'id', column: 'description' },
];

/** Rows that belong to a node without being one. */
const REMARK_SOURCES = [
  { kind: 'MESSAGE', table: 'message', node: 'issue_id', column: 'text' },
  { kind: 'COMMENT', table: 'comment', node: 'node_id', column: 'text' },
] as const;

interface RecordSource {
  kind: TextKind;
  table: string;
  words: string;
  /** What an excerpt is taken from, where that is less. */
  body?: string;
  title: string;
  createdAt: string;
  /** It masks stored secrets for some members, to whom a match would spell them out. */
  isMasked?: true;
}

/** Rows that are on no node, and have a uuid. */
const RECORD_SOURCES: RecordSource[] = [
  {
    kind: 'LOG_ENTRY',
    table: 'log_entry',
    words: 'record_search_text(ARRAY[command, remark, tool, tester] || targets)',
    title: `left(coalesce(command, nullif(concat_ws(' ', tool, targets[1]), ''), remark), 100)`,
    createdAt: 'starts_at',
    isMasked: true,
  },
  {
    kind: 'CLEAN_UP_ITEM',
    table: 'clean_up_item',
    words: 'record_search_text(ARRAY[name, place, remark])',
    body: 'record_search_text(ARRAY[place, remark])',
    title: 'name',
    createdAt: 'created_at',
    isMasked: true,
  },
  {
    kind: 'EARLIER_FINDING',
    table: 'predecessor',
    words: 'predecessor_search_text(name, note, content)',
    body: 'predecessor_search_text(NULL, note, content)',
    title: 'name',
    createdAt: '(SELECT created_at FROM project WHERE id = project_id)',
  },
];

interface Wanted {
  /** A test of the row `project`: the caller may see its stored secrets. */
  mayReveal: Prisma.Sql;
  terms: string[][];
  kinds: TextKind[];
  /** Only issues at these levels. */
  risks?: number[];
}

/** Of the row `node`: the first one at or above it that is no note. */
const OWNER_ID = sql`CASE WHEN node.kind <> 'NOTE' THEN node.id ELSE (
  WITH RECURSIVE climb AS (
    SELECT node.id, node.kind, node.parent_id
    UNION ALL
    SELECT above.id, above.kind, above.parent_id
    FROM climb JOIN node above ON above.id = climb.parent_id WHERE climb.kind = 'NOTE'
  ) SELECT id FROM climb WHERE kind <> 'NOTE') END`;

function nodeHits({ terms, kinds, risks }: Wanted): Prisma.Sql[] {
  const hits = NODE_SOURCES.filter((source) => source.kinds.some((one) => kinds.includes(one))).map(
    ({ table, node, column, isTitle = false }) => sql`
      SELECT ${raw(node)} AS id, ${raw(String(isTitle))} AS is_title
      FROM ${raw(table)} WHERE ${matches(column, terms)}`,
  );
  if (hits.length === 0) return [];
  const isAtRisk = risks
    ? sql`node.id IN (SELECT id FROM issue WHERE risk = ANY(${risks}::int[]))`
    : sql`true`;
  return [
    sql`
    SELECT * FROM (
      SELECT kind::text, id, ${OWNER_ID} AS owner_id, project_id, project_id AS uuid, is_title, created_at
      FROM (SELECT id, bool_or(is_title) AS is_title FROM (${join(hits, ' UNION ALL ')}) hit GROUP BY id) hit
      JOIN node USING (id)
      WHERE kind = ANY(${kinds.filter((kind) => kind in NodeKind)}::text[]::node_kind[]) AND ${isAtRisk}
      OFFSET 0
    ) hit WHERE ${isOutsideBin('hit.owner_id')}`,
  ];
}

function recordHits({ terms, kinds, mayReveal }: Wanted): Prisma.Sql[] {
  const masksNothing = sql`project_id IN (
    SELECT id FROM project WHERE ${mayReveal}
      OR id NOT IN (SELECT project_id FROM credential UNION ALL SELECT project_id FROM erased_credential))`;
  return RECORD_SOURCES.filter(({ kind }) => kinds.includes(kind)).map(
    ({ kind, table, words, body, title, createdAt, isMasked }) => sql`
      SELECT '${raw(kind)}' AS kind, 0::bigint AS id, NULL::bigint AS owner_id, project_id, id AS uuid,
             ${body ? matches(title, terms) : sql`false`} AS is_title, ${raw(createdAt)} AS created_at
      FROM ${raw(table)} WHERE ${matches(words, terms)} AND ${isMasked ? masksNothing : sql`true`}`,
  );
}

function recordCases(valueOf: (source: RecordSource) => string): Prisma.Sql {
  const cases = RECORD_SOURCES.map(
    (source) =>
      `WHEN '${source.kind}' THEN (SELECT ${valueOf(source)} FROM ${source.table} WHERE id = hit.uuid)`,
  );
  return raw(cases.join('\n'));
}

/** The name of the row `hit`, if it is on no node. */
export const OWN_TITLE = sql`CASE hit.kind ${recordCases(({ title }) => title)}
  ELSE (SELECT name FROM project WHERE id = hit.project_id) END`;

/** One row for each thing that matches, in any project. Its `id` and `uuid` together identify it. */
export function hitsSql(wanted: Wanted): Prisma.Sql {
  const { terms, kinds } = wanted;
  const remarks = REMARK_SOURCES.filter(({ kind }) => kinds.includes(kind)).map(
    ({ kind, table, node, column }) => sql`
      SELECT '${raw(kind)}' AS kind, id, ${raw(node)} AS owner_id, project_id, project_id AS uuid,
             false AS is_title, created_at
      FROM ${raw(table)} remark
      WHERE ${matches(column, terms)} AND ${isOutsideBin(`remark.${node}`)}`,
  );
  const projects = sql`
    SELECT 'PROJECT' AS kind, 0::bigint AS id, NULL::bigint AS owner_id, id AS project_id, id AS uuid,
           ${matches('name', terms)} AS is_title, created_at
    FROM project WHERE ${matches('name', terms)} OR ${matches('description', terms)}`;
  return join(
    [
      ...nodeHits(wanted),
      ...remarks,
      ...recordHits(wanted),
      ...(kinds.includes('PROJECT') ? [projects] : []),
    ],
    ' UNION ALL ',
  );
}

/** The text of the row `hit` that an excerpt is taken from: the one that matches, else its first. */
export function bodySql(terms: string[][]): Prisma.Sql {
  return sql`CASE hit.kind
    WHEN 'NOTE' THEN (SELECT text FROM note WHERE id = hit.id)
    WHEN 'MESSAGE' THEN (SELECT text FROM message WHERE id = hit.id)
    WHEN 'COMMENT' THEN (SELECT text FROM comment WHERE id = hit.id)
    WHEN 'CHECKMARK' THEN (SELECT description FROM checkmark WHERE id = hit.id)
    WHEN 'PROJECT' THEN (SELECT description FROM project WHERE id = hit.project_id)
    ${recordCases(({ words, body = words }) => body)}
    ELSE (
      SELECT words FROM (
        SELECT markdown AS words, field <> 'generalDescription' AS is_later, field
        FROM text WHERE node_id = hit.id AND markdown <> ''
        UNION ALL
        SELECT issue_search_text(NULL, weakness_type, cves, custom_fields), true, NULL FROM issue WHERE id = hit.id
      ) own
      ORDER BY ${matches('words', terms)} DESC, is_later, field LIMIT 1)
    END`;
}
