import { defineConfig } from '@playwright/test';
import { chromiumPath } from './tests/support/programs.ts';

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './tests/support/global-setup-e2e.ts',
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A line for each test would push Vitest's failures out of sight.
  reporter: process.env.REDOUBT_TEST_WHOLE_RUN ? 'dot' : 'list',
  // Timeouts only catch a hang. Speed is measured by `npm run bench`.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    // Nothing fades, so axe never measures the contrast of a half-shown dialog.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    navigationTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: chromiumPath(),
      // No page lives long enough for its optimised code to pay for being compiled.
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--js-flags=--no-turbofan --min-semi-space-size=64',
      ],
    },
  },
});
