import type { Context } from '../../../access/context.ts';
import { type ErasurePart, PART_WORDS } from '../../../domain/retention.ts';
import type { NewEvent } from '../../../events/record.ts';
import type { Transaction } from '../../../platform/database.ts';
import type { Platform } from '../../../platform/platform.ts';
import { ensureWorkflow } from '../../../platform/workflows.ts';
import { eraseCredentials } from '../../inventory/credentials/service.ts';
import { eraseScans, HOLDS_SCAN } from '../../inventory/imports/service.ts';
import { markDeleted, tryToDispatchErasure } from '../../project/projects/service.ts';
import type { Facts } from './certificates.ts';
import type { Standing } from './standing.ts';

const END_OF_TIME = new Date('9999-01-01');

interface Order {
  part: ErasurePart;
  by: Pick<Context, 'actor' | 'http'>;
  /** Credentials and scans from after then stay. Nobody was warned of those. */
  storedBy?: Date;
  grounds: Pick<Facts, 'Reason' | 'Warned'>;
}

async function countContent(tx: Transaction, projectId: string): Promise<Facts> {
  const where = { projectId };
  const scans = await tx.task.groupBy({ by: 'blobId', where: { projectId, ...HOLDS_SCAN } });
  const sent = { projectId, arrivedAt: { not: null } };
  const inPortal = await tx.issueCopy.count({ where: { projectId, holder: 'PORTAL' } });
  return {
    Issues: await tx.issue.count({ where }),
    Hosts: await tx.ip.count({ where }),
    Credentials: await tx.credential.count({ where }),
    'Raw scans': scans.length,
    Files: (await tx.file.count({ where })) + (await tx.projectAttachment.count({ where })),
    'Portal copies': inPortal + (await tx.publishedReport.count({ where })),
    'Sent out': await tx.issueCopy.count({
      where: { ...sent, OR: [{ holder: null }, { holder: { not: 'PORTAL' } }] },
    }),
  };
}

async function removePart(
  tx: Transaction,
  project: Standing['project'],
  { part, by, storedBy = END_OF_TIME }: Order,
): Promise<Facts> {
  if (part === 'SCANS') return { 'Raw scans': await eraseScans(tx, project.id, storedBy, 'all') };
  if (part === 'CREDENTIALS') {
    return {
      Credentials: await eraseCredentials(tx, project.id, storedBy),
      'Raw scans': await eraseScans(tx, project.id, storedBy, 'with credentials'),
    };
  }
  const content = await countContent(tx, project.id);
  await markDeleted(tx, by, project, 'PROJECT_ERASED');
  return content;
}

/**
 * Takes a part out of everyone's reach, under `lockMany` and `lockStanding`, and gives the events to
 * record. Follow the commit with `carryOn`: the worker does the rest.
 */
export async function beginErasure(
  tx: Transaction,
  { project }: Standing,
  order: Order,
): Promise<NewEvent[]> {
  const { id: projectId, clientId, createdAt: projectCreatedAt } = project;
  const { part, grounds } = order;
  const client = clientId ? await tx.client.findUnique({ where: { id: clientId } }) : null;
  const counts = await removePart(tx, project, order);
  await tx.erasureNotice.deleteMany({ where: { projectId, ...(part !== 'PROJECT' && { part }) } });
  if (part !== 'PROJECT' && !counts.Credentials && !counts['Raw scans']) return [];

  const facts = { Project: project.name, Client: client?.name, ...grounds, ...counts };
  await tx.erasure.create({ data: { projectId, projectCreatedAt, part, facts } });
  const entityType = part === 'CREDENTIALS' ? 'CREDENTIAL' : 'RETENTION';
  return part === 'PROJECT' ? [] : [{ entityType, action: 'ERASED', label: PART_WORDS[part] }];
}

/** The rows are the truth: Temporal may have been away, or an erasure had to wait for a backup. */
export async function dispatchUnfinished(platform: Platform, projectId?: string): Promise<void> {
  for (const { id } of await platform.db.erasure.findMany({ where: { projectId } }))
    await ensureWorkflow(platform, 'finishErasureWorkflow', `finish-erasure-${id}`, id);
}

export async function carryOn(platform: Platform, projectId: string): Promise<void> {
  // It does nothing to a project that is not deleted.
  await tryToDispatchErasure(platform, projectId);
  await dispatchUnfinished(platform, projectId).catch((error: unknown) => {
    platform.log.warn({ err: error, projectId }, 'An erasure is waiting for Temporal');
  });
}
