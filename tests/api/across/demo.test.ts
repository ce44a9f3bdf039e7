import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ADMINISTRATOR, DEMO_PASSWORD, TEAM } from '../../../scripts/demo/people.ts';
import { exportProject, importProject, projectWithUuid } from '../../support/archives.ts';
import { Client, PASSWORD, sql, type TestProject } from '../../support/client.ts';
import { emptyPlace, mustRun, type Place, scratchFolder, startOn } from '../../support/commands.ts';
import { startDemo } from '../../support/demo.ts';
import { download, secretsOf } from '../../support/engagement.ts';
import { type Instance, startInstance } from '../../support/instance.ts';
import { notificationsDelivered } from '../../support/notifications.ts';
import { portableRows } from '../../support/project-rows.ts';
import { erasuresDone } from '../../support/retention.ts';

const PASSPHRASE = 'seven gates and a drawbridge';
const ADMIN = { REDOUBT_ADMIN_EMAIL: ADMINISTRATOR.login, REDOUBT_ADMIN_PASSWORD: DEMO_PASSWORD };
const DAY_MS = 86_400_000;
const COUNTERS = ['event_counter', 'notification_cursor'];
let demo: Instance;
let admin: Client;
let project: TestProject;

beforeAll(async () => {
  demo = await startDemo();
  admin = await Client.admin(demo);
  const [{ id }] = await sql(demo, `SELECT id FROM project WHERE name ~ '^Internal network'`);
  project = projectWithUuid(id);
  for (const { project_id } of await sql(demo, 'SELECT project_id FROM erasure'))
    await erasuresDone(demo, project_id);
  await notificationsDelivered(demo);
}, 400_000);
afterAll(() => demo?.stop());

test('the sign-in page is offered five users', async () => {
  const users = await new Client(demo).json('GET', '/api/ext/stand-demo-users.json');
  expect(users).toHaveLength(5);
});

test('the engagement fills every screen, over two weeks', async () => {
  const lead = await Client.signIn(demo, TEAM.lead.login, DEMO_PASSWORD);
  const { projects } = await lead.graphql(`{
    projects(first: 1, filter: { search: "Internal network" }) {
      nodes {
        hosts { totalCount }
        written: issues(filter: { needsTriage: false }) { nodes { files { name } texts { markdown } } }
        drafts: issues(filter: { needsTriage: true }) { totalCount }
        applications { totalCount }
        credentials { totalCount }
        snapshots { totalCount }
        checklistItems { state }
        wikiPages { name }
        events(last: 1) { nodes { createdAt } }
      }
    }
  }`);
  const [project] = projects.nodes;
  expect(project.hosts.totalCount).toBeGreaterThan(280);
  expect(project.written.nodes).toHaveLength(25);
  for (const { files, texts } of project.written.nodes) {
    expect(files).toHaveLength(1);
    expect(texts.filter(({ markdown }) => markdown).length).toBeGreaterThan(3);
  }
  for (const list of ['drafts', 'applications', 'credentials', 'snapshots']) {
    expect(project[list].totalCount, list).toBeGreaterThan(0);
  }
  expect(new Set(project.checklistItems.map(({ state }) => state)).size).toBe(4);
  expect(project.wikiPages).toHaveLength(3);
  const age = Date.now() - Date.parse(project.events.nodes[0].createdAt);
  expect(age / DAY_MS).toBeGreaterThan(13);
});

test('retention has a hold and a certificate to show', async () => {
  expect(await sql(demo, 'SELECT FROM project_retention WHERE held_at IS NOT NULL')).toHaveLength(
    1,
  );
  expect(JSON.stringify(await admin.json('GET', '/api/retention/certificates'))).toContain(
    'Pilot test',
  );
});

test('the contact has the portal, and no project', async () => {
  const contact = await Client.signIn(demo, TEAM.client.login, DEMO_PASSWORD);
  const findings = await contact.json('GET', '/api/portal/findings');
  expect(findings.length).toBeGreaterThan(5);
  expect(findings.flatMap(({ responses }) => responses.map(({ kind }) => kind)).sort()).toEqual([
    'PLAN',
    'RETEST',
  ]);
  expect(await contact.json('GET', '/api/portal/reports')).toHaveLength(1);
  expect((await contact.send('GET', '/api/project')).status).toBe(403);
});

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
