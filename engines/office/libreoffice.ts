import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { getPriority } from 'node:os';
import { delimiter, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { runIfKilled } from '../../api/platform/afterlife.ts';
import { lowerPriority } from '../../api/platform/priority.ts';
import { ReportError } from './errors.ts';

const USUAL_FOLDERS = ['/Applications/LibreOffice.app/Contents/MacOS', '/opt/libreoffice/program'];

/** Tags for screen readers, an outline, and destinations at which a viewer can open a finding. */
const PDF_OPTIONS = JSON.stringify(
  Object.fromEntries(
    ['UseTaggedPDF', 'ExportBookmarks', 'ExportBookmarksToPDFDestination'].map((name) => [
      name,
      { type: 'boolean', value: 'true' },
    ]),
  ),
);
/** LibreOffice passes over the files of a much longer list. */
const FILES_AT_ONCE = 100;

/**
 * LibreOffice maps and unmaps a gigabyte of scratch memory for even a short file. Keeping it in the
 * heap saves up to half of its time. Only glibc reads this.
 */
const GLIBC_TUNABLES =
  'glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=268435456:glibc.malloc.hugetlb=1';

const MISSING =
  'PDF reports need LibreOffice on the server. Install it with “apt install libreoffice-writer ' +
  'libreoffice-impress” or “brew install --cask libreoffice”, or set REDOUBT_LIBREOFFICE to its ' +
  'soffice program. The other formats work without it.';

export interface Conversion {
  from: string;
  to: string;
  /** Where the files lie unencrypted meanwhile. It is emptied before and removed after. */
  folder: string;
  signal: AbortSignal;
}

export function findLibreOffice(): string {
  const { REDOUBT_LIBREOFFICE: configured, PATH = '' } = process.env;
  const folders = [...PATH.split(delimiter).filter(Boolean), ...USUAL_FOLDERS];
  const candidates = configured ? [configured] : folders.map((folder) => join(folder, 'soffice'));
  const program = candidates.find((candidate) => existsSync(candidate));
  if (!program) throw new ReportError(MISSING);
  return program;
}

/** Opens a file in LibreOffice, and gives it back as saved in the format `to`. */
export async function* convert(
  file: AsyncIterable<Uint8Array>,
  conversion: Conversion,
): AsyncGenerator<Uint8Array> {
  for await (const saved of convertEach([file], conversion)) yield* saved;
}

/** LibreOffice takes longer to start than to convert a short file, so it gets many at once. */
export async function* convertEach(
  files: AsyncIterable<Uint8Array>[],
  conversion: Conversion,
): AsyncGenerator<AsyncIterable<Uint8Array>> {
  const { from, to, folder } = conversion;
  const program = findLibreOffice();
  const clear = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await clear();
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    for (let first = 0; first < files.length; first += FILES_AT_ONCE) {
      const batch = files.slice(first, first + FILES_AT_ONCE).map((file, index) => ({
        file,
        input: join(folder, `report${first + index}.${from}`),
        output: join(folder, 'saved', `report${first + index}.${to}`),
      }));
      for (const { file, input } of batch) await pipeline(file, createWriteStream(input));
      const errors = await run(
        program,
        batch.map(({ input }) => input),
        conversion,
      );
      for (const { output } of batch) {
        if (!existsSync(output)) {
          throw new ReportError(
            `LibreOffice could not convert the report (${errors || 'it gave no reason'}). ` +
              'Check that its Writer and Impress components are installed.',
          );
        }
        yield createReadStream(output);
      }
    }
  } finally {
    await clear();
  }
}

/** Returns the end of the program's error output. */
async function run(
  program: string,
  inputs: string[],
  { from, to, folder, signal }: Conversion,
): Promise<string> {
  signal.throwIfAborted();
  // Runs that share a profile hand their work to each other and exit.
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
  const options = [
    '--headless',
    '--norestore',
    '--convert-to',
    to === 'pdf' ? `pdf:${from === 'docx' ? 'writer' : 'impress'}_pdf_Export:${PDF_OPTIONS}` : to,
    '--outdir',
    join(folder, 'saved'),
  ];
  // soffice is a script that starts the real program, so stopping it means stopping its group.
  // It waits for a line, so that it never runs without the shell below that ends it with this process.
  const gate = ['-c', 'read -r _ && exec "$@"', 'redoubt'];
  const child = spawn('/bin/sh', [...gate, program, profile, ...options, ...inputs], {
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
    // Its scratch copies of the report go with the folder, even after a kill.
    env: { GLIBC_TUNABLES, ...process.env, TMPDIR: folder },
  });
  const stop = (): void => {
    if (child.pid && child.exitCode === null && !child.signalCode)
      process.kill(-child.pid, 'SIGKILL');
  };
  let errors = '';
  child.stderr.on('data', (chunk: Buffer) => (errors = (errors + chunk.toString()).slice(-500)));
  signal.addEventListener('abort', stop);
  const dismiss = runIfKilled('kill -s KILL -- "-$1"; rm -rf "$2"', String(child.pid), folder);
  if (child.pid) lowerPriority(child.pid, getPriority());
  child.stdin.on('error', () => undefined).end('\n');
  try {
    await once(child, 'close');
  } catch (error) {
    throw new ReportError(`LibreOffice could not be started: ${(error as Error).message}`);
  } finally {
    signal.removeEventListener('abort', stop);
    dismiss();
  }
  signal.throwIfAborted();
  return errors.trim();
}
