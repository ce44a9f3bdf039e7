import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive } from '../../api/cli/launcher/processes.js';
import { runningServers, startServers } from '../support/servers.ts';
import { freshSettings, healthStatus, launch, signInStatus } from './launch.ts';

// One data folder lives through all of it, since each start takes many seconds.
test('a data folder is served by one instance at a time, however the last one ended', async () => {
  const settings = await freshSettings();
  const first = launch(settings);
  const neighbour = launch(await freshSettings());
  await Promise.all([first.ready(), neighbour.ready()]);

  expect(await (await fetch(first.url)).text()).toContain('<title>');
  expect(await signInStatus(first.url)).toBe(200);
  expect(statSync(settings.REDOUBT_DATA_DIR).mode & 0o077).toBe(0);
  const { env } = first.record();
  const withWrongPassword = Object.assign(new URL(env.DATABASE_URL!), { password: 'wrong' });
  await expect(new pg.Client(withWrongPassword.href).connect()).rejects.toThrow(/password/);

  const intruder = launch({ ...settings, PORT: (await freshSettings()).PORT });
  expect(await intruder.exited).toBe(1);
  expect(intruder.output()).toContain(`already running on ${settings.REDOUBT_DATA_DIR}`);
  expect(intruder.output()).toContain(first.url);
  expect([await healthStatus(first.url), await healthStatus(neighbour.url)]).toEqual([200, 200]);

  for (const [signal, redoubt] of [
    ['SIGINT', neighbour],
    ['SIGTERM', first],
  ] as const) {
    const { children } = redoubt.record();
    expect(children.filter(isAlive)).toHaveLength(4);
    expect(await redoubt.kill(signal), signal).toBe(0);
    expect(children.filter(isAlive), signal).toEqual([]);
  }

  // The administrator is the one stored by the first start.
  const later = { ...settings, REDOUBT_ADMIN_PASSWORD: undefined };
  const second = launch(later);
  await second.ready();
  expect(await signInStatus(second.url)).toBe(200);
  expect(second.output()).not.toContain('Recovering');
  const orphans = second.record().children;
  await second.kill('SIGKILL');
  await expect.poll(() => orphans.filter(isAlive)).toEqual([]);

  // Now as in a power cut: nothing gets to clean up.
  const third = launch(later);
  await third.ready();
  for (const { pid } of third.record().children) process.kill(-pid, 'SIGKILL');
  await third.kill('SIGKILL');

  const fourth = launch(later);
  await fourth.ready();
  expect(fourth.output()).toContain('Recovering');
  expect(await signInStatus(fourth.url)).toBe(200);
}, 600_000);

test('given servers are used in place of the embedded ones', async () => {
  onTestFinished(await startServers());
  const { postgresUrl, temporalAddress } = runningServers();
  const settings = await freshSettings();
  const redoubt = launch({
    ...settings,
    DATABASE_URL: postgresUrl,
    TEMPORAL_ADDRESS: temporalAddress,
  });
  await redoubt.ready();

  expect(redoubt.record().children.map(({ name }) => name)).toEqual(['The server', 'The worker']);
  expect(existsSync(join(settings.REDOUBT_DATA_DIR, 'postgres'))).toBe(false);
  expect(await signInStatus(redoubt.url)).toBe(200);
});

test.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://localhost/redoubt'],
  ['TEMPORAL_ADDRESS', 'localhost'],
  ['REDOUBT_DATA_DIR', join(import.meta.filename, 'below a file')],
  ['REDOUBT_LOG_LEVEL', 'loud'],
  ['REDOUBT_S3_BUCKET', 'evidence'],
])('%s=%s stops the start with a message that names it', async (name, value) => {
  const redoubt = launch({ ...(await freshSettings()), [name]: value });
  expect(await redoubt.exited).toBe(1);
  expect(redoubt.output()).toContain(name);
  expect(redoubt.output()).not.toMatch(/^\s+at /m);
});

test('a port that is taken stops the start', async () => {
  const settings = await freshSettings();
  const squatter = createServer().listen(Number(settings.PORT), '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');

  const redoubt = launch(settings);
  expect(await redoubt.exited).toBe(1);
  expect(redoubt.output()).toContain(`Port ${settings.PORT} is in use`);
});

test('other commands are passed on to the application', async () => {
  const redoubt = launch(await freshSettings(), ['schema']);
  expect(await redoubt.exited).toBe(0);
  expect(redoubt.output()).toContain('type Query');
});
