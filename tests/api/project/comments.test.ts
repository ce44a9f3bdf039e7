import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { MessageType } from '../../../api/domain/co-editing.ts';
import { mentionOf } from '../../../api/domain/mentions.ts';
import { exportProject, importProject } from '../../support/archives.ts';
import { Client, type TestProject, toGlobalId } from '../../support/client.ts';
import { Editor } from '../../support/editor.ts';
import { sharedInstance } from '../../support/instance.ts';
import { notificationsDelivered } from '../../support/notifications.ts';

const field = 'generalDescription';
const TEXT = 'The server accepts weak ciphers. An attacker can read the traffic of the server.';

let admin: Client;
let author: Client;
let reader: Client;
let project: TestProject;

beforeAll(async () => {
  admin = await Client.admin(sharedInstance());
  author = await admin.addUser('Author');
  project = await author.createProject();
  reader = await admin.addMember(project, 'READONLY');
});

async function newIssue(markdown = TEXT, inProject = project) {
  const issue = await author.createIssue(inProject, { customFields: { [field]: markdown } });
  const path = `${inProject.path}/graph/issues/${issue.uuid}`;
  return {
    ...issue,
    path,
    comments: `${path}/comments`,
    read: async () => (await author.json('GET', path)).additionalFields[field],
    write: (text: string) => author.json('PATCH', path, { additionalFields: { [field]: text } }),
    threads: () => author.json('GET', `${path}/comments`),
  };
}

const refusalOf = async (response: Response) =>
  `${response.status} ${(await response.json()).detail}`;

test('a comment follows its words through API writes, and keeps its quote when they go', async () => {
  const issue = await newIssue();
  await reader.json('POST', issue.comments, { field, quote: 'weak ciphers', text: 'Which?' });
  await issue.write(`Note: ${TEXT.replace('weak', 'weak export')}`);
  expect(await issue.threads()).toMatchObject([
    {
      quote: 'weak ciphers',
      outdated: false,
      passage: { start: 25, words: 'weak export ciphers' },
    },
  ]);
  await issue.write('The server is fine.');
  expect(await issue.threads()).toMatchObject([
    { quote: 'weak ciphers', outdated: true, passage: null },
  ]);
  await issue.write(TEXT);
  expect(await issue.threads()).toMatchObject([{ outdated: false, passage: { start: 19 } }]);
});

test.each([
  [{ quote: 'strong' }, /^400 quote: These words are absent/],
  [{ quote: 'server' }, /^400 quote: These words are ambiguous: the text has them 2 times/],
  [{ quote: 'server', occurrence: 3 }, /^400 occurrence: The text has these words only 2 times/],
  [{ replacement: 'More' }, /^400 quote: Quote at least one word/],
  [{ quote: 'weak', replacement: 'weak' }, /^400 replacement: This is the same/],
  [{ text: ' ' }, /^400 text: Field is required/],
  [{ field: 'name', quote: 'Weak' }, /^400 quote: Name is no long text/],
  [{ field: 'nope' }, /^400 field: There is no field “nope”. Use one of: .*generalDescription/],
])('%o is refused with its cause', async (body, refusal) => {
  const issue = await newIssue();
  expect(
    await refusalOf(await reader.send('POST', issue.comments, { field, text: 'Hm', ...body })),
  ).toMatch(refusal);
  expect(await issue.threads()).toEqual([]);
});

test('a suggestion is nowhere until it is accepted, and is accepted once', async () => {
  const issue = await newIssue();
  const found = async () =>
    (
      await author.graphql(
        `{ project(uuid: "${project.uuid}") { issues(filter: { search: "loadbalancer" }) { totalCount } } }`,
      )
    ).project.issues.totalCount;
  const { id } = await reader.json('POST', issue.comments, {
    field,
    quote: 'server',
    occurrence: 2,
    replacement: 'server and its loadbalancer',
  });
  expect([await issue.read(), await found()]).toEqual([TEXT, 0]);

  const accept = () => author.json('POST', `${issue.comments}/${id}/accept`);
  expect(await Promise.all([accept(), accept()])).toMatchObject([
    { state: 'ACCEPTED' },
    { state: 'ACCEPTED' },
  ]);
  expect([await issue.read(), await found()]).toEqual([
    TEXT.replace(/\.$/, ' and its loadbalancer.'),
    1,
  ]);
  expect((await author.send('POST', `${issue.comments}/${id}/reject`)).status).toBe(409);

  const { node } = await author.graphql(
    `{ node(id: "${issue.id}") { ... on Issue { history(first: 1) { nodes { id } } } } }`,
  );
  await author.mutate('restoreRevision', { revisionId: node.history.nodes[0].id });
  expect(await issue.read()).toBe(TEXT);
});

test('accepting a suggestion whose words have changed shows the conflict, and changes nothing', async () => {
  const issue = await newIssue();
  const markdown = TEXT.replace('weak ciphers', 'RC4').replace('read', 'decrypt');
  const { comments } = await reader.mutate(
    'suggestText',
    { nodeId: issue.id, field, markdown },
    'comments { id quote }',
  );
  expect(comments.map(({ quote }) => quote)).toEqual(['weak ciphers', 'read']);
  const changed = TEXT.replace('weak', 'weak old');
  await issue.write(changed);

  const { error } = await author.attempt('acceptSuggestions', {
    commentIds: comments.map(({ id }) => id),
  });
  expect(error).toMatchObject({
    __typename: 'ConflictError',
    message: 'The words of this suggestion, “weak ciphers”, now read “weak old ciphers”',
  });
  expect(await issue.read()).toBe(changed);
  const [first, second] = await issue.threads();
  expect([first, second]).toMatchObject([
    { state: 'OPEN', outdated: true },
    { state: 'OPEN', outdated: false },
  ]);

  await author.json('POST', `${issue.comments}/${second.id}/accept`);
  expect(await issue.read()).toBe(changed.replace('read', 'decrypt'));
  expect((await reader.json('POST', `${issue.comments}/${first.id}/reject`)).state).toBe(
    'REJECTED',
  );
  expect(
    await refusalOf(await author.send('POST', `${issue.comments}/${first.id}/accept`)),
  ).toMatch(/^409 .*Reopen it first/);
});

test('the same insertion, suggested by two people, goes in once', async () => {
  const issue = await newIssue();
  const suggestion = { field, quote: 'weak', replacement: 'very weak' };
  const [first, second] = [
    await reader.json('POST', issue.comments, suggestion),
    await author.json('POST', issue.comments, suggestion),
  ];
  await author.json('POST', `${issue.comments}/${first.id}/accept`);
  expect(await refusalOf(await author.send('POST', `${issue.comments}/${second.id}/accept`))).toBe(
    '409 The text already reads as suggested',
  );
  expect(await issue.read()).toBe(TEXT.replace('weak', 'very weak'));
});

test('suggestions that were typed on an older text land on the present one, or are kept as outdated', async () => {
  const issue = await newIssue();
  await issue.write(`First. ${TEXT.replace('read', 'see')}`);
  const markdown = TEXT.replace('weak', 'very weak').replace('read', 'decrypt');
  const input = { nodeId: issue.id, field, base: TEXT, markdown };
  expect(
    (
      await reader.mutate(
        'suggestText',
        input,
        'comments { replacement isOutdated passage { start } }',
      )
    ).comments,
  ).toEqual([
    { replacement: 'accepts very ', isOutdated: false, passage: { start: 18 } },
    { replacement: 'decrypt', isOutdated: true, passage: null },
  ]);
});

test('threads take replies and mentions, are resolved and reopened, and tell those concerned', async () => {
  const own = await author.createProject();
  const [member, third] = [
    await admin.addMember(own, 'READONLY'),
    await admin.addMember(own, 'EDIT'),
  ];
  const issue = await newIssue(TEXT, own);
  const { id } = await member.json('POST', issue.comments, {
    field: 'totalScore',
    text: 'Too low',
  });
  const reply = await author.json('POST', `${issue.comments}/${id}/replies`, {
    text: `Ask ${mentionOf('Third', third.user.uuid)}`,
  });
  const [threadId, replyId] = [id, reply.id].map((key) => toGlobalId('Comment', key));
  expect((await member.attempt('deleteComment', { commentId: threadId })).error.message).toMatch(
    /has replies/,
  );
  expect(
    (await member.attempt('updateComment', { commentId: replyId, text: 'No' })).error.__typename,
  ).toBe('ForbiddenError');
  await member.mutate('updateComment', { commentId: threadId, text: 'Far too low' });

  expect((await member.json('POST', `${issue.comments}/${id}/resolve`)).state).toBe('RESOLVED');
  expect(await member.json('POST', `${issue.comments}/${id}/reopen`)).toMatchObject({
    state: 'OPEN',
    text: 'Far too low',
    replies: [{ id: reply.id }],
  });

  await notificationsDelivered(sharedInstance(), own.uuid);
  const newsOf = async (client: Client) =>
    (
      await client.graphql('{ notifications { nodes { kind event { project { uuid } } } } }')
    ).notifications.nodes
      .filter(({ kind, event }) => event.project.uuid === own.uuid && kind !== 'NEW_ISSUE')
      .map(({ kind }) => kind);
  expect(await Promise.all([author, member, third].map(newsOf))).toEqual([
    ['COMMENT'],
    ['COMMENT'],
    ['MENTION'],
  ]);
  await author.mutate('deleteComment', { commentId: replyId });
  expect((await issue.threads())[0].replies).toEqual([]);
});

test('a section and a wiki page take comments and suggestions, also while their text is empty', async () => {
  const projectId = project.id;
  const { section } = await author.mutate(
    'createReportSection',
    { projectId, kind: 'METHOD' },
    'section { id }',
  );
  const { page } = await author.mutate(
    'createWikiPage',
    { projectId, name: 'Access', body: 'Use the VPN' },
    'page { id }',
  );
  for (const [{ id: nodeId }, name] of [
    [section, 'text'],
    [page, 'body'],
  ]) {
    const { comments } = await reader.mutate(
      'suggestText',
      { nodeId, field: name, markdown: 'Use the jump host' },
      'comments { id }',
    );
    await author.mutate('acceptSuggestions', { commentIds: comments.map(({ id }) => id) });
    const { node } = await reader.graphql(`{ node(id: "${nodeId}") {
      ... on Commentable { comments { state } } ... on ReportSection { text { markdown } } ... on WikiPage { text: body { markdown } } } }`);
    expect(node).toEqual({
      comments: [{ state: 'ACCEPTED' }],
      text: { markdown: 'Use the jump host' },
    });
  }
});

test('comments stay with their words through a merge, its undoing, and a project file', async () => {
  const own = await author.createProject();
  const [kept, merged] = [await newIssue('Other words.', own), await newIssue(TEXT, own)];
  await author.json('POST', merged.comments, { field, quote: 'weak ciphers', text: 'Which?' });
  await author.mutate('mergeIssues', { issueId: kept.id, sourceIds: [merged.id] });
  expect(await kept.threads()).toMatchObject([{ passage: { start: 33, words: 'weak ciphers' } }]);
  await author.mutate('restoreIssues', { projectId: own.id, issueIds: [merged.id] });
  expect(await kept.threads()).toEqual([]);

  await merged.write(TEXT.replace('weak', 'weak export'));
  const copy = await importProject(admin, await exportProject(admin, own), {
    name: `Copy of ${own.uuid}`,
  });
  const issues = await admin.json('GET', `${copy.path}/graph/issues`);
  const { uuid } = issues.find(({ additionalFields }) =>
    additionalFields[field].includes('export'),
  );
  const path = `${copy.path}/graph/issues/${uuid}`;
  await admin.json('PATCH', path, {
    additionalFields: { [field]: TEXT.replace('weak', 'weak old export') },
  });
  expect(await admin.json('GET', `${path}/comments`)).toMatchObject([
    { text: 'Which?', quote: 'weak ciphers', passage: { words: 'weak old export ciphers' } },
  ]);
});

test('undoing a merge reopens a suggestion that only the merged text got', async () => {
  const [kept, merged] = [await newIssue('Other words.'), await newIssue()];
  const suggest = async (quote: string, replacement: string) =>
    (await reader.json('POST', merged.comments, { field, quote, replacement })).id;
  const [early, late] = [await suggest('read', 'read all'), await suggest('weak', 'broken')];
  await author.json('POST', `${merged.comments}/${early}/accept`);
  await author.mutate('mergeIssues', { issueId: kept.id, sourceIds: [merged.id] });
  await author.json('POST', `${kept.comments}/${late}/accept`);
  await author.mutate('restoreIssues', { projectId: project.id, issueIds: [merged.id] });

  expect(await merged.threads()).toMatchObject([{ state: 'ACCEPTED' }, { state: 'OPEN' }]);
  await author.json('POST', `${merged.comments}/${late}/accept`);
  expect(await merged.read()).toBe(TEXT.replace('read', 'read all').replace('weak', 'broken'));
});

test('pins survive random edits by two typists, one often offline, and the API', async () => {
  const step = fc.record({
    who: fc.constantFrom('online', 'offline', 'offline', 'reconnect', 'api'),
    kind: fc.constantFrom('insert', 'insert', 'delete', 'delete a commented word'),
    at: fc.nat(999),
  });
  const sequences = await fc.sample(fc.noBias(fc.array(step, { minLength: 40, maxLength: 40 })), {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: 4,
  });
  const fates = new Set<boolean>();
  for (const steps of sequences) {
    // Every commented word is the same, so only its identity can tell which is which.
    const issue = await newIssue(
      Array.from({ length: 8 }, (_, index) => `some more «${index}»twin«» text`).join('\n'),
    );
    for (let occurrence = 1; occurrence <= 8; occurrence++)
      await reader.json('POST', issue.comments, {
        field,
        quote: 'twin',
        occurrence,
        text: String(occurrence - 1),
      });
    const [online, offline] = [
      await Editor.open(author, issue.uuid, field),
      await Editor.open(author, issue.uuid, field),
    ];
    const unsent: Uint8Array[] = [];
    async function reconnect() {
      for (const update of unsent.splice(0)) {
        offline.send(MessageType.update, update);
        await offline.next(MessageType.stored);
      }
    }

    for (const [count, { who, kind, at }] of steps.entries()) {
      function editOf(markdown: string): [start: number, removed: number, added: string] {
        const pattern = { insert: / /g, delete: /\b(?:some|more|text|new\d+)\b/g }[kind] ?? /twin/g;
        const matches = [...markdown.matchAll(pattern)];
        const match =
          at % 3 === 0 || kind !== 'delete a commented word'
            ? matches[at % matches.length]
            : undefined;
        return kind === 'insert'
          ? [match.index, 0, ` new${count}`]
          : [match?.index ?? 0, match?.[0].length ?? 0, ''];
      }
      function type(text) {
        const [start, removed, added] = editOf(text.toJSON());
        text.delete(start, removed);
        text.insert(start, added);
      }
      if (who === 'online') await online.edit(type);
      if (who === 'offline') unsent.push(offline.draft(type));
      if (who === 'reconnect') await reconnect();
      if (who === 'api') {
        const markdown = await issue.read();
        const [start, removed, added] = editOf(markdown);
        await issue.write(markdown.slice(0, start) + added + markdown.slice(start + removed));
      }
    }
    await reconnect();
    const markdown = await issue.read();
    for (const { text, passage } of await issue.threads()) {
      const at = markdown.indexOf(`«${text}»twin`);
      expect(passage, `comment ${text} in ${markdown}`).toEqual(
        at < 0 ? null : { start: at + 3, words: 'twin' },
      );
      fates.add(at < 0);
    }
    await Promise.all([online.close(), offline.close()]);
  }
  expect(fates).toEqual(new Set([true, false]));
});
