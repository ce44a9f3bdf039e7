import type { SourceLog } from '../../../../engines/office/data/source.ts';
import { authorize, type ProjectScope } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { maskPasswords } from '../../../domain/log-commands.ts';
import { zonedTimeOf } from '../../../domain/zoned-times.ts';
import type { LogEntry } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import {
  FIRST_WALK_PAGE,
  type Page,
  type PageRequest,
  walkPages,
} from '../../../platform/paging.ts';
import { type Cell, spreadsheetOf } from '../../findings/issues/service.ts';
import { recordAudit } from '../../instance/audit/service.ts';
import { maskText, type SecretFinder, secretsOf } from '../outside/service.ts';
import { marksOf } from './marks.ts';
import { answer, questionOf } from './read.ts';
import { maskTargets } from './shown-text.ts';

type Texts = Pick<LogEntry, 'tester' | 'targets'> & Record<'tool' | 'command' | 'remark', string>;

/** What may leave of an entry's texts. */
export function outsideTextsOf(secrets: SecretFinder, entry: Pick<LogEntry, keyof Texts>): Texts {
  const captured = (text: string | null): string => maskText(secrets, text ?? '', 'captured');
  return {
    tester: maskText(secrets, entry.tester),
    targets: maskTargets(secrets, entry.targets),
    tool: maskText(secrets, entry.tool ?? ''),
    command: captured(entry.command),
    remark: captured(maskPasswords(entry.remark ?? '')),
  };
}

const HEADER = [
  'Start',
  'End',
  'Tester',
  'Source',
  'Targets',
  'Tool',
  'Command',
  'Remark',
  'Marks',
];
const SCOPE_MARKS = { in: '', out: 'Out of scope', excluded: 'Excluded from the scope' };
const TIME_MARKS = { STATED: '', ASSUMED_ZONE: 'Time zone assumed', RECORDED: 'Time of recording' };

/** The entries that a filter finds, oldest first, with their times in its zone. */
export async function exportLog(
  ctx: Context,
  projectId: string,
  filter: unknown,
): Promise<AsyncIterable<Uint8Array>> {
  const scope = await authorize(ctx, 'read', projectId);
  const question = await questionOf(ctx.db, scope, filter);
  const list = (request: PageRequest): Promise<Page<LogEntry>> =>
    answer(ctx.db, question, 'asc', request);
  const first = await list(FIRST_WALK_PAGE);
  const secrets = await secretsOf(ctx, ctx.db, scope.projectId);
  await recordAudit(ctx.pool, ctx, {
    action: 'EXPORTED',
    label: 'The testing log',
    projectId: scope.projectId,
  });

  async function rowOf(entry: LogEntry): Promise<Cell[]> {
    const { scopeStatus, isOutsideWindows } = await marksOf(ctx, entry);
    const { tester, targets, tool, command, remark } = outsideTextsOf(secrets, entry);
    const marks = [
      SCOPE_MARKS[scopeStatus],
      isOutsideWindows && 'Outside the testing windows',
      TIME_MARKS[entry.timeBasis],
    ];
    return [
      ...[entry.startsAt, entry.endsAt].map((time) =>
        zonedTimeOf(time.getTime(), question.timeZone),
      ),
      ...[tester, entry.source ?? '', targets.join('\n'), tool, command, remark],
      marks.filter(Boolean).join(', '),
    ];
  }
  async function* pages(): AsyncGenerator<Cell[][]> {
    for await (const entries of walkPages(first, list)) yield await Promise.all(entries.map(rowOf));
  }
  return spreadsheetOf('csv', 'Testing log', HEADER, pages());
}

/** More would fill hundreds of pages. The appendix then says how many there are. */
const MAX_PRINTED_ENTRIES = 2000;
const MAX_PRINTED_TARGETS = 30;

export async function appendixEntriesIn(
  ctx: Context,
  tx: Transaction,
  { projectId }: ProjectScope,
): Promise<SourceLog> {
  const page = await answer(tx, { projectId }, 'asc', { size: MAX_PRINTED_ENTRIES });
  const secrets = await secretsOf(ctx, tx, projectId);
  const entries = page.items.map((entry) => {
    const { targets, ...texts } = outsideTextsOf(secrets, entry);
    return {
      ...{ startsAt: entry.startsAt, endsAt: entry.endsAt, address: entry.source, ...texts },
      isRecordedTime: entry.timeBasis === 'RECORDED',
      target: targets.slice(0, MAX_PRINTED_TARGETS).map((text) => text.replace(/^resource:/, '')),
      targetCount: targets.length,
    };
  });
  return { entries, total: page.hasMore ? await page.count() : entries.length };
}
