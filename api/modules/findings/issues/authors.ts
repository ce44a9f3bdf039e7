import type { Transaction } from '../../../platform/database.ts';

/**
 * Of issues, or other nodes with texts: who made each, who first wrote in it, and who began a text
 * that was empty. Someone who only corrects is no author, nor is one who merges or splits. Those
 * two bring the authors along with the words.
 */
export async function authorsIn(db: Transaction, ids: bigint[]): Promise<Map<bigint, string[]>> {
  const rows = await db.$queryRaw<{ id: bigint; authorIds: string[] }[]>`
    WITH RECURSIVE part AS (
      SELECT id AS whole_id, id FROM unnest(${ids}::bigint[]) id
      UNION
      SELECT whole_id, issue.id FROM part JOIN issue ON merged_into_id = part.id
    ), author AS (
      SELECT id AS whole_id, creator_id AS id FROM node
      WHERE id = ANY(${ids}::bigint[])
        AND NOT EXISTS (SELECT FROM revision WHERE node_id = node.id AND field = 'split' AND before = '')
      UNION
      SELECT whole_id, unnest(CASE WHEN is_moved THEN co_author_ids ELSE co_author_ids || author_id END)
      FROM part, LATERAL (
        SELECT author_id, co_author_ids, is_moved, before = '' AS was_empty,
               row_number() OVER (PARTITION BY is_moved ORDER BY id) AS in_node,
               row_number() OVER (PARTITION BY field ORDER BY id) AS in_text
        FROM revision WHERE node_id = part.id AND is_text
      ) written
      WHERE in_node = 1 OR in_text = 1 AND was_empty
    )
    SELECT whole_id AS id, array_agg(id)::text[] AS "authorIds"
    FROM author WHERE id IS NOT NULL GROUP BY whole_id`;
  return new Map(rows.map(({ id, authorIds }) => [id, authorIds]));
}
