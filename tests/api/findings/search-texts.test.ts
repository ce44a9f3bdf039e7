import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { Client, type TestProject } from '../../support/client.ts';
import { sharedInstance } from '../../support/instance.ts';
import { addContact } from '../../support/portal.ts';

const QUERY = `query ($text: String!, $filter: TextHitFilter, $first: Int, $after: String, $last: Int, $before: String) {
  searchTexts(text: $text, filter: $filter, first: $first, after: $after, last: $last, before: $before) {
    totalCount
    pageInfo { hasNextPage startCursor endCursor }
    nodes { kind title excerpt path issue { uuid } project { name } }
  }
}`;

let admin: Client;
let tester: Client;
let old: TestProject;
let current: TestProject;
let issue;
let client;

const search = async (text: string, variables = {}, as = tester) =>
  (await as.graphql(QUERY, { text, ...variables })).searchTexts;
const titles = async (text: string, filter = {}) =>
  (await search(text, { filter })).nodes.map(({ kind, title }) => `${kind} ${title}`).sort();
const described = (markdown: string) => ({ texts: [{ field: 'generalDescription', markdown }] });

/** An issue with the word in every kind of text that can be on one. */
async function issueWith(project: TestProject, word: string, input = {}) {
  const made = await tester.createIssue(project, { ...described(`A ${word} text`), ...input });
  await tester.mutate('postMessage', { issueId: made.id, text: `Ask about the ${word}` });
  const comment = { nodeId: made.id, field: 'generalDescription', text: `Which ${word}?` };
  await tester.mutate('addComment', comment);
  let parentId = made.id;
  for (const text of ['First', 'Second', `A ${word} reply`])
    parentId = (await tester.mutate('addNote', { parentId, text }, 'note { id }')).note.id;
  return made;
}

beforeAll(async () => {
  admin = await Client.admin(sharedInstance());
  tester = await admin.addUser();
  const name = `Quay ${randomUUID()}`;
  ({ client } = await tester.mutate('createClient', { name }, 'client { id uuid }'));
  old = await tester.createProject({ name: 'Texts of last year', description: 'A breakwater' });
  current = await tester.createProject({ name: 'Texts of this year' });
  await tester.mutate('updateProject', { projectId: old.id, clientId: client.id });
  issue = await issueWith(old, 'breakwater', { name: 'Open gate', probability: 3, criticality: 3 });
  const { section } = await tester.mutate(
    'createReportSection',
    { projectId: old.id, kind: 'SUMMARY', title: 'Executive summary' },
    'section { id }',
  );
  await tester.mutate('updateReportSection', {
    sectionId: section.id,
    markdown: `${'Filler text. '.repeat(200)}The breakwater gave **domain\nadministrator** rights.`,
  });
  await tester.json('PUT', `${old.path}/archive`, { archived: true });
  await tester.mutate('createWikiPage', { projectId: current.id, name: 'Breakwater access' });
  await tester.mutate('addChecklistItems', {
    projectId: current.id,
    items: [{ name: 'Walk the site', text: 'Along the breakwater, as administrator of a domain' }],
  });
});

test('suggested words are found only once they are accepted', async () => {
  const { uuid } = await tester.createIssue(current, {
    name: 'Loose rope',
    ...described('A knot'),
  });
  const comments = `${current.path}/graph/issues/${uuid}/comments`;
  const suggestion = { field: 'generalDescription', quote: 'knot', replacement: 'bowline' };
  const { id } = await tester.json('POST', comments, suggestion);
  expect(await titles('bowline')).toEqual([]);
  await tester.json('POST', `${comments}/${id}/accept`);
  expect(await titles('bowline')).toEqual(['ISSUE Loose rope']);
});

test('one word is found in every kind of text, also in an archived project', async () => {
  expect(await titles('BREAKWAT')).toEqual([
    'CHECKMARK Walk the site',
    'COMMENT Open gate',
    'ISSUE Open gate',
    'MESSAGE Open gate',
    'NOTE Open gate',
    'PROJECT Texts of last year',
    'REPORT_SECTION Executive summary',
    'WIKI_PAGE Breakwater access',
  ]);
  const { nodes } = await search('breakwater');
  expect(nodes[0].title).toBe('Breakwater access');
  expect(nodes.find(({ kind }) => kind === 'NOTE')).toMatchObject({
    excerpt: 'A breakwater reply',
    path: `/project/${old.uuid}/issue/${issue.uuid}`,
    issue: { uuid: issue.uuid },
  });
});

test('a phrase is found across marks and lines, and its excerpt shows it', async () => {
  expect(await titles('domain administrator')).toHaveLength(2);
  for (const phrase of ['"gave domain administrator rights"', '„domain administrator“']) {
    expect((await search(phrase)).nodes).toMatchObject([
      { excerpt: expect.stringMatching(/The breakwater gave domain administrator rights\.$/) },
    ]);
  }
  expect(await titles('"domain (admin"')).toEqual([]);
  expect(await titles('break%ter')).toEqual([]);
});

test('filters narrow by kind, risk, project, client, archive and age', async () => {
  const counts = await Promise.all(
    [
      { kinds: ['MESSAGE', 'NOTE'] },
      { risks: ['HIGH', 'CRITICAL'] },
      { risks: ['LOW'] },
      { risks: ['HIGH'], kinds: ['NOTE'] },
      { projectUuid: current.uuid },
      { clientUuid: client.uuid },
      { isArchived: false },
      { isArchived: true },
      { since: '2999-01-01T00:00:00Z' },
    ].map(async (filter) => (await search('breakwater', { filter })).totalCount),
  );
  expect(counts).toEqual([2, 1, 0, 0, 2, 6, 2, 6, 0]);
});

test('pages hold every hit once, beyond 25 and in both directions', async () => {
  const names = Array.from({ length: 30 }, (_, index) => `Bollard ${index}`);
  for (const name of names) await tester.createIssue(current, { name });
  const first = await search('bollard', { first: 26 });
  const second = await search('bollard', { first: 26, after: first.pageInfo.endCursor });
  const back = await search('bollard', { last: 2, before: second.pageInfo.startCursor });

  expect([first.totalCount, second.totalCount, second.pageInfo.hasNextPage]).toEqual([
    30,
    30,
    false,
  ]);
  expect([...first.nodes, ...second.nodes].map(({ title }) => title)).toEqual(names.toReversed());
  expect(back.nodes).toEqual(first.nodes.slice(-2));
});

test('what is on a deleted issue is found again only once that is restored', async () => {
  const { id } = await issueWith(current, 'capstan');
  await tester.mutate('deleteIssue', { issueId: id });
  expect(await titles('capstan')).toEqual([]);
  await tester.mutate('restoreIssues', { projectId: current.id, issueIds: [id] });
  expect(await titles('capstan')).toHaveLength(4);
});

test('the log and the clean-up list are found, but a reader cannot spell out what they mask', async () => {
  const project = await tester.createProject();
  const reader = await admin.addMember(project, 'READONLY');
  const value = 'Halyard-7741';
  const command = `spray *_all_* ${value}`;
  const log = (body: object) => tester.json('POST', `${project.path}/testing-log`, body);
  const startsAt = '2026-01-05 10:00';
  const entry = await log({ startsAt, command, targets: ['mizzen.example'] });
  const item = await tester.json('POST', `${project.path}/clean-up`, {
    ...{ kind: 'ACCOUNT', name: `svc with ${value}`, place: 'mizzen.example' },
  });
  const page = `/project/${project.uuid}/testing-log`;

  expect((await search('halyard-77')).nodes).toMatchObject([
    {
      kind: 'CLEAN_UP_ITEM',
      title: item.name,
      path: `${page}/clean-up?dialog=cleanUpItem&dialogFor=${item.id}`,
    },
    {
      ...{
        kind: 'LOG_ENTRY',
        title: command,
        excerpt: expect.stringContaining(command),
      },
      path: `${page}?dialog=logEntry&dialogFor=${entry.id}`,
    },
  ]);
  const counts = () =>
    Promise.all([tester, reader].map(async (as) => (await search('mizzen', {}, as)).totalCount));
  expect(await counts()).toEqual([2, 2]);
  await tester.mutate('createCredential', { projectId: project.id, login: 'svc', value });
  expect(await counts()).toEqual([2, 0]);

  for (const remark of ['Gaff one', 'Gaff two']) await log({ startsAt, remark });
  const first = await search('gaff', { first: 1 });
  const second = await search('gaff', { first: 1, after: first.pageInfo.endCursor });
  expect(new Set([...first.nodes, ...second.nodes].map(({ path }) => path)).size).toBe(2);
});

test("a follow-up's earlier finding is found after the first project is gone", async () => {
  const first = await tester.createProject();
  await tester.createIssue(first, {
    ...{ name: 'Loose cleat', status: 'ready', probability: 2, criticality: 2 },
    ...described('The "boom"\nswings **freely**.'),
  });
  const { project } = await tester.mutate(
    'startFollowUp',
    { projectId: first.id, name: randomUUID(), startDate: '2027-01-04', endDate: '2027-01-08' },
    'project { uuid predecessors { nodes { uuid } } }',
  );
  await tester.mutate('deleteProject', { projectId: first.id });
  for (const text of ['cleat', '"swings freely"'])
    expect((await search(text)).nodes).toMatchObject([
      {
        ...{
          kind: 'EARLIER_FINDING',
          title: 'Loose cleat',
          excerpt: 'The "boom" swings freely.',
        },
        path: `/project/${project.uuid}/earlier-findings/${project.predecessors.nodes[0].uuid}`,
      },
    ]);
});

test("others, and a client's contact, find nothing", async () => {
  const project = await tester.createProject();
  await issueWith(project, 'windlass');
  const filter = { projectUuid: project.uuid };
  const reader = await admin.addMember(project, 'READONLY');

  expect((await search('windlass', { filter }, reader)).totalCount).toBe(4);
  expect((await search('windlass', { filter }, await admin.addUser())).totalCount).toBe(0);
  const { data } = await (await addContact(admin, project)).execute(QUERY, { text: 'windlass' });
  expect(data?.searchTexts.totalCount ?? 0).toBe(0);
});

test("a group's role reaches its projects' texts, and a token for one project only that", async () => {
  const { group } = await tester.mutate('createGroup', { name: randomUUID() }, 'group { id uuid }');
  const project = await tester.createProject({ groupId: group.id });
  await tester.createIssue(project, { name: 'Fairlead in the group' });
  await tester.createIssue(current, { name: 'Fairlead outside' });
  const member = await admin.addUser();
  await tester.json('POST', `/api/groups/${group.uuid}/users`, [
    { userId: member.user.uuid, permissionType: 'READONLY' },
  ]);
  const { secret } = await tester.mutate(
    'createApiToken',
    { name: 'One', projectId: current.id },
    'secret',
  );
  const program = Object.assign(new Client(sharedInstance()), {
    headers: { authorization: `Bearer ${secret}` },
  });

  expect((await search('fairlead', {}, member)).nodes).toMatchObject([
    { title: 'Fairlead in the group' },
  ]);
  expect((await search('fairlead', {}, program)).nodes).toMatchObject([
    { title: 'Fairlead outside' },
  ]);
  await tester.mutate('deleteProject', { projectId: project.id });
  expect((await search('fairlead', {}, member)).totalCount).toBe(0);
});

test('REST gives the same hits with the path of their page, and names a bad search', async () => {
  expect(await tester.json('GET', '/api/search?text=breakwater&kind=MESSAGE')).toMatchObject({
    totalCount: 1,
    items: [
      { excerpt: 'Ask about the breakwater', path: `/project/${old.uuid}/issue/${issue.uuid}` },
    ],
  });
  const refusal = await tester.send('GET', '/api/search?text=a+b');
  expect([refusal.status, await refusal.text()]).toEqual([
    400,
    expect.stringContaining('at least 3 characters'),
  ]);
});
