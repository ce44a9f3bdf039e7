import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { splitLogTargets } from '../../domain/log-targets.ts';
import { ownTimeZone } from '../../domain/zoned-times.ts';
import type { RemoteFlags } from '../remote/options.ts';
import { printable } from '../remote/output.ts';
import { openProject } from '../remote/project.ts';
import { type Remote, RemoteError } from '../remote/remote.ts';

type Text = 'start' | 'end' | 'timezone' | 'source' | 'tool' | 'command' | 'remark' | 'tester';

export interface LogFlags extends RemoteFlags, Partial<Record<Text, string>> {
  target?: string[];
  csv?: string;
  dateOrder?: string;
  json?: boolean;
}

interface Times {
  localStartsAt: string;
  localEndsAt: string;
  timeZone: string;
}

interface Outcome {
  reply: object;
  lines: string[];
}

function periodOf({ localStartsAt: start, localEndsAt: end, timeZone }: Times): string {
  return `${start === end ? start : `${start} to ${end}`} (${timeZone})`;
}

/** The shell has taken the quotes off. */
function commandLineOf(words: string[]): string {
  const quoted = (word: string): string =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return words.length === 1 ? words.join() : words.map(quoted).join(' ');
}

function refuseByFlag(error: unknown): never {
  if (!(error instanceof RemoteError)) throw error;
  throw new RemoteError(error.message.replace(/\b(start|end)sAt(?=: )/g, '--$1'));
}

async function addEntry(
  remote: Remote,
  path: string,
  words: string[],
  flags: LogFlags,
): Promise<Outcome> {
  const { timezone: timeZone, tester, source, tool, remark } = flags;
  const [startsAt, endsAt] = [flags.start, flags.end].map((time) =>
    time === 'now' ? new Date().toISOString() : time,
  );
  const entry = {
    ...{ startsAt, endsAt, timeZone, tester, source, tool, remark },
    targets: flags.target?.flatMap(splitLogTargets),
    command: flags.command ?? commandLineOf(words),
  };
  const reply = await remote
    .post<Times & { notices: string[]; strayTargets: string[]; isOutsideWindows: boolean }>(
      path,
      JSON.stringify(entry),
    )
    .catch(refuseByFlag);
  const lines = [
    `Logged ${periodOf(reply)}`,
    ...reply.notices,
    ...reply.strayTargets.map((target) => `warning: ${target} is not in scope`),
    ...(reply.isOutsideWindows ? ['warning: this is outside the testing windows'] : []),
  ];
  return { reply, lines };
}

async function addRows(
  remote: Remote,
  path: string,
  file: string,
  flags: LogFlags,
): Promise<Outcome> {
  const query = new URLSearchParams({
    timeZone: flags.timezone ?? '',
    ...(flags.dateOrder && { dateOrder: flags.dateOrder.toUpperCase().replace('-', '_') }),
  });
  const reply = await remote.post<{
    addedCount: number;
    repeatedCount: number;
    unusedColumns: string[];
    sample: Times[];
  }>(
    `${path}/import?${query}`,
    file === '-' ? process.stdin : Readable.from([await readFile(file)]),
  );
  const lines = [
    `${reply.addedCount} added, ${reply.repeatedCount} in the log already`,
    ...reply.sample.slice(0, 1).map((first) => `The first is ${periodOf(first)}`),
    ...reply.unusedColumns.map((name) => `warning: the column "${name}" was not used`),
  ];
  return { reply, lines };
}

export async function addToLog(words: string[], given: LogFlags): Promise<void> {
  if (words.length > 0 && (given.command ?? given.csv) !== undefined)
    throw new RemoteError('A command after "--" goes with neither --command nor --csv.');
  const flags = { ...given, timezone: given.timezone ?? ownTimeZone() };
  const { remote, project } = await openProject(flags);
  const path = `/api/project/${project.uuid}/testing-log`;
  const { reply, lines } = flags.csv
    ? await addRows(remote, path, flags.csv, flags)
    : await addEntry(remote, path, words, flags);
  console.log(flags.json ? JSON.stringify(reply) : lines.map(printable).join('\n  '));
}
