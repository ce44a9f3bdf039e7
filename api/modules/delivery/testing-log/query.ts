// An entry that covers an instant started at most its class's length before it. So a question by
// time is one short range of an index for each class, and by target, one for each class and key.
// Each range gives its rows in order, and is read only as far as the page reaches.

import { LONGEST_OF_CLASS } from '../../../domain/log-times.ts';
import { Prisma } from '../../../generated/prisma/client.ts';
import type { Direction } from '../../../platform/paging.ts';

const { sql, empty, raw } = Prisma;

export interface Question {
  projectId: string;
  from?: Date;
  to?: Date;
  source?: string | null;
  /** An entry must have one of these keys, or one that starts with one of `within`. */
  target?: { keys: string[]; within: string[] };
}

export interface Stretch {
  direction: Direction;
  beyond?: [startsAt: Date, id: string];
  /** Null for all. */
  limit: number | null;
}

const CLASSES = raw(
  `(VALUES ${LONGEST_OF_CLASS.map((ms, index) => `(${index}::smallint, interval '${ms / 1000} seconds')`).join()})
   class (number, longest)`,
);

/** Above every character that a key of addresses or of a name has. */
const LAST_CHARACTER = '~';

function orderOf(id: string, { direction, limit }: Stretch): Prisma.Sql {
  return sql`ORDER BY starts_at ${raw(`${direction}, ${id} ${direction}`)} LIMIT ${limit}::bigint`;
}

/** Of the table `own`, whose column `id` names the entry. */
function timeConditions(
  id: string,
  { projectId, from, to }: Question,
  stretch: Stretch,
): Prisma.Sql {
  const { beyond, direction } = stretch;
  const past = raw(`(own.starts_at, own.${id}) ${direction === 'asc' ? '>' : '<'}`);
  return sql`
    own.project_id = ${projectId}::uuid AND own.length_class = class.number
    ${from ? sql`AND own.starts_at >= ${from}::timestamptz - class.longest AND own.ends_at >= ${from}::timestamptz` : empty}
    ${to ? sql`AND own.starts_at <= ${to}::timestamptz` : empty}
    ${beyond ? sql`AND ${past} (${beyond[0]}::timestamptz, ${beyond[1]}::uuid)` : empty}`;
}

function byEntry(question: Question, stretch: Stretch, condition: Prisma.Sql = empty): Prisma.Sql {
  const { source } = question;
  return sql`
    SELECT hit.* FROM ${CLASSES}, LATERAL (
      SELECT id, starts_at FROM log_entry own
      WHERE ${timeConditions('id', question, stretch)} ${condition}
        ${source ? sql`AND source = ${source}::inet` : empty}
      ${orderOf('id', stretch)}
    ) hit`;
}

/** The entries of one key in the row `class`. */
function rangeOf(
  key: Prisma.Sql,
  question: Question,
  stretch: Stretch,
  condition: Prisma.Sql = empty,
): Prisma.Sql {
  const { source } = question;
  return sql`
    SELECT entry_id AS id, starts_at FROM log_target own
    WHERE own.key = ${key} AND ${timeConditions('entry_id', question, stretch)} ${condition}
      ${source ? sql`AND (SELECT source FROM log_entry WHERE id = entry_id) = ${source}::inet` : empty}
    ${orderOf('entry_id', stretch)}`;
}

/** `keys` is a query for them. */
function byKey(question: Question, stretch: Stretch, keys: Prisma.Sql): Prisma.Sql {
  return sql`
    SELECT DISTINCT hit.* FROM (${keys}) wanted (key), ${CLASSES},
    LATERAL (${rangeOf(sql`wanted.key`, question, stretch)}) hit`;
}

/**
 * The same for a page of many keys. The first entries of their ranges alone already fill a page, so
 * no range has to be read beyond the last of those, and most not at all.
 */
function byManyKeys(question: Question, stretch: Stretch, keys: Prisma.Sql): Prisma.Sql {
  const { direction, limit } = stretch;
  const [isNoLater, end] = direction === 'asc' ? ['<=', 'infinity'] : ['>=', '-infinity'];
  const isOnPage = sql`starts_at ${raw(isNoLater)} (SELECT starts_at FROM page_end)`;
  return sql`
    WITH heads AS MATERIALIZED (
      SELECT wanted.key, class.*, hit.* FROM (${keys}) wanted (key), ${CLASSES},
      LATERAL (${rangeOf(sql`wanted.key`, question, { ...stretch, limit: 1 })}) hit
    ), page_end AS MATERIALIZED (
      SELECT coalesce((
        SELECT starts_at FROM heads GROUP BY starts_at, id
        ORDER BY starts_at ${raw(direction)} OFFSET ${limit}::bigint LIMIT 1
      ), ${end}::text::timestamptz) AS starts_at
    )
    SELECT DISTINCT hit.* FROM (SELECT * FROM heads WHERE ${isOnPage}) class,
    LATERAL (${rangeOf(sql`class.key`, question, stretch, sql`AND ${isOnPage}`)}) hit`;
}

/** The keys in the log that match. It steps through the index from each distinct key to the next. */
function keysInUse(
  projectId: string,
  { keys, within }: NonNullable<Question['target']>,
): Prisma.Sql {
  const first = (condition: Prisma.Sql): Prisma.Sql =>
    sql`(SELECT key FROM log_target WHERE project_id = ${projectId}::uuid AND ${condition} ORDER BY key LIMIT 1)`;
  return sql`
    WITH RECURSIVE walked (key, bound) AS (
      SELECT start COLLATE "C", start || ${LAST_CHARACTER}::text FROM unnest(${within}::text[]) start
      UNION ALL
      SELECT ${first(sql`key > walked.key AND key < bound`)}, bound FROM walked WHERE key IS NOT NULL
    )
    SELECT key FROM walked WHERE key IS NOT NULL
    UNION ALL
    SELECT given FROM unnest(${keys}::text[]) given WHERE ${first(sql`key >= given`)} = given`;
}

const SHORT_PERIOD_MS = 86_400_000;

function hitsOf(question: Question, stretch: Stretch): Prisma.Sql {
  const { projectId, target, from, to } = question;
  if (!target) return byEntry(question, stretch);
  const isShort = from && to && to.getTime() - from.getTime() <= SHORT_PERIOD_MS;
  const isRange = target.within.length > 0;
  if (!isRange || !isShort) {
    const read = isRange && stretch.limit !== null ? byManyKeys : byKey;
    return read(question, stretch, keysInUse(projectId, target));
  }
  // A range may hold more hosts than a day has entries.
  const isAimedThere = sql`AND EXISTS (
    SELECT FROM log_target
    WHERE entry_id = own.id AND (key = ANY(${target.keys}::text[]) OR key ^@ ANY(${target.within}::text[]))
    OFFSET 0
  )`;
  return byEntry(question, stretch, isAimedThere);
}

/** The `id` and `starts_at` of the entries that answer a question, in order. */
export function answerSql(question: Question, stretch: Stretch): Prisma.Sql {
  return sql`SELECT * FROM (${hitsOf(question, stretch)}) hits ${orderOf('id', stretch)}`;
}
