import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOW = /tests\/launcher\/|\/(matrix|hostile-input|demo|backup|property|losses)\.test/;

/** One that takes minutes would otherwise run last and alone. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

const CLIENT = 'tests/unit/client/**/*.test.{ts,tsx}';

export default defineConfig({
  // Checkouts may share node_modules, where the cache would otherwise go.
  cacheDir: '.cache/vitest',
  // Vite would load graphql's ES build beside the CommonJS one that Node gives to libraries.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    // Timeouts only catch a hang. Speed is measured by `npm run bench`.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    teardownTimeout: 60_000,
    expect: { poll: { timeout: 60_000 } },
    // A test often waits for a server, and leaves its core to a third.
    maxWorkers: 3,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['tests/unit/**/*.test.ts'],
          exclude: [CLIENT],
          isolate: false,
        },
      },
      // These replace globals, such as the time zone.
      { extends: true, test: { name: 'client', include: [CLIENT] } },
      {
        extends: true,
        test: {
          name: 'api',
          include: ['tests/api/**/*.test.ts'],
          // They keep their state on a server, so one process can run many files.
          isolate: false,
          globalSetup: 'tests/support/global-setup.ts',
        },
      },
      {
        extends: true,
        test: { name: 'launcher', include: ['tests/launcher/**/*.test.ts'], testTimeout: 300_000 },
      },
    ],
  },
});
