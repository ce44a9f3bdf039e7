// An instance of its own: policies, mail and backups belong to all of it, and the walk reads every row.

import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LOCKS } from '../../../api/platform/advisory-locks.ts';
import { exportProject, importProject } from '../../support/archives.ts';
import { backgroundDone } from '../../support/background.ts';
import { Client, form, sql, type TestProject } from '../../support/client.ts';
import { emptyPlace, mustRun, scratchFolder } from '../../support/commands.ts';
import { attachFile, download, secretsOf } from '../../support/engagement.ts';
import { startFollowUp } from '../../support/follow-ups.ts';
import { endOfTask, importScan, scanFixture } from '../../support/imports.ts';
import { type Instance, startInstance } from '../../support/instance.ts';
import { nessusReport } from '../../support/nessus.ts';
import { notificationsDelivered } from '../../support/notifications.ts';
import { addContact, finishedIssue, publish } from '../../support/portal.ts';
import { waiveUnfinished, WRITTEN_UP } from '../../support/release.ts';
import { erasuresDone, passDays, rowsHolding, sweptOver } from '../../support/retention.ts';
import { mailSettled, setUpMail } from '../../support/smtp.ts';
import { haulOfReport } from '../across/leaks/world.ts';

const DAY_MS = 86_400_000;
const ENCRYPTED = { REDOUBT_BACKUP_PASSPHRASE: 'a passphrase for backups' };

let instance: Instance;
let admin: Client;
let smtp: Awaited<ReturnType<typeof setUpMail>>;

beforeAll(async () => {
  instance = await startInstance({ env: ENCRYPTED });
  admin = await Client.admin(instance);
  smtp = await setUpMail(admin);
});
afterAll(async () => {
  await smtp?.stop();
  await instance?.stop();
});

const inDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
const retentionOf = (project: TestProject) => admin.json('GET', `${project.path}/retention`);
const isThere = async (project: TestProject) => (await admin.send('GET', project.path)).ok;
const refusalOf = async (reply: Promise<Response>) =>
  `${(await reply).status} ${(await (await reply).json()).detail}`;

/** How long the project's owners have, from their warning to the erasure. */
async function noticeDaysOf(project: TestProject) {
  const [{ warnedAt, erasesOn }] = (await retentionOf(project)).schedule;
  return Math.floor((Date.parse(erasesOn) - Date.parse(warnedAt)) / DAY_MS);
}

async function warningsOf(client: Client) {
  await notificationsDelivered(instance);
  const { notifications } = await client.graphql('{ notifications { nodes { kind message } } }');
  return notifications.nodes.filter(({ kind }) => kind === 'ERASURE_WARNING');
}

async function mailsTo({ user }: Client) {
  await mailSettled(instance);
  return smtp.mails.filter(({ to }) => to.includes(user.email));
}

/** A project that ended long ago, of a client that has no policy yet. */
async function oldProject(name = `Old ${randomUUID()}`) {
  const owner = await admin.addUser('Olive Owner');
  const { client } = await owner.mutate('createClient', { name: 'Acme' }, 'client { id uuid }');
  const dates = { startDate: '2020-01-06', endDate: '2020-01-17', clientId: client.id };
  const project = await owner.createProject({ name, ...dates });
  const policyPath = `/api/clients/${client.uuid}/retention`;
  async function setPolicy(policy: object) {
    await admin.json('PUT', policyPath, policy);
    await expect.poll(async () => (await retentionOf(project)).schedule[0].warnedAt).not.toBeNull();
    await sweptOver(instance, project.uuid);
  }
  const erase = (part: string) => owner.send('POST', `${project.path}/retention/erase`, { part });
  return { owner, project, dates, policyPath, setPolicy, erase };
}

const store = (project: TestProject, login: string, value: string) =>
  admin.json('POST', `${project.path}/graph/nodes/credentials`, [{ login, value }]);

async function certificatesOf(project: TestProject) {
  await erasuresDone(instance, project.uuid);
  const { items } = await admin.json('GET', '/api/retention/certificates');
  return items.filter(({ projectId }) => projectId === project.uuid);
}

describe('dates', () => {
  test('there is none by default, and the firm’s gives way to the client’s and the project’s', async () => {
    const { owner, project, policyPath } = await oldProject();
    expect(await retentionOf(project)).toMatchObject({ hold: null, schedule: [] });
    expect(await owner.json('GET', '/api/retention/policy')).toMatchObject({ projectDays: null });

    await admin.json('PUT', '/api/retention/policy', { projectDays: 36_500 });
    onTestFinished(() => admin.json('PUT', '/api/retention/policy', {}));
    const first = async () => (await retentionOf(project)).schedule[0];
    expect(await first()).toMatchObject({ source: 'FIRM', erasesOn: '2119-12-24', warnedAt: null });
    await admin.json('PUT', policyPath, { projectDays: 36_000 });
    expect(await owner.json('GET', policyPath)).toMatchObject({ projectDays: 36_000 });
    expect(await first()).toMatchObject({ source: 'CLIENT', erasesOn: '2118-08-11' });
    await owner.json('PUT', `${project.path}/retention/date`, { eraseOn: '2200-01-01' });
    expect(await first()).toMatchObject({ source: 'PROJECT', erasesOn: '2200-01-01' });
    await owner.json('PUT', `${project.path}/retention/date`, { eraseOn: null });
    await admin.json('PUT', policyPath, {});
    expect(await first()).toBeUndefined();
    await admin.json('DELETE', policyPath);
    expect(await first()).toMatchObject({ source: 'FIRM' });
  });

  test('bad input is refused with its cause', async () => {
    const { owner, project, policyPath, erase } = await oldProject();
    const put = (body: object) => refusalOf(admin.send('PUT', policyPath, body));
    expect(await put({ projectDays: -1 })).toMatch(/^400 .*from 0 to 36500/);
    expect(await put({ noticeDays: 1 })).toMatch(/^400 .*from 14 to 365/);
    expect(await put({ projectDay: 30 })).toMatch(/^400 .*projectDay/);
    expect(await put({ projectDays: 30, scanDays: 31 })).toMatch(/^400 .*cannot outlast/);
    const past = owner.send('PUT', `${project.path}/retention/date`, { eraseOn: '2021-01-01' });
    expect(await refusalOf(past)).toMatch(/^400 .*after today/);
    expect(await refusalOf(erase('PROJECT'))).toMatch(/^403 .*administrator/);
  });
});

describe('warnings', () => {
  test('a new policy warns the owner of overdue projects, once and whatever they chose', async () => {
    const { owner, project, dates, setPolicy } = await oldProject();
    const second = await owner.createProject(dates);
    const tester = await admin.addMember(project, 'EDIT');
    await owner.mutate('updateNotificationSettings', { enabled: false });
    await owner.mutate('setMailChoice', { choice: 'NONE' });
    await owner.mutate('setProjectArchived', { projectId: project.id, isArchived: true });
    await setPolicy({ projectDays: 365 });
    expect(await noticeDaysOf(project)).toBe(30);
    const { items } = await owner.json('GET', '/api/retention/notices');
    expect(items.map(({ projectId }) => projectId).sort()).toEqual(
      [project.uuid, second.uuid].sort(),
    );
    expect((await warningsOf(owner))[0].message).toBe(
      `Redoubt will erase the project on ${items[0].erasesOn}`,
    );
    expect(await warningsOf(tester)).toEqual([]);
    expect(await mailsTo(owner)).toMatchObject([{ links: [`${instance.url}/erasures`] }]);

    await passDays(instance, project.uuid, 29);
    expect(await isThere(project)).toBe(true);
    expect(await warningsOf(owner)).toHaveLength(3);
    expect((await mailsTo(owner))[1].links).toEqual([
      `${instance.url}/project/${project.uuid}/retention`,
    ]);
    await passDays(instance, project.uuid, 2);
    expect([await isThere(project), await isThere(second)]).toEqual([false, true]);
  });

  test('an earlier date, a long outage and the loss of every owner each give the full notice', async () => {
    const { owner, project } = await oldProject();
    const setDate = (eraseOn: string) =>
      owner.json('PUT', `${project.path}/retention/date`, { eraseOn });
    expect((await setDate(inDays(400))).schedule[0].warnedAt).toBeNull();
    await setDate(inDays(2));
    expect(await noticeDaysOf(project)).toBe(30);

    await passDays(instance, project.uuid, 120, 100);
    expect(await noticeDaysOf(project)).toBe(30);
    expect(await warningsOf(owner)).toHaveLength(2);

    await sql(instance, 'UPDATE app_user SET suspended_at = now() WHERE id = $1', [
      owner.user.uuid,
    ]);
    const before = (await warningsOf(admin)).length;
    await passDays(instance, project.uuid, 40);
    expect(await noticeDaysOf(project)).toBe(30);
    expect(await warningsOf(admin)).toHaveLength(before + 1);
  });

  test('a hold stops every erasure and deletion, travels in a file, and ends in a new notice', async () => {
    const { owner, project, setPolicy, erase } = await oldProject();
    await owner.mutate('setProjectArchived', { projectId: project.id, isArchived: true });
    await setPolicy({ projectDays: 0 });
    await passDays(instance, project.uuid, 29);
    const warned = await exportProject(owner, project);
    const hold = `${project.path}/retention/hold`;
    expect(await owner.json('PUT', hold, { reason: 'A dispute' })).toMatchObject({
      hold: { reason: 'A dispute', placedBy: 'Olive Owner' },
      schedule: [{ erasesOn: null, warnedAt: null }],
    });
    for (const reply of [erase('CREDENTIALS'), admin.send('DELETE', project.path)])
      expect(await refusalOf(reply)).toMatch(/^409 .*on hold/);

    const held = await importProject(admin, await exportProject(owner, project), { name: 'Held' });
    const copy = await importProject(admin, warned, { name: 'Warned elsewhere' });
    await sweptOver(instance, copy.uuid);
    await expect.poll(() => noticeDaysOf(copy)).toBe(30);
    expect(await retentionOf(held)).toMatchObject({
      hold: { reason: 'A dispute' },
      schedule: [{ warnedAt: null }],
    });

    await admin.json('PUT', hold, { reason: 'Counsel says so' });
    expect(await refusalOf(owner.send('DELETE', hold))).toMatch(/^403 An administrator/);
    await admin.json('DELETE', hold);
    expect(await noticeDaysOf(project)).toBe(30);
  });
});

test('an erased project leaves no row, no blob and no backup, but one certificate', async () => {
  const WORD = 'Zanzibar';
  const [older, newer] = ['older', 'newer'].map((name) => join(scratchFolder(), name));
  const blobsNow = () => readdirSync(join(instance.dataDir, 'blobs'), { recursive: true }).sort();
  await store(await admin.createProject(), 'bystander', 'Unconcerned-77');
  await admin.json('POST', '/api/project/uploads', form({}, 'An upload of the instance'));
  await mustRun(instance, ['backup', older], ENCRYPTED);
  await backgroundDone(instance);
  const blobsBefore = blobsNow();

  const { owner, project, setPolicy } = await oldProject(`${WORD} review`);
  const { id: projectId, path } = project;
  const next = await startFollowUp(owner, project, { startDate: inDays(1), endDate: inDays(400) });
  const member = await admin.addMember(project, 'EDIT');
  await member.mutate('setMailChoice', { choice: 'DIGEST' });
  await addContact(owner, project);
  // As after a restore: mails stay in their queue.
  await setPolicy({ projectDays: 30 });
  await sql(instance, `INSERT INTO setting VALUES ('connectionsPausedAt', to_jsonb(now()))`);
  const item = { host: '192.0.2.7', plugin: 1, name: `${WORD} flaw` };
  await importScan(owner, project, nessusReport([item]), { filename: `${WORD}.nessus` });
  const issue = await finishedIssue(owner, project, { name: `${WORD} issue` });
  await attachFile(owner, project, issue.uuid, `${WORD} evidence`);
  await owner.json('POST', `${path}/graph/issues/${issue.uuid}/messages`, { text: WORD });
  await owner.mutate('createWikiPage', { projectId, name: WORD, body: WORD });
  await owner.json('POST', `${path}/graph/snapshots`, { name: WORD });
  await owner.json('PATCH', path, form({}, WORD, `${WORD}.txt`));
  const credentials = [{ login: WORD, value: `${WORD}-secret` }];
  const once = { 'idempotency-key': randomUUID() };
  await owner.send('POST', `${path}/graph/nodes/credentials`, credentials, once);
  await secretsOf(owner, project);
  await waiveUnfinished(owner, project);
  await publish(owner, project, issue);
  await download(owner, `/api/reports/b/${project.uuid}?format=xlsx`);
  await owner.mutate('startProjectExport', { projectId, unencrypted: true });
  await backgroundDone(instance);
  await notificationsDelivered(instance);

  await mustRun(instance, ['backup', newer], ENCRYPTED);
  const folder = join(instance.dataDir, 'backups');
  mkdirSync(folder);
  copyFileSync(older, join(folder, 'before-upgrade-from-schema-1.redoubt-backup'));
  copyFileSync(newer, join(folder, 'before-upgrade-from-schema-2.redoubt-backup'));
  const restored = await emptyPlace();
  await mustRun(restored, ['restore', newer], ENCRYPTED);
  expect(await sql(restored, 'SELECT FROM erasure_notice')).toEqual([]);

  const traces = () => rowsHolding(instance, WORD, project.uuid, issue.uuid);
  const outsideItsRows = ['mail', 'mail_digest_line', 'remembered_reply', 'project_transfer'];
  expect(await traces()).toEqual(
    expect.arrayContaining([...outsideItsRows, 'audit_entry', 'notification', 'issue_copy']),
  );

  // It begins without a worker, and meets a running backup.
  await instance.worker.kill();
  await sql(instance, `UPDATE mail SET due_at = now() + interval '1 day'`);
  await admin.mutate('resumeConnections');
  const backup = new pg.Client(instance.databaseUrl);
  await backup.connect();
  await backup.query('SELECT pg_advisory_lock_shared($1)', [LOCKS.copying]);
  await passDays(instance, project.uuid, 31);
  expect(await isThere(project)).toBe(false);
  await instance.worker.restart();
  await backgroundDone(instance);
  expect(existsSync(join(instance.dataDir, 'blobs', project.uuid))).toBe(true);
  expect(await traces()).toContain('erasure');
  await backup.end();
  await instance.server.restart();

  const [certificate, ...more] = await certificatesOf(project);
  expect(more).toEqual([]);
  expect(await isThere(next)).toBe(true);
  expect(await traces()).toEqual(['audit_entry']);
  expect(blobsNow().filter((name) => !blobsBefore.includes(name))).toEqual([]);
  expect(readdirSync(folder)).toEqual(['before-upgrade-from-schema-1.redoubt-backup']);
  expect(await rowsHolding(instance, 'Unconcerned-77')).toEqual(['credential']);
  const reveals = `SELECT actor_name FROM audit_entry WHERE action = 'CREDENTIAL_REVEALED' AND details ->> 'Certificate' = $1`;
  expect(await sql(instance, reveals, [certificate.facts.Certificate])).toContainEqual({
    actor_name: 'Olive Owner',
  });
  const text = String(await download(admin, certificate.url)).replace(/ +/g, ' ');
  for (const line of [
    `Project ${WORD} review\nClient Acme\nErased The whole project`,
    'Reason The retention policy for the client',
    'Issues erased 2\nHosts erased 1\nCredentials erased 1\nRaw scans erased 1',
    'Attached files erased 2\nCopies in the client portal erased 1\nAutomatic backups deleted 1',
  ])
    expect(text).toContain(line);
  const { auditLog } = await admin.graphql(
    '{ auditLog(first: 1, filter: { actions: [ERASED] }) { nodes { details { name } } } }',
  );
  expect(auditLog.nodes[0].details.map(({ name }) => name).join()).toMatch(
    /^Certificate,Client,Erased,Reason,Warned,Begun,Completed,Issues,/,
  );
});

describe('ahead of the project', () => {
  test('an erased password is destroyed, unless a text holds it, and then it stays masked', async () => {
    const [IN_TEXT, IN_HISTORY, UNUSED] = ['Quoted&2026', 'Former&2026', 'Unused&2026'];
    const { owner, project, erase } = await oldProject();
    const contact = await addContact(owner, project);
    const issue = await finishedIssue(owner, project);
    const write = (generalDescription: string) =>
      owner.json('PATCH', `${project.path}/graph/issues/${issue.uuid}`, { generalDescription });
    await write(`It was ${IN_HISTORY}.`);
    await write(`It is ${encodeURIComponent(IN_TEXT)}.`);
    // The stored copy is from before the password was known.
    await publish(owner, project, issue);
    for (const value of [IN_TEXT, IN_HISTORY, UNUSED]) await store(project, 'svc', value);
    const dump = await importScan(owner, project, scanFixture('cobaltstrike/credentials.tsv'));
    const scan = await importScan(owner, project, 'ip\n192.0.2.8\n');
    const check = () => owner.json('GET', `${project.path}/report/check`);
    const keys = (await check()).filter(({ kind }) => kind === 'CREDENTIAL').map(({ key }) => key);
    await owner.mutate('waiveReleaseProblems', { projectId: project.id, keys, reason: 'Agreed' });
    const reportOf = async ({ uuid }: TestProject) =>
      haulOfReport(await download(admin, `/api/reports/b/${uuid}?format=xlsx`)).text;
    expect(await reportOf(project)).toContain('It is Quoted');

    for (const reply of await Promise.all([erase('CREDENTIALS'), erase('CREDENTIALS')]))
      expect(reply.status).toBe(200);
    expect(await certificatesOf(project)).toMatchObject([
      { facts: { Credentials: 5, 'Raw scans': 1, 'Still quoted': 2 } },
    ]);
    expect(await secretsOf(owner, project)).toEqual([]);
    expect(await rowsHolding(instance, UNUSED, 'Winter2025')).toEqual([]);
    const fileOf = ({ taskId }) => owner.send('GET', `${project.path}/tasks/${taskId}/file`);
    expect([(await fileOf(dump)).status, (await fileOf(scan)).status]).toEqual([409, 200]);

    expect(await reportOf(project)).toContain('It is [masked].');
    const published = await contact.json('GET', `/api/portal/findings/${issue.uuid}`);
    expect(JSON.stringify(published)).toContain('It is [masked].');
    await write(`It was ${IN_HISTORY}.`);
    const copy = await importProject(admin, await exportProject(owner, project), { name: 'Copy' });
    expect(await reportOf(copy)).toContain('It was [masked].');
  });

  test('a final report that printed a password on purpose masks it once it is erased', async () => {
    const { owner, project, erase } = await oldProject();
    const customFields = { ...WRITTEN_UP, generalDescription: 'It is Final-2026.' };
    await finishedIssue(owner, project, { customFields });
    await store(project, 'svc', 'Final-2026');
    const keys = (await owner.json('GET', `${project.path}/report/check`)).map(({ key }) => key);
    await owner.mutate('waiveReleaseProblems', { projectId: project.id, keys, reason: 'Agreed' });
    async function built(mutation: string, input: object) {
      const { task } = await owner.mutate(mutation, input, 'task { id uuid }');
      await endOfTask(owner, project, task.uuid);
      const file = await download(owner, `${project.path}/tasks/${task.uuid}/file`);
      return { taskId: task.id, text: haulOfReport(file).text };
    }
    const final = await built('finalizeReport', { projectId: project.id });
    expect(final.text).toContain('It is Final-2026.');

    await erase('CREDENTIALS');
    expect(await certificatesOf(project)).toMatchObject([{ facts: { 'Still quoted': 1 } }]);
    const again = await built('rebuildReport', { taskId: final.taskId });
    expect(again.text).toContain('It is [masked].');
  });

  test('a policy takes only the credentials and scans that were there at its warning', async () => {
    const { owner, project, setPolicy } = await oldProject();
    await store(project, 'early', 'Early&2026');
    await importScan(owner, project, 'ip\n192.0.2.9\n');
    await setPolicy({ credentialDays: 10, scanDays: 20 });
    await passDays(instance, project.uuid, 29);
    await store(project, 'late', 'Late&2026');
    await passDays(instance, project.uuid, 2);
    expect(await certificatesOf(project)).toHaveLength(2);
    expect(await secretsOf(owner, project)).toEqual(['Late&2026']);
    expect((await retentionOf(project)).schedule).toMatchObject([{ part: 'CREDENTIALS' }]);
    expect(readdirSync(join(instance.dataDir, 'blobs', project.uuid))).toEqual([]);
  });

  test('findings, retests and undo outlive the raw scans, and a move says why it cannot', async () => {
    const { owner, project, erase } = await oldProject();
    const { path } = project;
    const [fixed, other] = ['Old TLS', 'Open share'].map((name, plugin) => ({
      ...{ host: '192.0.2.7', name, plugin: plugin + 1 },
    }));
    const first = await importScan(owner, project, nessusReport([fixed, other]));
    const rescan = await importScan(owner, project, nessusReport([other]));
    const issues = () => owner.json('GET', `${path}/graph/issues`);
    const before = await issues();
    expect((await erase('SCANS')).status).toBe(200);
    expect(await certificatesOf(project)).toMatchObject([{ facts: { 'Raw scans': 2 } }]);
    const { project: shown } = await owner.graphql(`{ project(uuid: "${project.uuid}") {
      retention { scans: lastErasedAt(part: SCANS) credentials: lastErasedAt(part: CREDENTIALS) } } }`);
    expect(shown.retention).toEqual({ scans: expect.any(String), credentials: null });
    expect(readdirSync(join(instance.dataDir, 'blobs', project.uuid))).toEqual([]);
    expect(await issues()).toEqual(before);

    const move = owner.send('POST', `${path}/tasks/${first.taskId}/move`, { site: 'Branch' });
    expect(await refusalOf(move)).toMatch(/^409 .*has been erased/);

    const { uuid } = before.find(({ name }) => name === fixed.name);
    const { id } = await owner.json('POST', `${path}/retests`, { name: 'R', issueIds: [uuid] });
    await owner.json('PUT', `${path}/retests/${id}/scans/${rescan.taskId}`);
    expect(await owner.json('GET', `${path}/retests/${id}/issues/${uuid}/checks`)).toMatchObject([
      { proposal: { outcome: 'FIXED' } },
    ]);

    const { node } = await owner.graphql(`{ node(id: "${project.id}") {
      ... on Project { imports { nodes { id task { isScanErased } } } } } }`);
    for (const { id: importId, task } of node.imports.nodes) {
      expect(task.isScanErased).toBe(true);
      const undo = await owner.mutate('undoImport', { importId }, 'task { uuid }');
      expect((await endOfTask(owner, project, undo.task.uuid)).state).toBe('SUCCESS');
    }
  });
});
