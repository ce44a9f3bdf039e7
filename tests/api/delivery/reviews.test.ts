import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { applyMigrations, migrate, readMigrations } from '../../../api/platform/migrate.ts';
import { Client, form, type TestProject, toGlobalId } from '../../support/client.ts';
import { importScan } from '../../support/imports.ts';
import { nessusReport } from '../../support/nessus.ts';
import { sharedInstance } from '../../support/instance.ts';
import { solidPng } from '../../support/png.ts';
import { problemsOnceRead, writeSummary, WRITTEN_UP } from '../../support/release.ts';
import { createDatabase } from '../../support/servers.ts';

let admin: Client;

beforeAll(async () => {
  admin = await Client.admin(sharedInstance());
});

async function engagement() {
  const author = await admin.addUser('Author');
  const project = await author.createProject();
  const reviewer = await admin.addMember(project, 'READONLY');
  const { section } = await writeSummary(author, project);
  const issue = await author.createIssue(project, {
    status: 'ready',
    probability: 2,
    criticality: 2,
    customFields: WRITTEN_UP,
  });
  return {
    author,
    project,
    reviewer,
    section,
    issue,
    path: `${project.path}/graph/issues/${issue.uuid}`,
  };
}

const problemsIn = async (client: Client, project: TestProject) =>
  (await problemsOnceRead(client, project)).map(({ kind, placeName, field, detail }) =>
    [kind, placeName, field, detail].filter(Boolean).join(' | '),
  );
const queueOf = async (client: Client) =>
  (await client.json('GET', '/api/reviews')).map(({ task, name }) => `${task} ${name}`);

async function reviewOf(client: Client, { id }) {
  const review = 'review { state viewerCanSubmit changes { field before after } }';
  return (
    await client.graphql(
      `{ node(id: "${id}") { ... on Issue { ${review} } ... on ReportSection { ${review} } } }`,
    )
  ).node.review;
}

test('a review goes back and forth, and waits in one queue at a time', async () => {
  const { author, project, reviewer, issue, path } = await engagement();
  await author.createIssue(project, { name: 'Another' });
  async function standing() {
    const { state } = await author.json('GET', `${path}/review`);
    const { project: listed } = await author.graphql(
      `{ project(uuid: "${project.uuid}") { issues(filter: { reviewStates: [${state}] }) { totalCount } } }`,
    );
    return [state, listed.issues.totalCount, await queueOf(reviewer), await queueOf(author)];
  }
  const request = () =>
    author.json('POST', `${path}/review/request`, { reviewerUuid: reviewer.user.uuid });
  const rewrite = (generalDescription: string) =>
    author.json('PATCH', path, { additionalFields: { generalDescription } });

  expect(await standing()).toEqual(['NO_REVIEWER', 2, [], []]);
  const stranger = await author.send('POST', `${path}/review/request`, { reviewerUuid: 'nobody' });
  expect((await stranger.json()).detail).toMatch(/^reviewerUuid: This person has no access/);
  await request();
  expect(await standing()).toEqual(['PENDING', 1, ['REVIEW Weak ciphers'], []]);
  expect((await author.send('POST', `${path}/review/request-changes`)).status).toBe(403);
  await reviewer.json('POST', `${path}/review/request-changes`);
  expect(await standing()).toEqual(['CHANGES_REQUESTED', 1, [], ['REVISE Weak ciphers']]);
  expect(await problemsIn(author, project)).toEqual(['CHANGES_REQUESTED | Weak ciphers']);

  await rewrite('It is very weak.');
  await request();
  expect(await reviewOf(reviewer, issue)).toEqual({
    ...{ state: 'PENDING', viewerCanSubmit: true },
    changes: [{ field: 'Description', before: 'It is weak.', after: 'It is very weak.' }],
  });
  await reviewer.json('POST', `${path}/review`);
  expect(await standing()).toEqual(['APPROVED', 1, [], []]);
  await rewrite('It is weak after all.');
  expect(await standing()).toEqual(['CHANGED', 1, ['REVIEW Weak ciphers'], []]);

  await author.mutate('deleteIssue', { issueId: issue.id });
  expect(await queueOf(reviewer)).toEqual([]);
  await author.mutate('restoreIssues', { projectId: project.id, issueIds: [issue.id] });
  await author.json('POST', `${path}/review/request`, { reviewerUuid: null });
  expect(await standing()).toEqual(['NO_REVIEWER', 2, [], []]);
});

test('a change from outside the issue brings it back to its reviewer, who must read it again', async () => {
  const { author, project, reviewer } = await engagement();
  const scan = nessusReport([{ host: '192.0.2.7', plugin: 1, name: 'Scanned' }]);
  await importScan(author, project, scan);
  const { id, uuid } = (await author.json('GET', `${project.path}/graph/issues`)).find(
    ({ name }) => name === 'Scanned',
  );
  const path = `${project.path}/graph/issues/${uuid}/review`;
  await author.json('POST', `${path}/request`, { reviewerUuid: reviewer.user.uuid });
  const [host] = await author.json('GET', `${project.path}/graph`);
  async function useSchema(name: string, hidden: boolean) {
    const fields = [{ name: 'cost', displayName: 'Cost', type: 'INTEGER', hidden }];
    const input = { projectId: project.id, name, fields };
    const { issueSchema } = await author.mutate('createIssueSchema', input, 'issueSchema { id }');
    await author.mutate('setProjectIssueSchema', {
      projectId: project.id,
      issueSchemaId: issueSchema.id,
    });
  }
  await useSchema('Cost hidden', true);
  const additionalFields = { generalDescription: 'Found in {{project.name}}.', cost: 3 };
  await author.json('PATCH', `${project.path}/graph/issues/${uuid}`, { additionalFields });
  const changes = {
    placeholder: () => author.json('PATCH', project.path, { projectName: randomUUID() }),
    schema: () => useSchema('Cost shown', false),
    evidence: () => importScan(author, project, scan.replace('Seen by', 'Seen again by')),
    request: () =>
      author.mutate('addHttpRequest', {
        parentId: toGlobalId('Issue', id),
        request: 'GET / HTTP/1.1',
      }),
    address: () =>
      author.json('PATCH', `${project.path}/graph/nodes/${host.id}`, { ip: '192.0.2.8' }),
  };

  for (const [name, change] of Object.entries(changes)) {
    const { stamp } = await reviewer.json('GET', path);
    await reviewer.json('POST', `${path}?stamp=${stamp}`);
    expect(await queueOf(reviewer), name).toEqual([]);
    await change();
    expect(await queueOf(reviewer), name).toEqual(['REVIEW Scanned']);
    expect((await reviewer.send('POST', `${path}?stamp=${stamp}`)).status, name).toBe(409);
  }
});

test('a section is reviewed in the same way', async () => {
  const { author, project, reviewer, section } = await engagement();
  const nodeId = section.id;
  await author.mutate('requestReview', { nodeId, reviewerId: reviewer.user.id });
  expect(await queueOf(reviewer)).toEqual(['REVIEW Executive summary']);
  expect(await problemsIn(author, project)).toEqual(['NOT_APPROVED | Executive summary']);
  expect(
    (await reviewer.attempt('submitReview', { nodeId, verdict: 'APPROVED', stamp: '7' })).error
      .__typename,
  ).toBe('ConflictError');
  const { stamp } = await reviewer.json(
    'GET',
    `${project.path}/report/sections/${section.uuid}/review`,
  );
  await reviewer.mutate('submitReview', { nodeId, verdict: 'APPROVED', stamp });
  expect([await problemsIn(author, project), await queueOf(reviewer)]).toEqual([[], []]);
  await author.mutate('updateReportSection', { sectionId: nodeId, markdown: 'All is well.' });
  expect(await problemsIn(author, project)).toEqual([
    'CHANGED_SINCE_APPROVAL | Executive summary | Text',
  ]);

  const markdown = 'All is well in {{project.name}}.';
  await author.mutate('updateReportSection', { sectionId: nodeId, markdown });
  const path = `${project.path}/report/sections/${section.uuid}/review`;
  const approved = await reviewer.json('POST', path);
  expect(await problemsIn(author, project)).toEqual([]);
  await author.json('PATCH', project.path, { projectName: randomUUID() });
  expect([await problemsIn(author, project), await queueOf(reviewer)]).toEqual([
    ['CHANGED_SINCE_APPROVAL | Executive summary | Text'],
    ['REVIEW Executive summary'],
  ]);
  expect((await reviewer.send('POST', `${path}?stamp=${approved.stamp}`)).status).toBe(409);
});

test('a section is written, commented on and reviewed through REST', async () => {
  const { author, project, reviewer, issue } = await engagement();
  const sections = `${project.path}/report/sections`;
  const made = { kind: 'CUSTOM', title: 'Thanks', markdown: 'We thank the old team.' };
  const { uuid, version } = await author.json('POST', sections, made);
  const path = `${sections}/${uuid}`;
  expect(await reviewer.json('GET', sections)).toMatchObject([{ kind: 'SUMMARY' }, made]);

  await author.json('POST', `${path}/review/request`, { reviewerUuid: reviewer.user.uuid });
  const add = async (body: object) =>
    `${path}/comments/${(await reviewer.json('POST', `${path}/comments`, { field: 'text', ...body })).id}`;
  const question = await add({ quote: 'team', text: 'Which?' });
  const taken = await add({ quote: 'old', replacement: 'whole' });
  expect(await add({ quote: 'team', text: 'Which?' }), 'a repeat').toBe(question);
  expect(await add({ quote: 'old', replacement: 'whole' }), 'a repeat').toBe(taken);
  const declined = await add({ quote: 'We', replacement: 'I' });
  await reviewer.json('POST', `${path}/review/request-changes?version=${version}`);
  expect(await queueOf(author)).toEqual(['REVISE Thanks']);

  await author.json('POST', `${question}/replies`, { text: 'Operations' });
  for (const step of [
    `${question}/resolve`,
    `${question}/reopen`,
    `${taken}/accept`,
    `${declined}/reject`,
  ])
    await author.json('POST', step);
  expect(await reviewer.json('GET', `${path}/comments`)).toMatchObject([
    { state: 'OPEN', passage: { words: 'team' }, replies: [{ text: 'Operations' }] },
    { state: 'ACCEPTED' },
    { state: 'REJECTED' },
  ]);
  expect((await reviewer.json('GET', path)).markdown).toBe('We thank the whole team.');
  const stale = { markdown: 'Lost', baseVersion: version };
  expect((await author.send('PATCH', path, stale)).status).toBe(409);
  expect((await reviewer.send('POST', `${path}/review?version=${version}`)).status).toBe(409);

  expect((await reviewer.json('POST', `${path}/review`)).state).toBe('APPROVED');
  const { stamp } = await reviewer.json('GET', `${path}/review`);
  await author.json('PATCH', path, { title: 'Our thanks' });
  expect((await reviewer.send('POST', `${path}/review?stamp=${stamp}`)).status).toBe(409);
  expect(await author.json('GET', `${path}/review`)).toMatchObject({
    state: 'CHANGED',
    changedParts: ['Title'],
  });
  await reviewer.send('DELETE', `${path}/review`);
  expect((await author.json('GET', `${path}/review`)).state).toBe('PENDING');

  expect((await author.send('GET', `${sections}/${issue.uuid}/review`)).status).toBe(404);
  await author.send('DELETE', path);
  expect([await queueOf(reviewer), await author.json('GET', sections)]).toMatchObject([
    [],
    [{ title: 'Executive summary' }],
  ]);
});

test('a project can require reviews, and by someone other than the author', async () => {
  const { author, project, reviewer, issue, section } = await engagement();
  await author.mutate('approveIssue', { issueId: issue.id });
  await author.mutate('setReviewRules', { projectId: project.id, isRequired: true });
  expect(await problemsIn(author, project)).toEqual([
    'NOT_APPROVED | Executive summary | No review was requested',
  ]);

  await author.mutate('setReviewRules', { projectId: project.id, needsSecondPerson: true });
  expect(await reviewOf(author, issue)).toMatchObject({ state: 'PENDING', viewerCanSubmit: false });
  expect(await queueOf(author)).toEqual(['HAND_OVER Weak ciphers']);
  const refusals = [
    await author.attempt('submitReview', { nodeId: section.id, verdict: 'APPROVED' }),
    await author.attempt('requestReview', { nodeId: issue.id, reviewerId: author.user.id }),
  ];
  for (const { error } of refusals)
    expect(error.message).toContain('a reviewer who is not the author');

  for (const { id: nodeId } of [issue, section]) {
    await author.mutate('requestReview', { nodeId, reviewerId: reviewer.user.id });
    await reviewer.mutate('submitReview', { nodeId, verdict: 'APPROVED' });
  }
  expect([await problemsIn(author, project), await queueOf(author)]).toEqual([[], []]);
});

test('authors are those who wrote, wherever a merge or a split takes their words', async () => {
  const { author, project } = await engagement();
  const colleague = await admin.addMember(project, 'EDIT');
  await author.mutate('setReviewRules', { projectId: project.id, needsSecondPerson: true });
  const mayApprove = async (issue) => [
    (await reviewOf(author, issue)).viewerCanSubmit,
    (await reviewOf(colleague, issue)).viewerCanSubmit,
  ];
  const assets = [{ address: '192.0.2.1' }, { address: '192.0.2.2' }];
  const own = await author.createIssue(project, { assets, customFields: WRITTEN_UP });
  const write = (customFields: object) =>
    colleague.mutate('updateIssue', { issueId: own.id, customFields });

  const refused = await author.attempt('updateIssue', {
    issueId: own.id,
    reviewerId: author.user.id,
  });
  expect(refused.error.message).toContain('a reviewer who is not the author');
  await write({ generalDescription: 'It is weak!' });
  expect(await mayApprove(own), 'corrected').toEqual([false, true]);

  const { node } = await author.graphql(
    `{ node(id: "${own.id}") { ... on Issue { affectedAssets { nodes { id } } } } }`,
  );
  const split = { issueId: own.id, assetIds: [node.affectedAssets.nodes[0].id] };
  const { issue: part } = await colleague.mutate('splitIssue', split, 'issue { id }');
  expect(await mayApprove(part), 'split').toEqual([false, true]);

  const customFields = { reproduceDescription: 'Connect.' };
  const other = await author.createIssue(project, { customFields });
  await colleague.mutate('mergeIssues', { issueId: own.id, sourceIds: [other.id] });
  expect(await mayApprove(own), 'merged by the colleague').toEqual([false, true]);
  const theirs = await colleague.createIssue(project, { customFields: WRITTEN_UP });
  await author.mutate('mergeIssues', { issueId: own.id, sourceIds: [theirs.id] });
  expect(await mayApprove(own), 'merged with their words').toEqual([false, false]);
  await author.mutate('restoreIssues', { projectId: project.id, issueIds: [theirs.id] });
  expect(await mayApprove(own), 'taken apart').toEqual([false, true]);

  await write({ technicalDescription: 'All of this is mine.' });
  expect(await mayApprove(own), 'a text of their own').toEqual([false, false]);
});

test('the release check lists what is unfinished', async () => {
  const author = await admin.addUser('Author');
  const project = await author.createProject();
  const issue = await author.createIssue(project, {
    name: 'Blank',
    probability: 2,
    criticality: 2,
  });
  await author.mutate('chooseReportFindings', {
    projectId: project.id,
    issueIds: [issue.id],
    isIncluded: true,
  });
  const { uuid } = await author.json(
    'POST',
    `${project.path}/graph/file_node`,
    form({ nodeId: issue.uuid }, solidPng(4, 4, 0), 'a.png'),
  );
  const captions = [
    'Screenshot',
    'Screenshot 2026-01-05 at 10.11.12 AM',
    'Screenshot of the sign-in',
  ];
  const field = 'technicalDescription';
  await author.mutate('updateIssue', {
    issueId: issue.id,
    customFields: {
      [field]: captions.map((caption) => `![${caption}](/api/files/${uuid})`).join('\n\n'),
    },
  });
  const add = (input: object) =>
    author.mutate('addComment', { nodeId: issue.id, field, ...input }, 'comment { id }');
  await add({ quote: 'sign-in', replacement: 'login' });
  await add({ text: 'A private remark' });
  await author.mutate('resolveComments', {
    commentIds: [(await add({ text: 'Settled' })).comment.id],
  });

  expect(await problemsIn(author, project)).toEqual([
    'OPEN_SUGGESTION | Blank | Technical details | 1 open',
    'OPEN_COMMENT | Blank | Technical details | 1 open',
    'DRAFT | Blank',
    'EMPTY_TEXT | Executive summary',
    'EMPTY_TEXT | Blank | Description',
    'EMPTY_TEXT | Blank | Recommendations',
    `DEFAULT_CAPTION | Blank | Technical details | ${captions.slice(0, 2).join(', ')}`,
  ]);

  const chapters = [{ chapter: 'FINDINGS', isShown: true }];
  await admin.mutate('updateReportSettings', { projectId: project.id, chapters });
  expect(await problemsIn(author, project)).not.toContain('EMPTY_TEXT | Executive summary');
});

test('the release check lists an unfilled placeholder, and a template’s words in another language', async () => {
  const { author, project, issue } = await engagement();
  const generalDescription = 'The lighthouse keeper leaves the lamp room unlocked at night.';
  const { template } = await admin.mutate(
    'createIssueTemplate',
    { name: `Lamp ${project.uuid}`, fields: { generalDescription } },
    'template { name }',
  );
  const recommendations = '{{project.name}} of {{client.name}}, but not `{{client.address}}`';
  await author.mutate('updateIssue', {
    issueId: issue.id,
    customFields: { generalDescription, recommendations },
  });
  await author.mutate('updateProject', { projectId: project.id, language: 'de' });
  expect(await problemsIn(author, project)).toEqual([
    'UNFILLED_PLACEHOLDER | Weak ciphers | Recommendations | client.name',
    `MISSING_TRANSLATION | Weak ciphers | Description | “${template.name}” in English`,
  ]);
});

test('an approval from before reviews had states is kept', async () => {
  const database = await createDatabase();
  const pool = new pg.Pool({ connectionString: database.url }).on('error', () => {});
  onTestFinished(() => pool.end().then(database.drop));
  await applyMigrations(pool, (await readMigrations()).slice(0, 18));
  const id = randomUUID();
  await pool.query(`
    SET session_replication_role = replica;
    INSERT INTO app_user (id, name, email, login) VALUES ('${id}', 'Reviewer', 'r@example.com', 'r');
    INSERT INTO project (id, group_id, name, start_date, end_date) VALUES ('${id}', '${id}', 'Old', now(), now());
    INSERT INTO node (id, project_id, kind) VALUES (1, '${id}', 'ISSUE');
    INSERT INTO issue (id, project_id, name, reviewer_id) VALUES (1, '${id}', 'Approved', '${id}');
    INSERT INTO issue_approval VALUES (1, '${id}', '${id}', '{"name":"abc"}', '2026-01-05T10:00Z');
    RESET session_replication_role`);
  await migrate(pool);
  expect((await pool.query('SELECT * FROM review')).rows).toMatchObject([
    {
      node_id: '1',
      verdict: 'APPROVED',
      judge_id: id,
      judged_at: new Date('2026-01-05T10:00Z'),
      fingerprints: { name: 'abc' },
    },
  ]);
});
