// A stamp tells whether a write-up has changed since someone read it. An issue's version alone does
// not: imports, requests and the inventory change what it prints without raising that.

import type { Context } from '../../../../access/context.ts';
import type { Transaction } from '../../../../platform/database.ts';
import { loadOne } from '../../../../platform/loaders.ts';
import { textOf } from '../../../project/texts/service.ts';
import { SECTION_TEXT_FIELD } from '../sections.ts';
import type { Reviewed } from './subjects.ts';

interface Sum {
  id: bigint;
  sum: string;
}

/** Far cheaper than the parts themselves, of which every open issue would need thousands. */
function sumsIn(db: Transaction, ids: bigint[]): Promise<Sum[]> {
  return db.$queryRaw<Sum[]>`
    SELECT asked.id, left(md5(concat_ws(' ',
      (SELECT title FROM report_section WHERE id = asked.id),
      (SELECT sum(hashtext(concat_ws(' ', address, site, resource, hostname, port, protocol, path, remark, evidence)))
       FROM occurrence WHERE issue_id = asked.id AND removed_at IS NULL),
      (SELECT sum(hashtext(concat_ws(' ', request, response)))
       FROM node JOIN request USING (id) WHERE parent_id = asked.id)
    )), 12) AS sum
    FROM unnest(${ids}::bigint[]) asked (id)`;
}

const sumOf = loadOne(
  (ctx: Context, ids: bigint[]) => sumsIn(ctx.db, ids),
  ({ id }) => id,
);

export async function stampOf(ctx: Context, { id, version }: Reviewed): Promise<string> {
  const [own, row] = await Promise.all([
    version ?? textOf(ctx, id, SECTION_TEXT_FIELD).then((text) => text.version),
    sumOf(ctx, id),
  ]);
  return `${own}-${row?.sum}`;
}

export async function stampIn(tx: Transaction, id: bigint, version: number): Promise<string> {
  const [row] = await sumsIn(tx, [id]);
  return `${version}-${row?.sum}`;
}
