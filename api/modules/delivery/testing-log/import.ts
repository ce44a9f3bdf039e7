import { z } from 'zod';
import { authorize, type ProjectScope } from '../../../access/authorize.ts';
import { type Context, requireCaller } from '../../../access/context.ts';
import { DATE_ORDERS } from '../../../domain/log-times.ts';
import { changeMany } from '../../../events/record.ts';
import { Prisma } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { validate } from '../../../platform/validation.ts';
import { type SecretFinder, secretsOf } from '../outside/service.ts';
import { readLogCsv } from './csv.ts';
import { outsideTextsOf } from './export.ts';
import { type EntryValues, zoneField } from './fields.ts';
import { insertEntries, labelOf } from './write.ts';

export const MAX_LOG_FILE_BYTES = 5 * 1024 * 1024;

const importOptions = z.object({
  timeZone: zoneField,
  dateOrder: z.enum(DATE_ORDERS, `Expected ${DATE_ORDERS.join(' or ')}`).nullish(),
  preview: z.boolean().nullish(),
});

export interface LogImport {
  /** In a preview, those that would be. */
  added: EntryValues[];
  /** Rows that the log, or the file above them, holds already. */
  repeatedCount: number;
  unusedColumns: string[];
  timeZone: string;
}

/** To the second, which is all that an export keeps. */
function identityOf({
  startsAt,
  endsAt,
  tester,
  source,
  targets,
  command,
  remark,
  tool,
}: EntryValues): string {
  const seconds = [startsAt, endsAt].map((time) => Math.floor(time.getTime() / 1000));
  return JSON.stringify([
    seconds,
    tester,
    source,
    targets,
    tool ?? '',
    command ?? '',
    remark ?? '',
  ]);
}

async function newAmong(
  db: Transaction,
  { projectId }: ProjectScope,
  entries: EntryValues[],
  secrets: SecretFinder,
): Promise<EntryValues[]> {
  const starts = [...new Set(entries.map(({ startsAt }) => startsAt.toISOString()))];
  const stored = await db.$queryRaw<EntryValues[]>(Prisma.sql`
    SELECT starts_at AS "startsAt", ends_at AS "endsAt", tester, host(source) AS source, targets, tool, command, remark
    FROM log_entry
    WHERE project_id = ${projectId}::uuid
      AND date_trunc('second', starts_at) IN (SELECT date_trunc('second', unnest(${starts}::timestamptz[])))`);
  const exported = stored.map((entry) => ({ ...entry, ...outsideTextsOf(secrets, entry) }));
  const known = new Set([...stored, ...exported].map(identityOf));
  return entries.filter((entry) => !known.has(identityOf(entry)) && known.add(identityOf(entry)));
}

/** Adds all the rows of a CSV file, or none. The same file again adds nothing. */
export async function importLog(
  ctx: Context,
  projectId: string,
  options: unknown,
  readText: () => Promise<string>,
): Promise<LogImport> {
  const scope = await authorize(ctx, 'edit', projectId);
  const { preview, ...reading } = validate(importOptions, options);
  const { entries, unusedColumns } = await readLogCsv(await readText(), {
    ...reading,
    author: requireCaller(ctx).name,
  });
  const secrets = await secretsOf(ctx, ctx.db, scope.projectId);
  const added = preview
    ? await newAmong(ctx.db, scope, entries, secrets)
    : await changeMany(ctx, scope, async (change) => {
        const fresh = await newAmong(change.tx, scope, entries, secrets);
        if (!fresh[0]) return fresh;
        await insertEntries(change, fresh);
        change.record({
          entityType: 'LOG_ENTRY',
          action: 'CREATED',
          label: labelOf(fresh[0]),
          details: { count: fresh.length },
        });
        return fresh;
      });
  return {
    added,
    repeatedCount: entries.length - added.length,
    unusedColumns,
    timeZone: reading.timeZone,
  };
}
