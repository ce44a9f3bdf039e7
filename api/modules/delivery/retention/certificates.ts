import { type Context, requireAdmin } from '../../../access/context.ts';
import { CERTIFICATE_FACTS, type ErasurePart, plainDateOf } from '../../../domain/retention.ts';
import type { AuditEntry, Erasure } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { found } from '../../../platform/errors.ts';
import type { Page, PageRequest } from '../../../platform/paging.ts';
import { isRowId } from '../../../platform/validation.ts';
import { findAuditEntry, listAuditEntries, recordAudit } from '../../instance/audit/service.ts';

export type Facts = { [Name in keyof typeof CERTIFICATE_FACTS]?: string | number };

const EXTENTS: Record<ErasurePart, string> = {
  PROJECT: 'The whole project',
  CREDENTIALS: 'Its credentials, and the raw scans that held any',
  SCANS: 'Its raw scans',
};

const LIMITS = `This covers the database, the file store and the automatic backups of this
Redoubt instance. It does not cover downloads, backups made by hand, or copies
in other projects and other systems.`;

const QUOTED = `A value that a text or an image of the project still holds is kept encrypted,
only to mask it wherever that text leaves the team. It goes with the project.`;

function timeOf(date: Date): string {
  return `${plainDateOf(date)} ${date.toISOString().slice(11, 19)} UTC`;
}

export function certify(tx: Transaction, erasure: Erasure, last: Facts): Promise<void> {
  const { id, projectId, part, createdAt } = erasure;
  const { Project: name, ...counted } = erasure.facts as Facts;
  const details: Facts = {
    ...{ ...counted, ...last, Certificate: id, Erased: EXTENTS[part] },
    ...{ Begun: timeOf(createdAt), Completed: timeOf(new Date()) },
  };
  const entry = { action: 'ERASED', label: String(name), projectId, details } as const;
  return recordAudit(tx, { actor: null }, entry);
}

/** Null for any other entry of the audit log. */
export function certificatePathOf({ id, action }: AuditEntry): string | null {
  return action === 'ERASED' ? `/api/retention/certificates/${id}` : null;
}

export function listCertificates(ctx: Context, request: PageRequest): Promise<Page<AuditEntry>> {
  return listAuditEntries(ctx, { actions: ['ERASED'] }, request);
}

/** As a document to hand to the client. */
export async function getCertificate(
  ctx: Context,
  entryId: string,
): Promise<{ filename: string; text: string }> {
  requireAdmin(ctx);
  const entry = isRowId(entryId) ? await findAuditEntry(ctx, BigInt(entryId)) : null;
  const { label, details } = found(entry?.action === 'ERASED' ? entry : null, 'Certificate');
  const facts: Facts = { ...(details as Facts), Project: label };
  const width = Math.max(...Object.values(CERTIFICATE_FACTS).map(({ length }) => length)) + 2;
  const lines = Object.entries(CERTIFICATE_FACTS).flatMap(([name, words]) => {
    const value = facts[name as keyof Facts];
    // A name cannot add a line of its own.
    return value === undefined ? [] : words.padEnd(width) + String(value).replace(/\s+/g, ' ');
  });
  const parts = ['CERTIFICATE OF ERASURE', lines.join('\n'), LIMITS];
  if (facts['Still quoted']) parts.push(QUOTED);
  return { filename: `erasure-${facts.Certificate}.txt`, text: `${parts.join('\n\n')}\n` };
}
