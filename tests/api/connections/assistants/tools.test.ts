import { expect, test } from 'vitest';
import { sendMessage, withToken } from '../../../support/assistant.ts';
import { importScan } from '../../../support/imports.ts';
import { nessusReport } from '../../../support/nessus.ts';
import { workspace } from './workspace.ts';

const SCAN = nessusReport([
  { host: '10.0.0.5', plugin: 1, name: 'SMB Signing not required', port: 445, severity: 3 },
  { host: '10.0.0.6', plugin: 2, name: 'Weak TLS ciphers' },
]);
const VECTOR = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';

test.each(['legacy', 'auto'])(
  'the official client drafts a finding from a scan (%s protocol)',
  async (mode) => {
    const { owner, project, assistant, call, pathOf, threadsOf } = await workspace({ mode });
    await importScan(owner, project, SCAN);
    expect((await assistant.call('list_projects')).projects).toMatchObject([
      { uuid: project.uuid, canDraft: true },
    ]);

    const { hosts } = await call('search_assets', { query: 'issue.risk >= high' });
    expect(hosts).toMatchObject([{ address: '10.0.0.5', ports: [{ port: 445, state: 'open' }] }]);
    const { issues } = await call('search_issues', { query: 'smb 10.0.0.5', untouched: true });
    expect(issues).toMatchObject([
      { name: 'SMB Signing not required', risk: 'High', status: 'draft' },
    ]);
    const finding = issues[0].uuid;
    const { assets } = await call('read_finding', { finding });
    expect(assets[0].evidence).toContain('Seen by check 1 on 10.0.0.5');
    const [template] = (await call('search_library', { query: 'smb signing' })).templates;

    const texts = {
      generalDescription: template.values.generalDescription,
      risksDescription: 'Relaying.',
    };
    const writeUp = { finding, name: 'SMB sessions can be relayed', cvssVector: VECTOR, texts };
    expect(await call('draft_finding', writeUp)).toEqual({
      uuid: finding,
      written: ['name', 'cvssVector', 'generalDescription', 'risksDescription'],
      suggested: [],
    });
    expect(await call('draft_finding', writeUp)).toMatchObject({ written: [], suggested: [] });
    await importScan(owner, project, SCAN.replaceAll('this weakness', 'a weakness'));
    expect(await owner.json('GET', pathOf(issues[0]))).toMatchObject({
      ...{ name: writeUp.name, status: 'draft', cvssScore: 9.8, ips: ['10.0.0.5'] },
      additionalFields: texts,
    });
    expect(await threadsOf(issues[0])).toEqual([]);

    const made = await call('draft_finding', {
      name: 'Flat network',
      texts,
      assets: [{ address: '10.0.0.6', port: 443 }],
    });
    expect(await owner.json('GET', pathOf(made))).toMatchObject({
      status: 'draft',
      ips: ['10.0.0.6'],
    });
    const [newest] = await owner.json('GET', `${project.path}/feed?entityUuid=${made.uuid}`);
    expect(newest).toMatchObject({
      action: 'CREATED',
      userId: owner.user.uuid,
      tokenName: 'Writing aid',
    });
    expect(await owner.json('GET', `${project.path}/feed?entityType=IMPORT`)).toMatchObject([
      { tokenName: null },
      { tokenName: null },
    ]);
  },
);

test('a request for a new draft that is sent again makes no second one', async () => {
  const { owner, project, call, refusal } = await workspace();
  const draft = { name: 'Flat network' };
  const replies = await Promise.allSettled([1, 2, 3].map(() => call('draft_finding', draft)));
  const [made, ...more] = replies.filter(({ status }) => status === 'fulfilled');
  expect(more).toEqual([]);
  expect(await refusal('draft_finding', draft)).toContain(`name: Your draft ${made.value.uuid}`);

  await owner.json('DELETE', `${project.path}/graph/issues/${made.value.uuid}`);
  expect((await call('draft_finding', draft)).uuid).not.toBe(made.value.uuid);
});

test("a change to a person's text is a suggestion, and their other values stand", async () => {
  const { owner, project, call, refusal, textsOf, threadsOf, acceptAll } = await workspace();
  const recommendations = 'Ask {{client.name}} to turn them off. Then turn them in.';
  const issue = await owner.createIssue(project, { customFields: { recommendations } });
  const finding = issue.uuid;
  expect((await call('read_finding', { finding })).texts).toEqual({ recommendations });

  const texts = {
    recommendations: recommendations.replace('Ask', 'Tell'),
    risksDescription: 'Eavesdropping.',
  };
  expect(await call('draft_finding', { finding, texts })).toMatchObject({
    written: ['risksDescription'],
    suggested: ['recommendations'],
  });
  const place = { finding, field: 'recommendations', quote: 'them' };
  expect(await refusal('suggest_change', { ...place, replacement: 'it' })).toMatch(
    /quote: .*ambiguous/,
  );
  await call('suggest_change', { ...place, occurrence: 2, replacement: 'it' });
  await call('add_comment', { ...place, occurrence: 1, text: 'Which?' });
  await call('add_comment', { finding, field: 'name', text: 'Too short' });
  expect(await refusal('draft_finding', { finding, name: 'Better' })).toMatch(/name: .*comment/);
  expect(await textsOf(issue)).toMatchObject({
    recommendations,
    risksDescription: 'Eavesdropping.',
  });
  expect(await threadsOf(issue)).toHaveLength(4);
  await acceptAll(issue);
  expect((await textsOf(issue)).recommendations).toBe(
    'Tell {{client.name}} to turn them off. Then turn it in.',
  );

  const ready = await owner.createIssue(project, { status: 'ready' });
  expect(await call('draft_finding', { finding: ready.uuid, texts })).toMatchObject({
    written: [],
  });
});

test('a token for one project runs the release check and builds a report, which the feed puts down to it', async () => {
  const { owner, project, connect } = await workspace();
  const { call, refusal, assistant } = await connect(owner, {
    name: 'Nightly',
    projectId: project.id,
  });
  const other = await owner.createProject();
  const { uuid } = await owner.createIssue(project, { status: 'ready' });

  expect((await call('check_release')).problems).toContainEqual(
    expect.objectContaining({
      kind: 'UNSCORED',
      place: { kind: 'ISSUE', name: 'Weak ciphers', uuid },
    }),
  );
  expect(await call('build_report', { format: 'XLSX' })).toMatchObject({
    state: 'SUCCESS',
    findingCount: 1,
  });
  const {
    project: { events },
  } = await owner.graphql(
    `{ project(uuid: "${project.uuid}") { events(first: 1) { nodes { entityType tokenName } } } }`,
  );
  expect(events.nodes).toEqual([{ entityType: 'REPORT', tokenName: 'Nightly' }]);

  expect((await assistant.call('list_projects')).projects).toMatchObject([{ uuid: project.uuid }]);
  expect(await refusal('search_issues', { project: other.uuid })).toBe(
    'NOT_FOUND: Project not found',
  );
  expect(await refusal('search_library', { query: 'TLS' })).toMatch(/for one project only/);
});

test('a read-only token calls exactly the tools that say that they only read', async () => {
  const { owner, project, connect } = await workspace();
  const { assistant, attempt } = await connect(owner, { isReadOnly: true });
  const { uuid: finding } = await owner.createIssue(project);
  const values = {
    finding,
    query: 'a',
    field: 'recommendations',
    text: 'a',
    quote: '',
    replacement: 'a',
    project: project.uuid,
  };
  const { tools } = await assistant.mcp.listTools();
  expect(tools.length).toBeGreaterThan(0);
  for (const { name, inputSchema, annotations } of tools) {
    const input = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, values[key]]));
    const { isError, text } = await (name === 'list_projects' ? assistant.attempt : attempt)(
      name,
      input,
    );
    expect(isError && text, name).toBe(
      !annotations.readOnlyHint && 'FORBIDDEN: This token is read-only',
    );
  }
});

test('a wrong argument gets an error that names it', async () => {
  const { owner, project, refusal } = await workspace();
  const { uuid: finding } = await owner.createIssue(project);
  const name = 'A finding';
  const cases = [
    ['search_issues', { project: 'Harbour' }, /project: Expected the uuid/],
    ['search_issues', { limit: 0 }, /limit: /],
    ['search_issues', { status: 'done' }, /status: Expected one of: draft/],
    ['search_assets', { query: 'port == x' }, /query: At position 9/],
    ['search_assets', { query: 'ssh and note == "a"' }, /query: The field note stays in the team/],
    ['read_finding', {}, /finding: /],
    ['draft_finding', {}, /name: Field is required/],
    ['draft_finding', { name, status: 'ready' }, /Unrecognized key: "status"/],
    ['draft_finding', { name, texts: { impact: 'a' } }, /texts\.impact: .*risksDescription/],
    ['draft_finding', { name, cvssVector: 'high' }, /cvssVector: Expected a CVSS vector/],
    ['draft_finding', { name, assets: [{ address: 'x' }] }, /assets\.0\.address: /],
    ['draft_finding', { name: 'a\0' }, /VALIDATION: .*NUL/],
    ['add_comment', { finding, field: 'x', text: 'a' }, /field: Expected one of: name/],
    [
      'suggest_change',
      { finding, field: 'recommendations', quote: 'a', replacement: 'b' },
      /quote: .*absent/,
    ],
    ['build_report', { format: 'TXT' }, /format: /],
  ];
  for (const [tool, input, message] of cases) expect(await refusal(tool, input)).toMatch(message);
});

test("only a token gets in, one call at a time, and an assistant's token gets in nowhere else", async () => {
  const { owner, project, assistant } = await workspace();
  expect(await sendMessage(owner, 'tools/list')).toEqual({ status: 401 });
  const script = withToken(owner, assistant.secret);
  const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  expect((await script.send('POST', '/mcp', [list, list])).status).toBe(400);
  expect(
    (await script.send('POST', '/mcp', list, { origin: 'https://other.example' })).status,
  ).toBe(403);
  expect((await script.send('GET', '/mcp')).status).toBe(405);

  expect((await script.send('GET', `${project.path}/graph/issues`)).status).toBe(403);
  expect((await script.send('POST', '/graphql', { query: '{ viewer { id } }' })).status).toBe(403);
  const stream = script.subscribe(`{ project(uuid: "${project.uuid}") { name } }`);
  const reply = await stream.next().catch(() => null);
  expect(reply?.data?.project ?? null).toBeNull();
  await stream.close();

  const { apiTokens } = await owner.graphql('{ apiTokens { nodes { id } } }');
  await owner.mutate('revokeApiToken', { tokenId: apiTokens.nodes[0].id });
  expect(await sendMessage(script, 'tools/list')).toEqual({ status: 401 });
});
