import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import { DATE_ORDERS } from '../../../domain/log-times.ts';
import { zonedTimeOf } from '../../../domain/zoned-times.ts';
import {
  addLogEntry,
  deleteLogEntry,
  exportLog,
  importLog,
  listLogEntries,
  marksOf,
  MAX_LOG_FILE_BYTES,
  shownTargetsOf,
  shownTextOf,
  updateLogEntry,
} from '../../../modules/delivery/testing-log/service.ts';
import { fileResponse, uncountedArrayResponse } from '../../responses.ts';
import { defineRoute } from '../../route.ts';
import {
  flagShape,
  offsetLimitQuery,
  pageRequestOf,
  timestamp,
  timestampShape,
} from '../../shapes.ts';
import { readTextUpload } from '../../text-upload.ts';

const LOG = '/project/{projectId}/testing-log';
const SAMPLE_SIZE = 5;

type Saved = Awaited<ReturnType<typeof addLogEntry>>;

const timeZone = z
  .string()
  .nullish()
  .describe('For times that name no zone, such as Europe/Oslo. UTC by default');

const filterQuery = z.object({
  target: z.string().optional().describe('An address, a range, a name or a resource'),
  source: z.string().optional().describe('The address that it came from'),
  from: z.string().optional().describe('It ends at this time or later'),
  to: z.string().optional().describe('It starts at this time or earlier'),
  timeZone,
});

const entryBody = z.object({
  startsAt: z
    .string()
    .nullish()
    .describe('Such as 2026-01-31 14:05, with or without an offset. Now by default'),
  endsAt: z.string().nullish().describe('Its start by default'),
  timeZone,
  tester: z.string().nullish().describe('Your name by default'),
  source: z.string().nullish(),
  targets: z.array(z.string()).nullish(),
  tool: z.string().nullish(),
  command: z.string().nullish(),
  remark: z.string().nullish(),
});

const valuesShape = z.object({
  startsAt: timestampShape,
  endsAt: timestampShape,
  timeZone: z.string().describe('Of the request, or else the one in which the entry was read'),
  localStartsAt: z.string().describe('In that zone, with its offset'),
  localEndsAt: z.string(),
  tester: z.string(),
  source: z.string().nullable(),
  targets: z.array(z.string()),
  tool: z.string().nullable(),
});

const entryShape = valuesShape
  .extend({
    id: z.uuid(),
    command: z.string().nullable(),
    remark: z.string().nullable(),
    timeBasis: z.enum(['STATED', 'ASSUMED_ZONE', 'RECORDED']),
    isImported: z.boolean(),
    scopeStatus: z.enum(['in', 'out', 'excluded']),
    strayTargets: z.array(z.string()).describe('Those that are not wholly in scope'),
    isOutsideWindows: z.boolean(),
    version: z.int(),
  })
  .meta({ id: 'LogEntry' });

const savedShape = entryShape.extend({
  notices: z
    .array(z.string())
    .describe('How times without a zone were read, and whether a password was masked'),
});

function presentValues(
  entry: Pick<Saved['entry'], keyof z.infer<typeof valuesShape> & keyof Saved['entry']>,
  zone: string = entry.timeZone,
): z.infer<typeof valuesShape> {
  const { startsAt, endsAt, tester, source, targets, tool } = entry;
  return {
    ...{ startsAt: timestamp(startsAt), endsAt: timestamp(endsAt), timeZone: zone },
    localStartsAt: zonedTimeOf(startsAt.getTime(), zone),
    localEndsAt: zonedTimeOf(endsAt.getTime(), zone),
    ...{ tester, source, targets, tool },
  };
}

async function present(
  ctx: Context,
  entry: Saved['entry'],
  zone?: string,
): Promise<z.infer<typeof entryShape>> {
  const marks = await marksOf(ctx, entry);
  const [targets, strayTargets, tester, tool, command, remark] = await Promise.all([
    shownTargetsOf(ctx, entry, entry.targets),
    shownTargetsOf(ctx, entry, marks.strayTargets),
    shownTextOf(ctx, entry, entry.tester),
    shownTextOf(ctx, entry, entry.tool),
    shownTextOf(ctx, entry, entry.command),
    shownTextOf(ctx, entry, entry.remark),
  ]);
  const { id, timeBasis, fingerprint, version } = entry;
  return {
    id,
    ...presentValues({ ...entry, targets, tester, tool }, zone),
    command,
    remark,
    timeBasis,
    isImported: fingerprint !== null,
    ...marks,
    strayTargets,
    version,
  };
}

async function presentSaved(
  ctx: Context,
  { entry, notices }: Saved,
): Promise<z.infer<typeof savedShape>> {
  return { ...(await present(ctx, entry)), notices };
}

export const routes = [
  defineRoute({
    method: 'GET',
    path: LOG,
    summary: 'The entries of the testing log that match all that is given, oldest first',
    query: filterQuery.extend(offsetLimitQuery.shape),
    response: z.array(entryShape),
    handle: (ctx, { params, query }) =>
      uncountedArrayResponse({
        request: pageRequestOf(query),
        list: (request) => listLogEntries(ctx, params.projectId, query, 'asc', request),
        present: (entry) => present(ctx, entry, query.timeZone?.trim() ?? 'UTC'),
      }),
  }),
  defineRoute({
    method: 'GET',
    path: `${LOG}/export`,
    summary: 'The same entries as CSV, with secrets masked',
    query: filterQuery,
    response: 'file',
    handle: async (ctx, { params, query }) =>
      fileResponse(
        await exportLog(ctx, params.projectId, query),
        'testing-log.csv',
        'text/csv; charset=utf-8',
      ),
  }),
  defineRoute({
    method: 'POST',
    path: LOG,
    summary: 'Add an entry to the testing log',
    body: entryBody,
    response: savedShape,
    handle: async (ctx, { params, body }) =>
      presentSaved(ctx, await addLogEntry(ctx, params.projectId, body)),
  }),
  defineRoute({
    method: 'POST',
    path: `${LOG}/import`,
    summary: 'Add all the rows of a CSV file, or none. Rows that the log has are passed over.',
    query: z.object({
      timeZone,
      dateOrder: z
        .enum(DATE_ORDERS)
        .optional()
        .describe('For dates such as 01/02/2026, if no other date settles it'),
      preview: flagShape.optional().describe('Only say what would be added'),
    }),
    upload: { form: z.object({ file: z.file() }) },
    response: z.object({
      addedCount: z.int(),
      repeatedCount: z.int(),
      unusedColumns: z.array(z.string()),
      timeZone: z.string(),
      sample: z.array(valuesShape).describe('The first that are added, as they were read'),
    }),
    async handle(ctx, { params, query, request }) {
      const readText = async (): Promise<string> =>
        (await readTextUpload(request, MAX_LOG_FILE_BYTES)).text;
      const { added, ...outcome } = await importLog(ctx, params.projectId, query, readText);
      const sample = added.slice(0, SAMPLE_SIZE).map((entry) => presentValues(entry));
      return { addedCount: added.length, ...outcome, sample };
    },
  }),
  defineRoute({
    method: 'PATCH',
    path: `${LOG}/{entryId}`,
    summary: 'Change the fields of a log entry that are sent',
    body: entryBody.extend({ baseVersion: z.int().nullish() }),
    response: savedShape,
    handle: async (ctx, { params: { projectId, entryId: id }, body }) =>
      presentSaved(ctx, await updateLogEntry(ctx, { projectId, id }, body)),
  }),
  defineRoute({
    method: 'DELETE',
    path: `${LOG}/{entryId}`,
    summary: 'Delete a log entry',
    response: 'empty',
    async handle(ctx, { params: { projectId, entryId: id } }) {
      await deleteLogEntry(ctx, { projectId, id });
    },
  }),
];
