import { authorize } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import type { NodeKey, NodeRef } from '../../../access/nodes.ts';
import { changeMany } from '../../../events/record.ts';
import type { Issue } from '../../../generated/prisma/client.ts';
import { invalid } from '../../../platform/errors.ts';
import { recordRevisions } from '../../project/texts/service.ts';
import { findAssetsIn, markUpdated } from './affected-assets.ts';
import { listOf } from './asset-changes.ts';
import { authorsIn } from './authors.ts';
import { lockIssue, lockIssues, refuseOversized } from './batches.ts';
import { duplicateIssue } from './copy.ts';
import { beginRegrouping } from './followers.ts';
import { authorizeIssue } from './read.ts';
import { touch, writeIssue } from './write.ts';

/** Takes drafts out of triage as they are, and takes back a dismissal. */
export async function keepIssues(
  ctx: Context,
  projectId: string,
  keys: NodeKey[],
): Promise<Issue[]> {
  const scope = await authorize(ctx, 'edit', projectId);
  refuseOversized('issueIds', keys);
  return changeMany(ctx, scope, async (change) => {
    const kept: Issue[] = [];
    for (const { node, issue } of await lockIssues(change, keys)) {
      kept.push(
        issue.touchedAt
          ? await writeIssue(change, node, issue, { dismissal: null })
          : await markUpdated(change, { node, issue }, 'triage'),
      );
    }
    return kept;
  });
}

/** Moves assets, with their evidence, to a copy of the issue. Imports leave them there. */
export async function splitIssue(
  ctx: Context,
  ref: NodeRef,
  assetKeys: NodeKey[],
  name?: string | null,
): Promise<Issue> {
  const { scope, node } = await authorizeIssue(ctx, 'edit', ref);
  if (assetKeys.length === 0) throw invalid('assetIds', 'Choose at least one asset');
  return changeMany(ctx, scope, async (change) => {
    const { tx, record } = change;
    const tellFollowers = await beginRegrouping(change);
    const { issue } = await lockIssue(change, node.id);
    const assets = await findAssetsIn(tx, issue.id, assetKeys);
    const where = { issueId: issue.id, removedAt: null };
    if (assets.length === (await tx.occurrence.count({ where })))
      throw invalid('assetIds', 'Leave at least one asset in this issue');

    const moved = { writerIds: (await authorsIn(tx, [issue.id])).get(issue.id) ?? [] };
    const part = await duplicateIssue(change, issue, { name, withAllEvidence: false, moved });
    await tx.$executeRaw`
      UPDATE occurrence SET issue_id = ${part.id}
      WHERE id = ANY(${assets.map(({ id }) => id)}::bigint[])`;
    await tx.issue.update({ where: { id: issue.id }, data: touch(issue) });
    const listed = listOf(assets);
    await recordRevisions(change, issue.id, [{ field: 'split', before: listed, after: '' }]);
    await recordRevisions(change, part.id, [{ field: 'split', before: '', after: listed }]);
    const details = { to: part.name, count: assets.length };
    record({ entityType: 'ISSUE', action: 'SPLIT', label: issue.name, entity: node, details });
    await tellFollowers('SPLIT', [issue.id, part.id]);
    return tx.issue.findUniqueOrThrow({ where: { id: part.id } });
  });
}
