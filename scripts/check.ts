import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printSchema } from '../api/cli/launcher/build-steps.js';
import { build } from '../api/cli/launcher/build.js';
import { describeError, LaunchError, say } from '../api/cli/launcher/messages.js';
import { projectRoot } from '../api/cli/launcher/paths.js';
import { tableViolations } from './lib/table-rules.ts';
import { runTool } from './lib/tools.ts';

const SOURCE_FOLDERS = ['api', 'engines', 'workflows', 'client', 'scripts'];

// `schema` comes before the checks that compile Relay's artifacts, which rewrites schema.graphql.
const checks: Record<string, () => Promise<void>> = {
  format: () => tool('prettier', '--check', '--log-level=warn', '.'),
  schema: checkSchemaFile,
  async compatibility(): Promise<void> {
    const { checkCompatibility } = await import('./baseline.ts');
    await checkCompatibility();
  },
  async migrations(): Promise<void> {
    const { main } = await import('./migration-check.ts');
    await main();
  },
  async types(): Promise<void> {
    await build(process.execPath, ['relay']);
    const statuses = await Promise.all(['.', 'client'].map((path) => runTool('tsc', ['-p', path])));
    if (statuses.some(Boolean)) throw new LaunchError('tsc found errors.');
  },
  async lint(): Promise<void> {
    await build(process.execPath, ['relay']);
    await tool('oxlint', '--deny-warnings', 'tests');
    // Tests have no types to lint by.
    await tool('oxlint', '--deny-warnings', '--type-aware', '--ignore-pattern=tests/');
  },
  async imports(): Promise<void> {
    const { importViolations } = await import('./lib/import-rules.ts');
    refuse(await importViolations(SOURCE_FOLDERS));
  },
  tables: () => Promise.resolve(refuse(tableViolations(projectRoot))),
  async unused(): Promise<void> {
    await build(process.execPath, ['relay']);
    await tool('knip', '--no-progress', '--treat-config-hints-as-errors');
  },
};

/** Runs every static check, or the named ones, and goes on after a failure. */
export async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(checks, name));
  if (unknown) {
    const choices = Object.keys(checks).join(', ');
    throw new LaunchError(`There is no check "${unknown}". Choose from ${choices}.`);
  }

  const failed: string[] = [];
  async function runInTurn(some: string[]): Promise<void> {
    for (const name of some.filter((one) => names.length === 0 || names.includes(one))) {
      say(`Checking ${name}`);
      await checks[name]?.().catch((error: unknown) => {
        say(describeError(error));
        failed.push(name);
      });
    }
  }
  // Formatting needs nothing built, and takes as long on one core as the builds do on the other.
  const others = Object.keys(checks).filter((name) => name !== 'format');
  await Promise.all([runInTurn(['format']), runInTurn(others)]);
  if (failed.length > 0) throw new LaunchError(`Failed checks: ${failed.join(', ')}`);
  say('All checks passed');
}

async function checkSchemaFile(): Promise<void> {
  await build(process.execPath, ['prisma']);
  const file = join(projectRoot, 'schema.graphql');
  if (!existsSync(file) || readFileSync(file, 'utf8') !== (await printSchema(process.execPath))) {
    throw new LaunchError('schema.graphql is stale. Run "npm run generate" and commit the file.');
  }
}

function refuse(violations: string[]): void {
  if (violations.length > 0) throw new LaunchError(violations.join('\n'));
}

async function tool(name: string, ...args: string[]): Promise<void> {
  if ((await runTool(name, args)) !== 0) throw new LaunchError(`${name} found problems.`);
}
