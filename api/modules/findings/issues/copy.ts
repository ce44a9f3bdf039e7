import { z } from 'zod';
import { authorize } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { type NodeKey } from '../../../access/nodes.ts';
import { pickPlain, ratingOf } from '../../../domain/issue-values.ts';
import type { ResourceType } from '../../../domain/resources.ts';
import { type Change, changeProject } from '../../../events/record.ts';
import type { File, Issue, Node, Prisma } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { ConflictError } from '../../../platform/errors.ts';
import { requiredText, validate } from '../../../platform/validation.ts';
import { storeRequest } from '../../inventory/requests/service.ts';
import { ensureSites } from '../../inventory/sites/service.ts';
import { lockImages, storeFile, storeUpload } from '../../project/files/service.ts';
import { createNode } from '../../project/nodes/service.ts';
import { textsIn, type TextWrite, writeText } from '../../project/texts/service.ts';
import { type AffectedAsset, assetsIn } from './asset-changes.ts';
import { refuseOversized } from './batches.ts';
import { graphNodesOf } from './places.ts';
import { getIssue } from './read.ts';

/** Rewrites the texts in a value. Their keys say what they are, as in an issue's outside view. */
export type Disguise = <Value>(value: Value) => Value;

const AS_IT_IS: Disguise = (value) => value;

interface CopyOptions {
  disguise?: Disguise;
  name?: string | null;
  /** Otherwise only the images that the texts show are copied. */
  withAllEvidence: boolean;
  /** For a split, whose texts stay the work of those who wrote them. */
  moved?: TextWrite['moved'];
  /** For another project: its own copy of each blob, by the id of the original. */
  blobIds?: Map<string, string>;
}

const FILE_UUID = /(?<=\/api\/files\/)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** The files that its texts show, wherever in its project they lie, and if asked its others. */
async function filesToCopy(
  tx: Transaction,
  source: Issue,
  withAllEvidence: boolean,
): Promise<(File & { node: Node })[]> {
  const texts = (await textsIn(tx, [source.id])).map(({ markdown }) => markdown);
  const shown = JSON.stringify([texts, source.customFields]).match(FILE_UUID) ?? [];
  const own = withAllEvidence ? [{ parentId: source.id }] : [];
  return tx.file.findMany({
    where: { projectId: source.projectId, node: { OR: [{ uuid: { in: shown } }, ...own] } },
    include: { node: true },
    orderBy: { id: 'asc' },
  });
}

/** Gives a function that points a text at the copied files. */
async function copyFiles(
  change: Change,
  source: Issue,
  copyId: bigint,
  { withAllEvidence, blobIds, disguise = AS_IT_IS }: CopyOptions,
): Promise<(text: string) => string> {
  const { tx } = change;
  await lockImages(tx, source.projectId, 'SHARED');
  const files = await filesToCopy(tx, source, withAllEvidence);
  const uuids = new Map<string, string>();
  for (const { node: original, filename, caption, ...file } of files) {
    const blobId = blobIds ? blobIds.get(file.blobId) : file.blobId;
    if (!blobId)
      throw new ConflictError(`The files of ${source.name} have just changed. Try again.`);
    const isAttached = original.parentId === source.id ? file.isAttached : false;
    const copiedFrom = [...file.copiedFrom, original.uuid];
    const copy = { blobId, ...disguise({ filename, caption }), isAttached, copiedFrom };
    uuids.set(original.uuid, (await storeFile(change, copyId, copy)).uuid);
  }
  return (text) => text.replace(FILE_UUID, (uuid) => uuids.get(uuid) ?? uuid);
}

async function copyRequests(
  change: Change,
  source: Issue,
  copyId: bigint,
  disguise: Disguise,
): Promise<void> {
  const where = { node: { parentId: source.id } };
  for (const request of await change.tx.request.findMany({ where, orderBy: { id: 'asc' } }))
    await storeRequest(change, copyId, disguise(request));
}

/** A draft with the same content, as it is stored: another schema must not refuse or drop any. */
export async function duplicateIssue(
  change: Change,
  source: Issue,
  options: CopyOptions,
): Promise<Issue> {
  const { tx, scope, record } = change;
  const { name } = validate(z.object({ name: requiredText(1000).nullish() }), options);
  const node = await createNode(tx, scope, 'ISSUE');
  const relink = await copyFiles(change, source, node.id, options);
  const { disguise = AS_IT_IS } = options;
  const { values } = disguise({ values: source.customFields });
  const copy = await tx.issue.create({
    data: {
      ...disguise({ ...ratingOf(source), ...pickPlain(source), name: name ?? source.name }),
      id: node.id,
      projectId: scope.projectId,
      source: source.source,
      customFields: JSON.parse(relink(JSON.stringify(values))) as Prisma.InputJsonObject,
      // Which fields a person has set tells a merge whose rating stands.
      fieldVersions: Object.fromEntries(
        Object.keys(source.fieldVersions as object).map((key) => [key, 1]),
      ),
      touchedAt: node.createdAt,
    },
  });
  for (const { field, markdown } of await textsIn(tx, [source.id]))
    await writeText(change, copy.id, {
      field,
      markdown: relink(disguise(markdown)),
      moved: options.moved,
    });
  if (options.withAllEvidence) await copyRequests(change, source, copy.id, disguise);
  record({ entityType: 'ISSUE', action: 'CREATED', label: copy.name, entity: node });
  return copy;
}

/** The other project gets the sites and the resources too. */
async function nodesElsewhere(
  change: Change,
  source: Issue,
  assets: AffectedAsset[],
): Promise<(bigint | null)[]> {
  await ensureSites(
    change,
    assets.flatMap(({ site }) => site ?? []),
  );
  const name = { in: assets.flatMap(({ resource }) => resource ?? []) };
  const resources = await change.tx.resource.findMany({
    where: { projectId: source.projectId, name },
  });
  const typeOf = new Map<string | null, ResourceType>(resources.map((row) => [row.name, row.type]));
  return graphNodesOf(
    change,
    assets.map((asset) => ({ ...asset, resourceType: typeOf.get(asset.resource) })),
  );
}

async function copyAssets(
  change: Change,
  source: Issue,
  copy: Issue,
  disguise: Disguise,
): Promise<void> {
  const { tx } = change;
  const assets = await assetsIn(change, source.id);
  const isLocal = source.projectId === copy.projectId;
  const nodeIds = isLocal
    ? assets.map(({ nodeId }) => nodeId)
    : await nodesElsewhere(change, source, assets);
  const { assets: written } = disguise({
    assets: await tx.$queryRaw<Record<'path' | 'remark' | 'evidence', string | null>[]>`
      SELECT path, remark, evidence
      FROM unnest(${assets.map(({ id }) => id)}::bigint[]) WITH ORDINALITY given (id, place)
      JOIN occurrence USING (id) ORDER BY place`,
  });
  await tx.$executeRaw`
    INSERT INTO occurrence (project_id, issue_id, node_id, address, site, resource, hostname, port,
                            protocol, path, remark, evidence)
    SELECT ${copy.projectId}::uuid, ${copy.id}, placed.node_id, address,
           (SELECT name FROM site
            WHERE project_id = ${copy.projectId}::uuid AND lower(name) = lower(occurrence.site) AND NOT is_default),
           resource, hostname, port, protocol, placed.path, placed.remark, placed.evidence
    FROM unnest(${assets.map(({ id }) => id)}::bigint[], ${nodeIds}::bigint[],
                ${written.map(({ path }) => path)}::text[], ${written.map(({ remark }) => remark)}::text[],
                ${written.map(({ evidence }) => evidence)}::text[]) placed (id, node_id, path, remark, evidence)
    JOIN occurrence USING (id)
    ORDER BY id`;
}

interface Copying {
  withAssets: boolean;
  /** For what comes from the project with this id. */
  disguiseFor(projectId: string): Promise<Disguise>;
}

/** Copies the fields, texts, files and requests. People, status, notes and chat stay behind. */
export async function copyIssues(
  ctx: Context,
  keys: NodeKey[],
  toProjectId: string,
  copying: Copying,
): Promise<Issue[]> {
  const scope = await authorize(ctx, 'edit', toProjectId);
  refuseOversized('issueIds', keys);
  const sources: Issue[] = [];
  for (const key of new Set(keys)) sources.push(await getIssue(ctx, { key }));

  // Blobs are never shared between projects.
  const blobIds = new Map<string, string>();
  const files = await Promise.all(sources.map((source) => filesToCopy(ctx.db, source, true)));
  const where = { id: { in: files.flat().map(({ blobId }) => blobId) } };
  for (const blob of await ctx.db.blob.findMany({ where })) {
    const isLocal = blob.projectId === scope.projectId;
    const own = isLocal ? blob : await storeUpload(ctx, scope.projectId, ctx.blobs.read(blob));
    blobIds.set(blob.id, own.id);
  }
  const disguises = new Map<string, Disguise>();
  for (const projectId of new Set(sources.map((source) => source.projectId)))
    if (projectId !== scope.projectId)
      disguises.set(projectId, await copying.disguiseFor(projectId));

  return changeProject(ctx, scope, async (change) => {
    const copies: Issue[] = [];
    for (const source of sources) {
      const disguise = disguises.get(source.projectId) ?? AS_IT_IS;
      const options = { withAllEvidence: true, blobIds, disguise };
      const copy = await duplicateIssue(change, source, options);
      if (copying.withAssets) await copyAssets(change, source, copy, disguise);
      copies.push(copy);
    }
    return copies;
  });
}
