import pg from 'pg';
import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Client, sql } from '../../../support/client.ts';
import { importScan } from '../../../support/imports.ts';
import { sharedInstance } from '../../../support/instance.ts';
import { nessusReport } from '../../../support/nessus.ts';
import { ScriptedPeer, wireIssue } from '../../../support/peer.ts';
import { issuesOf } from '../../connections/pairing/support.ts';
import { haulOfReport, newWorld } from './world.ts';

let admin: Client;

beforeAll(async () => {
  admin = await Client.admin(sharedInstance());
});

async function withIssue(more = {}) {
  const world = await newWorld(admin);
  onTestFinished(world.close);
  const issue = await admin.createIssue(world.project, { name: 'SQL injection' });
  await world.patch(issue, { generalDescription: 'Finished words', ...more });
  const projectId = world.project.id;
  const rounds = `${world.project.path}/retests`;
  return {
    ...world,
    world,
    issue,
    syncStatus: async () =>
      world.collected().then(async () => (await world.read(issue)).syncStatus),
    remove: () => admin.mutate('deleteIssues', { projectId, issueIds: [issue.id] }),
    restore: () => admin.mutate('restoreIssues', { projectId, issueIds: [issue.id] }),
    async round() {
      const { id } = await admin.json('POST', rounds, { name: 'Retest', issueIds: [issue.uuid] });
      const checks = await admin.json('GET', `${rounds}/${id}/issues/${issue.uuid}/checks`);
      const checkIds = checks.map((check) => check.id);
      return {
        record: (outcome) => admin.json('POST', `${rounds}/${id}/results`, { checkIds, outcome }),
        remove: () => admin.json('DELETE', `${rounds}/${id}`),
      };
    },
  };
}

async function withSentIssue() {
  const setting = await withIssue({ status: 'ready' });
  expect(await setting.peerCalls()).toMatchObject([{ content: { status: 'ready' } }]);
  return setting;
}

describe('while the peer is down', () => {
  test('an issue that goes back to Draft never arrives, nor does a message on it', async () => {
    const { issue, patch, pathOf, collected, peerCalls, syncStatus } = await withIssue({
      status: 'ready',
    });
    await collected();
    await admin.json('POST', `${pathOf(issue)}/messages`, { text: 'See this', isShared: true });
    await collected();
    await patch(issue, { status: 'draft' });
    expect(await peerCalls()).toEqual([]);
    expect(await syncStatus()).toBe('new');

    await patch(issue, { status: 'ready', generalDescription: 'Better words' });
    expect(await peerCalls()).toMatchObject([
      { content: { status: 'ready', texts: { generalDescription: 'Better words' } } },
    ]);
  });

  test('one that had arrived unconfirmed when it was deleted is withdrawn', async () => {
    const { peer, collected, peerCalls, remove } = await withIssue({ status: 'ready' });
    await collected();
    const { envelopes } = await peer.exchange();
    await remove();
    await collected();
    peer.received = envelopes[0].sequence;
    expect(await peerCalls()).toMatchObject([{ content: { isWithdrawn: true } }]);
  });

  test('a redaction and a new credential reach the waiting send', async () => {
    const { issue, patch, paste, redact, store, collected, peerCalls } = await withIssue();
    const image = await paste(issue, 31);
    await patch(issue, { generalDescription: `Harbour-9911 ${image.markdown}`, status: 'ready' });
    await collected();
    await redact(image, 32);
    await store('Harbour-9911');
    const envelopes = await peerCalls();
    expect(new Set(envelopes.flatMap(({ widths }) => widths))).toEqual(new Set([32]));
    expect(envelopes[0].content.texts.generalDescription).toBe(`[masked] ${image.markdown}`);
  });

  test('an update that was taken back does not ride along with a later redaction', async () => {
    const { issue, patch, paste, redact, send, peerCalls } = await withSentIssue();
    const image = await paste(issue, 31);
    await patch(issue, { generalDescription: image.markdown });
    await send(issue);
    await peerCalls();
    await patch(issue, { recommendations: 'Rash advice' });
    await send(issue);
    await patch(issue, { status: 'draft' });
    await redact(image, 32);
    const envelopes = await peerCalls();
    expect(envelopes).toMatchObject([{ widths: [32], content: { status: null } }]);
    expect(JSON.stringify(envelopes)).not.toContain('Rash');
  });
});

describe('retests', () => {
  test('a result goes with the copy that was sent, and deleting its round takes it back', async () => {
    const { issue, patch, round, peerCalls, syncStatus } = await withSentIssue();
    await patch(issue, { generalDescription: 'Half-written' });
    const retest = await round();
    await retest.record('FIXED');
    const texts = { generalDescription: 'Finished words' };
    expect(await peerCalls()).toMatchObject([{ content: { status: 'fix_confirmed', texts } }]);
    expect(await syncStatus()).toBe('changed');
    await retest.remove();
    expect(await peerCalls()).toMatchObject([{ content: { status: 'ready', texts } }]);
  });

  test('a result goes once, also if it comes while the start of its round is being read', async () => {
    const { peer, round, peerCalls } = await withSentIssue();
    const holder = new pg.Client(admin.instance.databaseUrl);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query('BEGIN');
    await holder.query('SELECT FROM pairing WHERE id = $1 FOR NO KEY UPDATE', [peer.file.id]);
    const [{ pid }] = (await holder.query('SELECT pg_backend_pid() AS pid')).rows;
    const retest = await round();
    const waiting = 'SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))';
    await expect.poll(() => sql(admin.instance, waiting, [pid])).not.toEqual([]);
    await retest.record('FIXED');
    await holder.query('COMMIT');
    expect(await peerCalls()).toMatchObject([{ content: { status: 'fix_confirmed' } }]);
  });

  test('a round without results sends nothing, also when it is deleted', async () => {
    const { issue, read, round, peerCalls } = await withSentIssue();
    await (await round()).remove();
    expect((await read(issue)).status).toBe('ready');
    expect(await peerCalls()).toEqual([]);
  });

  test.each(['draft', 'verified'])('a result does not send a %s issue', async (status) => {
    const { issue, read, round, build, peerCalls } = await withIssue({ status });
    await (await round()).record('STILL_PRESENT');
    expect(await peerCalls()).toEqual([]);
    if (status !== 'draft') return;
    expect((await read(issue)).status).toBe('draft');
    expect(haulOfReport(await build('debug=true')).text).not.toContain('SQL injection');
  });

  test('linking again takes up an issue that waits for its retest', async () => {
    const { world, issue, project, peer, read, round, peerCalls, syncStatus } =
      await withSentIssue();
    expect(
      await peer.deliver('status', { issue: issue.uuid, status: 'retest_required' }),
    ).toBeNull();
    await admin.mutate('unlinkProject', { projectId: project.id });
    world.link = await peer.accept(admin, project);
    expect(await peerCalls()).toMatchObject([{ content: { status: null } }]);
    expect([await syncStatus(), (await read(issue)).status]).toEqual(['sent', 'retest_required']);
    await (await round()).record('FIXED');
    expect(await peerCalls()).toMatchObject([{ content: { status: 'fix_confirmed' } }]);
  });

  test('a request for a retest does not end a draft', async () => {
    const { issue, patch, peer, read } = await withSentIssue();
    await patch(issue, { status: 'draft' });
    const request = { issue: issue.uuid, status: 'retest_required' };
    expect(await peer.deliver('status', request)).toMatch(/revising/);
    expect((await read(issue)).status).toBe('draft');
  });
});

test('merging a sent issue into a draft sends nothing of the draft', async () => {
  const { project, issue, peerCalls } = await withSentIssue();
  const draft = await admin.createIssue(project, { name: 'Half-written' });
  await admin.mutate('mergeIssues', { issueId: draft.id, sourceIds: [issue.id] });
  expect(await peerCalls()).toMatchObject([{ content: { issue: issue.uuid, isWithdrawn: true } }]);
});

test('a scan that adds a host marks the issue as changed, and its undo as sent', async () => {
  const { project, patch, read, collected, peerCalls } = await withIssue();
  const scan = (...hosts: string[]) =>
    importScan(
      admin,
      project,
      nessusReport(hosts.map((host) => ({ host, plugin: 7, name: 'Old TLS' }))),
    );
  await scan('192.0.2.1');
  const found = (await issuesOf(admin, project)).at(-1);
  await patch(found, { status: 'ready' });
  await peerCalls();
  const { taskId } = await scan('192.0.2.1', '192.0.2.2');
  await collected();
  expect((await read(found)).syncStatus).toBe('changed');
  const [{ id }] = await sql(admin.instance, 'SELECT id FROM import WHERE task_id = $1', [taskId]);
  await admin.mutate('undoImport', { importId: btoa(`Import:${id}`) });
  await expect.poll(async () => (await read(found)).syncStatus).toBe('sent');
});

test.each(['deleted', 'dismissed'])(
  'a sent issue that is %s is withdrawn, and comes back',
  async (how) => {
    const setting = await withSentIssue();
    const { issue, jira, patch, upload, ticket, send, delivered, peerCalls, widthsInJira } =
      setting;
    const dismiss = (dismissal) => admin.mutate('updateIssue', { issueId: issue.id, dismissal });
    await upload(issue, 41);
    await Promise.all([send(issue), ticket(issue)]);
    await Promise.all([delivered(), peerCalls()]);
    await patch(issue, { generalDescription: 'Half-written' });

    await (how === 'deleted' ? setting.remove() : dismiss({ reason: 'FALSE_POSITIVE' }));
    const [withdrawal] = await peerCalls();
    // A peer that does not know the flag reads it as a blank version.
    expect(withdrawal).toMatchObject({ kind: 'issue', content: { isWithdrawn: true } });
    expect(withdrawal.content).toMatchObject({ texts: {}, files: [], status: null });
    await delivered();
    expect(JSON.stringify([withdrawal, jira.tickets])).not.toMatch(/SQL injection|Finished/);
    expect(widthsInJira()).toEqual([]);

    await (how === 'deleted' ? setting.restore() : dismiss(null));
    const texts = { generalDescription: 'Finished words' };
    expect(await peerCalls()).toMatchObject([{ widths: [41], content: { texts } }]);
    await delivered();
    expect(JSON.stringify(jira.tickets)).toMatch(/Finished words/);
    expect(widthsInJira()).toEqual([41]);
  },
);

test('Jira gets the issue as it was when it was sent, unless it is taken back first', async () => {
  const { project, issue, jira, patch, pathOf, ticket, delivered } = await withIssue({
    status: 'ready',
  });
  const other = await admin.createIssue(project, { name: 'Too early', status: 'ready' });
  jira.state.isDown = true;
  await ticket(issue);
  await ticket(other);
  await patch(issue, { generalDescription: 'Half-written' });
  await patch(other, { status: 'draft' });
  await expect.poll(() => jira.requests.some(({ method }) => method === 'POST')).toBe(true);
  jira.state.isDown = false;
  await delivered();
  expect(jira.tickets).toMatchObject([{ fields: { summary: 'F-01 SQL injection' } }]);
  expect(JSON.stringify(jira.tickets)).toContain('Finished words');
  expect(await admin.json('GET', `${pathOf(other)}/jira`)).toBeNull();
});

test('an issue of which no copy was kept is still reached by a redaction', async () => {
  const setting = await withIssue();
  const { project, issue, jira, patch, paste, redact, ticket, delivered, peerCalls } = setting;
  const image = await paste(issue, 31);
  await patch(issue, { generalDescription: image.markdown, status: 'ready' });
  await ticket(issue);
  await Promise.all([delivered(), peerCalls()]);
  const forget = () =>
    sql(admin.instance, 'UPDATE issue_copy SET content = NULL WHERE project_id = $1', [
      project.uuid,
    ]);
  await forget();
  await redact(image, 32);
  expect(await peerCalls()).toMatchObject([{ widths: [32] }]);

  await forget();
  await patch(issue, { recommendations: 'Half-written' });
  await redact(image, 33);
  expect(await peerCalls()).toMatchObject([{ content: { isWithdrawn: true } }]);
  await delivered();
  expect(setting.widthsInJira()).toEqual([33]);
  expect(JSON.stringify(jira.tickets)).not.toContain('Half-written');
});

test('a webhook is told no note, message, wiki page or draft', async () => {
  const { project, issue, webhook, receiver, patch, pathOf, delivered } = await withIssue();
  await admin.json('POST', `${pathOf(issue)}/messages`, { text: 'Private chat' });
  await admin.json('POST', `${project.path}/graph/nodes`, [
    { nodeId: issue.uuid, text: 'Private note' },
  ]);
  await admin.mutate('createWikiPage', { projectId: project.id, name: 'Private page' });
  await delivered();
  const heard = () => receiver.requests.map(({ body }) => JSON.parse(body.toString()));
  expect(heard().map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      'message.created',
      'note.created',
      'wiki_page.created',
      'issue.created',
    ]),
  );
  expect(JSON.stringify(heard())).not.toMatch(/Private|SQL injection/);

  await admin.json('PATCH', `${project.path}/webhooks/${webhook.id}`, { namesDrafts: true });
  await patch(issue, { weaknessType: 'CWE-89' });
  await delivered();
  expect(heard().at(-1).data.entity.name).toBe('SQL injection');
});

describe('on the client’s side', () => {
  async function withReceivedIssue() {
    const [project, peer] = await Promise.all([
      admin.createProject(),
      ScriptedPeer.pairWith(admin),
    ]);
    await peer.accept(admin, project, 'CLIENT');
    const key = randomUUID();
    const deliver = async (more: object) =>
      expect(await peer.deliver('issue', wireIssue(key, { seen: 2 ** 50, ...more }))).toBeNull();
    await deliver({});
    const [{ uuid }] = await issuesOf(admin, project);
    const statuses = async () => (await issuesOf(admin, project)).map(({ status }) => status);
    const setStatus = (status) =>
      admin.json('PATCH', `${project.path}/graph/issues/${uuid}`, { status });
    return { project, peer, key, deliver, statuses, setStatus };
  }

  test('a status of its own survives Ready, and returns when a result is taken back', async () => {
    const { deliver, statuses, setStatus } = await withReceivedIssue();
    await setStatus('verified');
    await deliver({ status: 'ready' });
    expect(await statuses()).toEqual(['verified']);
    await deliver({ status: 'fix_confirmed' });
    expect(await statuses()).toEqual(['fix_confirmed']);
    await deliver({ status: 'ready' });
    expect(await statuses()).toEqual(['verified']);
  });

  test('a withdrawn issue goes, and comes back with its status', async () => {
    const { peer, deliver, statuses, setStatus } = await withReceivedIssue();
    await setStatus('verified');
    await deliver({ isWithdrawn: true, status: null });
    await deliver({ isWithdrawn: true, status: null });
    expect(await peer.deliver('issue', wireIssue(randomUUID(), { isWithdrawn: true }))).toBeNull();
    expect(await statuses()).toEqual([]);
    await deliver({ status: null });
    expect(await statuses()).toEqual(['verified']);
  });

  test('a request for a retest that was made without a link goes over the next', async () => {
    const { project, peer, key, deliver, setStatus } = await withReceivedIssue();
    await admin.mutate('unlinkProject', { projectId: project.id });
    await setStatus('retest_required');
    await peer.accept(admin, project, 'CLIENT');
    await deliver({ status: null });
    expect(await peer.collect()).toMatchObject([{ kind: 'status', content: { issue: key } }]);
  });
});
