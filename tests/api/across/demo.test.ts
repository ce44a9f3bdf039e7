import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ADMINISTRATOR, DEMO_PASSWORD, TEAM } from '../../../scripts/demo/people.ts';
import { seedDemo } from '../../../scripts/demo/seed.ts';
import { exportProject, importProject, projectWithUuid } from '../../support/archives.ts';
import { Client, PASSWORD, sql, type TestProject } from '../../support/client.ts';
import { emptyPlace, mustRun, type Place, scratchFolder, startOn } from '../../support/commands.ts';
import { download, secretsOf } from '../../support/engagement.ts';
import { type Instance, startInstance } from '../../support/instance.ts';
import { notificationsDelivered } from '../../support/notifications.ts';
import { portableRows } from '../../support/project-rows.ts';

const PASSPHRASE = 'seven gates and a drawbridge';
const ADMIN = { REDOUBT_ADMIN_EMAIL: ADMINISTRATOR.login, REDOUBT_ADMIN_PASSWORD: DEMO_PASSWORD };
const COUNTERS = ['event_counter', 'notification_cursor'];
let demo: Instance;
let admin: Client;
let project: TestProject;

beforeAll(async () => {
  demo = await startInstance({ env: ADMIN });
  await seedDemo(demo.url, demo.databaseUrl);
  admin = await Client.admin(demo);
  const [{ id }] = await sql(demo, `SELECT id FROM project WHERE name ~ '^Internal network'`);
  project = projectWithUuid(id);
  await notificationsDelivered(demo);
}, 400_000);
afterAll(() => demo?.stop());

const digestOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

const DEFINITIONS = `
  SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid), obj_description(oid))
  FROM pg_constraint WHERE connamespace = 'public'::regnamespace
  UNION ALL SELECT concat(pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE NOT tgisinternal
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
  ORDER BY 1`;

/** Every row, definition, sequence and file, read without any of the code under test. */
async function everythingIn(place: Place) {
  const tables = await sql(
    place,
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_prisma'`,
  );
  const selects = tables.map(
    ({ tablename }) => `SELECT '${tablename}' || t::text FROM "${tablename}" t`,
  );
  const files = readdirSync(place.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [path.slice(place.dataDir.length), digestOf(readFileSync(path))]);
  const all = `SELECT row FROM (${selects.join(' UNION ALL ')}) listed (row)`;
  return {
    rows: await sql(
      place,
      `${all} WHERE row !~ '^(setting.(instanceId|connectionsPausedAt),|erasure_notice)' ORDER BY 1`,
    ),
    definitions: await sql(place, DEFINITIONS),
    nextIds: await sql(
      place,
      `SELECT sequencename, nextval(quote_ident(sequencename)) FROM pg_sequences ORDER BY 1`,
    ),
    files: Object.fromEntries(files),
  };
}

async function evidenceOf(client: Client, { uuid }: TestProject) {
  const files = await sql(
    client.instance,
    'SELECT uuid, filename FROM file JOIN node USING (id) WHERE file.project_id = $1 ORDER BY id',
    [uuid],
  );
  const read = async (file) => [
    file.filename,
    digestOf(await download(client, `/api/files/${file.uuid}`)),
  ];
  return Promise.all(files.map(read));
}

test('a backup of the demo restores into an empty instance that equals it', async () => {
  const file = join(scratchFolder(), 'demo.redoubt-backup');
  const passphrase = { REDOUBT_BACKUP_PASSPHRASE: PASSPHRASE };
  await mustRun(demo, ['backup', file], passphrase);
  const place = await emptyPlace();
  await mustRun(place, ['restore', file], passphrase);

  const original = await everythingIn(demo);
  expect(original.rows.length).toBeGreaterThan(1000);
  expect(Object.keys(original.files).length).toBeGreaterThan(20);
  expect(await everythingIn(place)).toEqual(original);

  const copy = await startOn(place);
  onTestFinished(copy.stop);
  const lead = await Client.signIn(copy, TEAM.lead.login, DEMO_PASSWORD);
  expect(await evidenceOf(lead, project)).toEqual(await evidenceOf(admin, project));
  expect(await secretsOf(lead, project)).toEqual(await secretsOf(admin, project));
});

test("the demo's project imports into an empty instance, and equals its original", async () => {
  const target = await startInstance({ env: ADMIN });
  onTestFinished(target.stop);
  const there = await Client.admin(target);
  for (const { name, login: email } of Object.values(TEAM)) {
    await there.mutate('createUser', { name, email, password: PASSWORD });
  }
  const file = await exportProject(admin, project, PASSPHRASE);
  const copy = await importProject(there, file, { passphrase: PASSPHRASE, keepMembers: 'true' });

  // All that an import adds: its own event, and the importer as an owner.
  await notificationsDelivered(target);
  await sql(
    target,
    `WITH own AS (DELETE FROM event WHERE sequence = (SELECT max(sequence) FROM event))
     DELETE FROM project_member WHERE user_id = $1`,
    [there.user.uuid],
  );
  const original = await portableRows(demo, project.uuid);
  for (const table of ['issue', 'occurrence', 'observation', 'revision', 'message', 'file']) {
    expect(original[table].length, table).toBeGreaterThan(0);
  }
  const copied = await portableRows(target, copy.uuid);
  for (const table of Object.keys(original).filter((name) => !COUNTERS.includes(name)))
    expect.soft(copied[table], table).toEqual(original[table]);
  expect(await evidenceOf(there, copy)).toEqual(await evidenceOf(admin, project));
  const secrets = await secretsOf(admin, project);
  expect(secrets.length).toBeGreaterThan(0);
  expect(await secretsOf(there, copy)).toEqual(secrets);
});
