import { beforeAll, describe, expect, test } from 'vitest';
import { Client, sql } from '../../../support/client.ts';
import { sharedInstance } from '../../../support/instance.ts';
import { addContact, finishedIssue, publish, publishedIssue } from '../../../support/portal.ts';
import { writeSummary } from '../../../support/release.ts';

let admin: Client;
let owner: Client;

beforeAll(async () => {
  admin = await Client.admin(sharedInstance());
  owner = await admin.addUser('Lead');
});

const ASSETS = [{ address: '192.0.2.1' }, { address: '192.0.2.2' }];

async function engagement() {
  const project = await owner.createProject();
  const issue = await publishedIssue(owner, project, { assets: ASSETS });
  const contact = await addContact(owner, project);
  const path = `${project.path}/graph/issues/${issue.uuid}`;
  return { project, issue, contact, path, read: () => contact.json('GET', issue.inPortal) };
}

async function publicationOf({ id }) {
  const selection = 'publication { reader { name } changes { before after } }';
  return (await owner.graphql(`{ node(id: "${id}") { ... on Issue { ${selection} } } }`)).node
    .publication;
}

describe('publishing', () => {
  test('gives a copy, whose later edits wait and are shown as a difference', async () => {
    const { project, issue, path, read } = await engagement();
    await owner.json('GET', `${issue.inPortal}?preview=${project.uuid}`);
    expect(await publicationOf(issue)).toEqual({ reader: null, changes: [] });
    await owner.json('PATCH', path, { name: 'Very weak ciphers' });

    expect(await read()).toMatchObject({ name: 'Weak ciphers', reference: 'F-01', state: 'OPEN' });
    expect(await publicationOf(issue)).toEqual({
      reader: { name: 'Client contact' },
      changes: [{ before: 'Weak ciphers', after: 'Very weak ciphers' }],
    });
    await owner.send('POST', `${path}/publication`, {});
    expect(await publicationOf(issue)).toEqual({ reader: null, changes: [] });
    expect(await owner.json('GET', `${issue.inPortal}?preview=${project.uuid}`)).toEqual(
      await read(),
    );
    expect((await read()).name).toBe('Very weak ciphers');
  });

  test('is all or none', async () => {
    const { project, contact } = await engagement();
    const issues = [
      await finishedIssue(owner, project),
      await finishedIssue(owner, project, { name: 'TODO name it' }),
    ];
    await expect(publish(owner, project, ...issues)).rejects.toThrow('The release check stops');
    expect(await contact.json('GET', '/api/portal/findings')).toHaveLength(1);
  });

  test('ends with a withdrawal, a deletion or a dismissal', async () => {
    const { project, issue, contact, path } = await engagement();
    const [deleted, dismissed] = [
      await publishedIssue(owner, project),
      await publishedIssue(owner, project),
    ];
    await owner.send('DELETE', `${path}/publication`);
    await owner.mutate('deleteIssues', { projectId: project.id, issueIds: [deleted.id] });
    await owner.mutate('updateIssue', {
      issueId: dismissed.id,
      dismissal: { reason: 'FALSE_POSITIVE' },
    });
    expect(await contact.json('GET', '/api/portal/findings')).toEqual([]);
    for (const { inPortal } of [issue, deleted, dismissed])
      expect((await contact.send('POST', `${inPortal}/messages`, { text: 'Hello?' })).status).toBe(
        404,
      );
  });

  test('masks a credential that is stored later, and search cannot guess at it', async () => {
    const { project, contact } = await engagement();
    const issue = await publishedIssue(owner, project, { name: 'Login with Tide&Anchor2026!' });
    await owner.mutate('createCredential', {
      projectId: project.id,
      type: 'password',
      value: 'Tide&Anchor2026!',
    });
    expect((await contact.json('GET', issue.inPortal)).name).toBe('Login with [masked]');
    expect(await contact.json('GET', '/api/portal/findings?search=Anchor20')).toEqual([]);
    expect(await contact.json('GET', '/api/portal/findings?search=login')).toHaveLength(1);
  });

  test('an update is refused if it holds more than was looked at', async () => {
    const { project, issue, path, read } = await engagement();
    const seen = async () =>
      (await owner.graphql(`{ node(id: "${issue.id}") { ... on Issue { publishingDigest } } }`))
        .node.publishingDigest;
    const publishAs = (digest: string) =>
      owner.attempt('publishIssues', {
        projectId: project.id,
        issueIds: [issue.id],
        digests: [digest],
      });
    const before = await seen();
    await owner.json('PATCH', path, { recommendations: 'Unseen words' });

    expect((await publishAs(before)).error.message).toContain('has just changed');
    expect(JSON.stringify(await read())).not.toContain('Unseen');
    expect((await publishAs(await seen())).error).toBeNull();
    expect(JSON.stringify(await read())).toContain('Unseen');
  });

  test('a credential that is waived for the portal stays masked in reports, and the waiver can be revoked', async () => {
    const { project, issue, path } = await engagement();
    const value = 'Tide&Anchor2026!';
    await owner.mutate('createCredential', { projectId: project.id, type: 'password', value });
    await owner.json('PATCH', path, { recommendations: `Change ${value}` });
    const problems = async () =>
      (
        await owner.graphql(
          `{ node(id: "${issue.id}") { ... on Issue { publishingProblems(withWaived: true) { key waiver { reason } } } } }`,
        )
      ).node.publishingProblems;
    const [{ key }] = await problems();
    const waiver = { keys: [key], reason: 'It is masked', issueUuid: issue.uuid };
    await owner.mutate('waiveReleaseProblems', { projectId: project.id, ...waiver });
    await publish(owner, project, issue);

    const report = await owner.json('GET', `/api/reports/b/${project.uuid}?debug=true`);
    expect(JSON.stringify(report)).toContain('[masked]');
    expect(JSON.stringify(report)).not.toContain('Anchor2026');
    expect(await problems()).toEqual([{ key, waiver: { reason: 'It is masked' } }]);
    await owner.mutate('revokeReleaseWaiver', { projectId: project.id, key });
    expect(await problems()).toEqual([{ key, waiver: null }]);
  });

  test('a final report brings no withdrawn finding, and none that says other things by now', async () => {
    const { project, issue, contact } = await engagement();
    const second = await finishedIssue(owner, project, { name: 'Second' });
    await writeSummary(owner, project);
    await owner.mutate('withdrawIssues', { projectId: project.id, issueIds: [issue.id] });
    await owner.mutate('finalizeReport', { projectId: project.id, format: 'PPTX' });
    const version = `${project.path}/report/versions/1`;
    await (await owner.send('GET', `${version}/file`)).bytes();
    const publishAll = () => owner.send('POST', `${version}/publication`, { withFindings: true });

    await owner.mutate('updateIssue', { issueId: second.id, name: 'Scribble' });
    expect((await (await publishAll()).json()).detail).toContain('has changed since version 1');
    await owner.mutate('updateIssue', { issueId: second.id, name: 'Second' });
    await publishAll();
    expect(await contact.json('GET', '/api/portal/findings')).toMatchObject([{ name: 'Second' }]);
  });

  test('a final report brings its findings, and is kept from a limited contact', async () => {
    const { project, issue, contact } = await engagement();
    const limited = await addContact(owner, project, { issueIds: [issue.id] });
    await finishedIssue(owner, project, { name: 'Second' });
    await writeSummary(owner, project);
    await owner.mutate('finalizeReport', { projectId: project.id, format: 'PPTX' });
    const version = `${project.path}/report/versions/1`;
    const file = await (await owner.send('GET', `${version}/file`)).bytes();
    expect(await contact.json('GET', '/api/portal/reports')).toEqual([]);

    await owner.send('POST', `${version}/publication`, { withFindings: true });
    const [{ url }] = await contact.json('GET', '/api/portal/reports');
    expect(await (await contact.send('GET', url)).bytes()).toEqual(file);
    expect(await contact.json('GET', '/api/portal/findings')).toHaveLength(2);
    expect((await limited.send('GET', url)).status).toBe(404);
    await owner.send('DELETE', `${version}/publication`);
    expect((await contact.send('GET', url)).status).toBe(404);
  });
});

describe('a contact', () => {
  test('has a conversation apart from the team’s, with attachments', async () => {
    const { project, issue, contact, path, read } = await engagement();
    await owner.json('POST', `${path}/messages`, { text: 'Between us' });
    const file = await contact.json(
      'POST',
      `${issue.inPortal}/files?filename=app.log`,
      Buffer.from('A log'),
    );
    const text = `[@Lead](mention:${owner.user.uuid}) why?`;
    await contact.send('POST', `${issue.inPortal}/messages`, { text, assets: ['192.0.2.1'] });
    await owner.mutate('postMessage', { issueId: issue.id, text: 'Because', isShared: true });

    expect((await read()).messages).toMatchObject([
      { text: '`192.0.2.1`\n\n@Lead why?', isFromTeam: false },
      { text: 'Because', isFromTeam: true, authorName: 'Lead' },
    ]);
    expect(await (await contact.send('GET', `${issue.inPortal}/files/${file.uuid}`)).text()).toBe(
      'A log',
    );
    expect(await (await owner.send('GET', `/api/files/${file.uuid}`)).text()).toBe('A log');

    // Whoever may see only the issue that took it in learns nothing of this one.
    const target = await publishedIssue(owner, project);
    await owner.mutate('mergeIssues', { issueId: target.id, sourceIds: [issue.id] });
    expect(await contact.json('GET', target.inPortal)).toMatchObject({ messages: [], assets: [] });
    expect((await contact.send('GET', `${target.inPortal}/files/${file.uuid}`)).status).toBe(404);
  });

  test('asks for a retest, which becomes a round and ends with its published result', async () => {
    const { project, issue, contact, read } = await engagement();
    const ask = () => contact.json('POST', `${issue.inPortal}/responses`, { kind: 'RETEST' });
    await Promise.all([ask(), ask()]);
    const queue = `${project.path}/retest-requests`;
    const [request, ...more] = await owner.json('GET', queue);
    expect([request.issueUuid, more]).toEqual([issue.uuid, []]);

    const round = `${project.path}/retests/${(await owner.json('POST', `${queue}/round`)).id}`;
    expect((await owner.send('POST', `${queue}/round`)).status).toBe(409);
    expect(
      (await contact.send('DELETE', `${issue.inPortal}/responses/${request.response.id}`)).status,
    ).toBe(409);
    const checks = await owner.json('GET', `${round}/issues/${issue.uuid}/checks`);
    await owner.json('POST', `${round}/results`, {
      checkIds: checks.map(({ id }) => id),
      outcome: 'FIXED',
    });
    expect(await read()).toMatchObject({
      state: 'OPEN',
      results: [],
      responses: [{ beingRetested: true }],
    });

    await publish(owner, project, issue);
    expect(await read()).toMatchObject({
      state: 'FIXED',
      results: [{ outcome: 'FIXED' }, { outcome: 'FIXED' }],
      responses: [],
    });
    expect(await owner.json('GET', queue)).toEqual([]);
  });

  test('loses no remark by asking for a retest again', async () => {
    const { project, issue, contact, read } = await engagement();
    for (const text of [null, 'Changed today.', 'Again.', 'Again.', null])
      await contact.json('POST', `${issue.inPortal}/responses`, { kind: 'RETEST', text });
    const remarks = [{ text: 'Changed today.' }, { text: 'Again.' }];
    expect((await read()).responses).toMatchObject(remarks);

    const { id } = await owner.json('POST', `${project.path}/retest-requests/round`);
    const checks = `${project.path}/retests/${id}/issues/${issue.uuid}/checks`;
    expect(await owner.json('GET', checks)).toHaveLength(2);
    expect((await read()).responses).toMatchObject(remarks.map(() => ({ beingRetested: true })));
  });

  test('keeps a request for an asset that has no result yet', async () => {
    const { project, issue, contact, read } = await engagement();
    for (const assets of [['192.0.2.1'], ['192.0.2.2'], []])
      await contact.json('POST', `${issue.inPortal}/responses`, { kind: 'RETEST', assets });
    const { id } = await owner.json('POST', `${project.path}/retest-requests/round`);
    const round = `${project.path}/retests/${id}`;
    const [first] = await owner.json('GET', `${round}/issues/${issue.uuid}/checks`);
    await owner.json('POST', `${round}/results`, { checkIds: [first.id], outcome: 'FIXED' });
    await publish(owner, project, issue);

    expect((await read()).responses).toMatchObject([{ assets: ['192.0.2.2'] }, { assets: [] }]);
  });

  test('who is limited gets no earlier conversation, and takes back nothing of others', async () => {
    const { project, issue, contact, read } = await engagement();
    await contact.send('POST', `${issue.inPortal}/messages`, { text: 'Our supplier is slow' });
    await contact.json('POST', `${issue.inPortal}/responses`, {
      kind: 'PLAN',
      owner: 'Operations',
    });
    const supplier = await addContact(owner, project, { issueIds: [issue.id] });
    await contact.send('POST', `${issue.inPortal}/messages`, { text: 'Welcome' });
    const [{ id }] = (await read()).responses;

    expect((await supplier.json('GET', issue.inPortal)).messages).toMatchObject([
      { text: 'Welcome' },
    ]);
    expect((await supplier.send('DELETE', `${issue.inPortal}/responses/${id}`)).status).toBe(403);
    await supplier.json('POST', `${issue.inPortal}/responses`, { kind: 'PLAN', owner: 'Us' });
    expect((await read()).responses).toHaveLength(2);
  });

  test('accepts a risk with a reason, asset by asset, and until a day', async () => {
    const { issue, contact, read } = await engagement();
    const responses = `${issue.inPortal}/responses`;
    const acceptance = { kind: 'ACCEPTANCE', text: 'It goes in spring', date: '2099-01-01' };
    for (const wrong of [{ text: '' }, { date: '2020-01-01' }, { assets: ['192.0.2.9'] }])
      expect((await contact.send('POST', responses, { ...acceptance, ...wrong })).status).toBe(400);

    const acceptOn = (asset: string) =>
      contact.json('POST', responses, { ...acceptance, assets: [asset] });
    expect((await acceptOn('192.0.2.1')).state).toBe('OPEN');
    const { state, responses: given } = await acceptOn('192.0.2.2');
    expect(state).toBe('ACCEPTED');
    expect((await contact.json('DELETE', `${responses}/${given[1].id}`)).state).toBe('OPEN');
    await acceptOn('192.0.2.2');
    await sql(admin.instance, `UPDATE client_response SET date = '2020-01-01' WHERE id = $1`, [
      given[0].id,
    ]);
    expect((await read()).state).toBe('OPEN');
  });

  test('gets a tracker in which their words stay text, and each look is audited', async () => {
    const { project, issue, contact, read } = await engagement();
    await read();
    await contact.json('POST', `${issue.inPortal}/responses`, {
      kind: 'PLAN',
      owner: '=1+1',
      date: '2099-03-01',
    });
    const tracker = await (await contact.send('GET', '/api/portal/tracker?format=csv')).text();
    expect(tracker).toMatch(/Weak ciphers.*F-01[^]*'=1\+1.*2099-03-01/);
    const entries = await sql(
      admin.instance,
      `SELECT label FROM audit_entry WHERE project_id = $1 AND action::text LIKE 'PORTAL%' ORDER BY id`,
      [project.uuid],
    );
    expect(entries.map(({ label }) => label)).toEqual(['Finding F-01', 'The tracker as csv']);
  });
});
