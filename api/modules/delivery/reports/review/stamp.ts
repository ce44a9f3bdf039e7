// A stamp tells whether a write-up has changed since someone read it. An issue's version alone does
// not: imports, requests, the inventory, the schema and placeholders change what it prints without that.

import { hash } from 'node:crypto';

import type { Context } from '../../../../access/context.ts';
import type { Transaction } from '../../../../platform/database.ts';
import { loadOne } from '../../../../platform/loaders.ts';
import { issueRulesIn } from '../../../findings/issue-schemas/service.ts';
import { placeholderValuesIn } from '../../../project/clients/service.ts';
import { textOf } from '../../../project/texts/service.ts';
import { SECTION_TEXT_FIELD } from '../sections.ts';
import type { Reviewed } from './subjects.ts';

interface Sum {
  id: bigint;
  sum: string;
}

/** What shapes all of a project's write-ups alike. */
async function frameOf(db: Transaction, projectId: string): Promise<string> {
  const { fields } = await issueRulesIn(db, projectId);
  const shown = fields.filter(({ hidden }) => !hidden);
  return JSON.stringify([shown, await placeholderValuesIn(db, projectId)]);
}

/** Far cheaper than the parts themselves, of which every open issue would need thousands. */
async function sumsIn(db: Transaction, ids: bigint[]): Promise<Sum[]> {
  const rows = await db.$queryRaw<{ id: bigint; projectId: string; own: string }[]>`
    SELECT asked.id, asked.project_id AS "projectId", concat_ws(' ',
      (SELECT title FROM report_section WHERE id = asked.id),
      (SELECT sum(hashtext(concat_ws(' ', address, site, resource, hostname, port, protocol, path, remark, evidence)))
       FROM occurrence WHERE issue_id = asked.id AND removed_at IS NULL),
      (SELECT sum(hashtext(concat_ws(' ', request, response)))
       FROM node JOIN request USING (id) WHERE parent_id = asked.id)
    ) AS own
    FROM node asked WHERE asked.id = ANY(${ids}::bigint[])`;
  const sums: Sum[] = [];
  for (const [projectId, group] of Map.groupBy(rows, (row) => row.projectId)) {
    const frame = hash('sha256', await frameOf(db, projectId));
    for (const { id, own } of group)
      sums.push({ id, sum: hash('sha256', frame + own).slice(0, 12) });
  }
  return sums;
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
