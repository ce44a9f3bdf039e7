import { authorize } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { ACCESS_TOPIC } from '../../../events/topics.ts';
import type { Project } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import type { Platform } from '../../../platform/platform.ts';
import { signal } from '../../../platform/signals.ts';
import { ensureWorkflow } from '../../../platform/workflows.ts';
import { recordAudit } from '../../instance/audit/service.ts';
import { deleteSomeNodes } from '../nodes/service.ts';
import { discardAttachments } from './attachments.ts';
import { projectFollowers } from './followers.ts';
import { projectOf } from './read.ts';

const DELETED = { deletedAt: { not: null } };

/** The project is gone for everyone at once. Its content, which may take minutes, is erased by a workflow. */
export async function deleteProject(ctx: Context, projectId: string): Promise<Project> {
  const scope = await authorize(ctx, 'delete', projectId);
  const project = await projectOf(ctx, scope);
  await ctx.db.$transaction((tx) => markDeleted(tx, ctx, project));
  await tryToDispatchErasure(ctx, project.id);
  return project;
}

/** The caller has made sure that it may go. Follow the commit with `tryToDispatchErasure`. */
export async function markDeleted(
  tx: Transaction,
  by: Pick<Context, 'actor' | 'http'>,
  { id, name: label }: Pick<Project, 'id' | 'name'>,
  action: 'PROJECT_DELETED' | 'PROJECT_ERASED' = 'PROJECT_DELETED',
): Promise<void> {
  const root = await tx.group.findFirstOrThrow({ where: { parentId: null } });
  await tx.$executeRaw`SELECT FROM project WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  await recordAudit(tx, by, { action, label, projectId: id });
  for (const follower of await projectFollowers()) await follower.deleting?.(tx, id);
  await tx.projectMember.deleteMany({ where: { projectId: id } });
  const now = new Date();
  await signal(tx, ACCESS_TOPIC);
  await tx.project.update({
    where: { id, deletedAt: null },
    // Its name is free again, and its group can be deleted.
    data: { deletedAt: now, archivedAt: now, name: id, groupId: root.id },
  });
}

export function tryToDispatchErasure(platform: Platform, id: string): Promise<void> {
  return dispatchErasure(platform, id).catch((error: unknown) => {
    platform.log.warn({ err: error, projectId: id }, 'A deleted project is waiting for Temporal');
  });
}

function dispatchErasure(platform: Platform, id: string): Promise<void> {
  return ensureWorkflow(platform, 'eraseProjectWorkflow', `erase-${id}`, id);
}

export async function dispatchErasures(platform: Platform): Promise<void> {
  for (const { id } of await platform.db.project.findMany({ where: DELETED }))
    await dispatchErasure(platform, id);
}

/** Goes on where an earlier attempt stopped. */
export async function eraseProject(platform: Platform, id: string): Promise<void> {
  const { db, blobs } = platform;
  if ((await db.project.count({ where: { id, ...DELETED } })) === 0) return;
  await discardAttachments(platform, id);
  await blobs.deleteProjectBytes(id);
  while ((await deleteSomeNodes(db, id)) > 0);
  await db.project.deleteMany({ where: { id } });
  // An upload or a build may have been under way.
  await blobs.deleteProjectBytes(id);
  for (const follower of await projectFollowers()) await follower.erased?.(platform, id);
}
