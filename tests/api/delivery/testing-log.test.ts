import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { exportProject, importProject } from '../../support/archives.ts';
import { form } from '../../support/client.ts';
import { scanFixture } from '../../support/imports.ts';
import { cleanEnvironment } from '../../support/instance.ts';
import { haulOfReport } from '../across/leaks/world.ts';
import { workspace } from '../inventory/imports/workspace.ts';

const SECRET = 'Summer2026Rain';

async function newLog() {
  const space = await workspace();
  const { client, project } = space;
  const path = `${project.path}/testing-log`;
  const list = (query = {}, caller = client) =>
    caller.json('GET', `${path}?${new URLSearchParams(query)}`);
  return {
    ...{ ...space, path, list },
    add: (entry: object) => client.json('POST', path, entry),
    tools: async (query?: object) => (await list(query)).map(({ tool }) => tool),
    setScope: (targets: string[], isExcluded = false) =>
      client.mutate('addScopeRules', { projectId: project.id, targets, isExcluded }),
    store: (value: string) =>
      client.json('POST', `${project.path}/graph/nodes/credentials`, [
        { type: 'password', login: 'svc', value },
      ]),
  };
}

const SCAN = `<nmaprun scanner="nmap" start="1767621600"
  args="nmap -S 198.51.100.7 --script-args smbpassword=${SECRET} --exclude 192.0.2.128 192.0.2.0/24">
  <host><status state="up"/><address addr="192.0.2.10" addrtype="ipv4"/>
  <hostnames><hostname name="shop.example.test"/></hostnames></host>
  <runstats><finished time="1767622200"/></runstats></nmaprun>`;

test('the log answers by time, target and source, in any zone', async () => {
  const { add, tools, list, client, project, path, ...space } = await newLog();
  await space.import('ip,hostname\n192.0.2.10,shop.example.test\n');
  const day = (time: string) => `2026-01-05T${time}Z`;
  await add({
    tool: 'week',
    startsAt: '2026-01-01',
    endsAt: '2026-01-08',
    targets: ['*.example.test'],
  });
  await add({
    tool: 'sweep',
    startsAt: day('13:00'),
    endsAt: day('13:05:20'),
    targets: ['192.0.2.0/24', '192.0.2.10'],
    source: '198.51.100.7',
  });
  await add({
    tool: 'web',
    startsAt: day('13:05:40'),
    targets: ['https://shop.example.test/cart?key=1'],
    source: '198.51.100.8',
  });
  await add({ tool: 'later', startsAt: day('13:06'), targets: ['192.0.2.77-80', '2001:db8::/64'] });

  const minute = { from: '2026-01-05 14:05', to: '2026-01-05 14:05', timeZone: 'Europe/Oslo' };
  expect(await tools(minute)).toEqual(['week', 'sweep', 'web']);
  expect((await list(minute))[1]).toMatchObject({ localStartsAt: '2026-01-05T14:00:00+01:00' });
  expect(await tools({ target: '', from: '', to: '' })).toHaveLength(4);
  expect(await tools({ target: '192.0.2.79' })).toEqual(['sweep', 'later']);
  expect(await tools({ target: '192.0.2.79', ...minute })).toEqual(['sweep']);
  expect(await tools({ target: '192.0.2.64/26' })).toEqual(['sweep', 'later']);
  expect(await tools({ target: '192.0.2.64/26', from: day('13:06'), to: day('14:00') })).toEqual([
    'later',
  ]);
  expect(await tools({ target: '2001:db8::5' })).toEqual(['later']);
  expect(await tools({ target: '192.0.3.1' })).toEqual([]);
  for (const target of ['192.0.2.10', 'shop.example.test', '*.test'])
    expect(await tools({ target }), target).toEqual(['week', 'sweep', 'web']);
  expect(await tools({ source: '198.51.100.8' })).toEqual(['web']);
  expect(await tools({ source: '198.51.100.7', target: 'shop.example.test' })).toEqual(['sweep']);
  expect(await tools({ offset: 1, limit: 2 })).toEqual(['sweep', 'web']);

  const query = `query ($after: String) { project(uuid: "${project.uuid}") {
    testingLog(first: 2, after: $after, direction: DESC, filter: { target: "192.0.2.10" }) {
      totalCount nodes { tool } pageInfo { endCursor } } } }`;
  const { testingLog: first } = (await client.graphql(query)).project;
  const { testingLog: next } = (await client.graphql(query, { after: first.pageInfo.endCursor }))
    .project;
  expect([first.totalCount, first.nodes, next.nodes]).toEqual([
    3,
    [{ tool: 'web' }, { tool: 'sweep' }],
    [{ tool: 'week' }],
  ]);
  for (const wrong of ['target=192.0.2', 'from=noon', 'timeZone=Mars', 'source=x']) {
    const response = await client.send('GET', `${path}?${wrong}`);
    expect([response.status, (await response.json()).detail.split(':')[0]]).toEqual([
      400,
      wrong.split('=')[0],
    ]);
  }
});

test("the pages of a range's entries hold each once, in both directions", async () => {
  const { client, project, path, tools } = await newLog();
  const rows = Array.from({ length: 40 }, (_, n) => {
    const targets = [n % 9, (n * 5) % 13].map((host) => `192.0.2.${host * 8}`).join(' ');
    const start = `2026-01-05T10:${10 + (n % 23)}Z`;
    return `${start},2026-01-${n % 4 ? '05' : '09'}T11:00Z,${targets},t${n}`;
  });
  await client.json(
    'POST',
    `${path}/import`,
    form({}, ['start,end,targets,tool', ...rows].join('\n'), 'log.csv'),
  );
  const target = '192.0.2.0/27';
  const all = await tools({ target });
  expect(all).toHaveLength(rows.filter((row) => /\.2\.(0|8|16|24)\b/.test(row)).length);

  for (const [direction, expected] of Object.entries({ ASC: all, DESC: all.toReversed() })) {
    const query = `query ($after: String) { project(uuid: "${project.uuid}") {
      testingLog(first: 3, after: $after, direction: ${direction}, filter: { target: "${target}" }) {
        nodes { tool } pageInfo { endCursor hasNextPage } } } }`;
    const paged = [];
    for (let info = { endCursor: null, hasNextPage: true }; info.hasNextPage;) {
      const { testingLog } = (await client.graphql(query, { after: info.endCursor })).project;
      paged.push(...testingLog.nodes.map(({ tool }) => tool));
      info = testingLog.pageInfo;
    }
    expect(paged).toEqual(expected);
  }
});

test('a time without a zone is shown back, and edits merge or clash by field', async () => {
  const { add, client, path, tools } = await newLog();
  const timeZone = 'America/New_York';
  const entry = await add({
    startsAt: '2026-07-01 09:00',
    timeZone,
    command: 'ssh a',
    targets: ['192.0.2.1'],
  });
  expect(entry).toMatchObject({
    startsAt: '2026-07-01T13:00:00.000000Z',
    tool: 'ssh',
    notices: ['“2026-07-01 09:00” was read in America/New_York, as 2026-07-01T09:00:00-04:00.'],
  });
  await expect(add({ startsAt: '2026-11-01 01:30', timeZone, tool: 'a' })).rejects.toThrow(
    'occurs twice',
  );

  const own = `${path}/${entry.id}`;
  await client.json('PATCH', own, { baseVersion: 1, remark: 'Mine' });
  const moved = await client.json('PATCH', own, {
    baseVersion: 1,
    endsAt: '18:00',
    timeZone,
    targets: ['192.0.2.2'],
  });
  expect(moved).toMatchObject({ remark: 'Mine', localEndsAt: '2026-07-01T18:00:00-04:00' });
  expect((await client.send('PATCH', own, { baseVersion: 1, remark: 'Theirs' })).status).toBe(409);
  expect(await tools({ target: '192.0.2.2', from: '2026-07-01T21:00Z' })).toEqual(['ssh']);
  expect(await tools({ target: '192.0.2.1' })).toEqual([]);
  await client.send('DELETE', own);
  expect(await tools()).toEqual([]);
});

test('entries outside the scope or its windows are marked', async () => {
  const { add, setScope, client, project, ...space } = await newLog();
  await space.import('ip,hostname\n203.0.113.5,www.example.test\n192.0.2.9,other.test\n');
  await setScope([
    '192.0.2.0/25',
    '192.0.2.128/25',
    '*.example.test',
    'https://app.test/shop',
    'resource:acme*',
  ]);
  await setScope(['192.0.2.200'], true);
  const expected = {
    in: [
      '192.0.2.100-150',
      '203.0.113.5',
      'other.test',
      'https://app.test/shop/cart',
      'resource:acme-backups',
    ],
    out: ['203.0.113.4/30', 'unknown.test', 'https://app.test/admin', 'resource:other'],
    excluded: ['192.0.2.0/24'],
  };
  for (const [status, targets] of Object.entries(expected))
    for (const target of targets)
      expect((await add({ targets: [target] })).scopeStatus, target).toBe(status);

  for (const [from, to] of [
    ['08', '12'],
    ['12', '18'],
  ]) {
    const [startsAt, endsAt] = [from, to].map((hour) => `2026-01-05T${hour}:00:00Z`);
    await client.json('POST', `${project.path}/testing-windows`, { startsAt, endsAt });
  }
  const until = async (endsAt: string) =>
    (await add({ tool: 'a', startsAt: '2026-01-05 11:00', endsAt })).isOutsideWindows;
  expect([await until('18:00'), await until('18:01')]).toEqual([false, true]);
});

test('a scan is logged once, for as long as an import holds it', async () => {
  const { list, tools, ...space } = await newLog();
  const first = await space.import(SCAN);
  const second = await space.import(SCAN, { filename: 'again.xml' });
  expect(await list()).toMatchObject([
    {
      ...{ startsAt: '2026-01-05T14:00:00.000000Z', endsAt: '2026-01-05T14:10:00.000000Z' },
      ...{ tool: 'Nmap', source: '198.51.100.7', timeBasis: 'STATED', isImported: true },
      targets: ['192.0.2.0/25', '192.0.2.129-192.0.2.255'],
      command: expect.stringContaining('smbpassword=[masked] --exclude'),
    },
  ]);
  expect([await tools({ target: '192.0.2.99' }), await tools({ target: '192.0.2.128' })]).toEqual([
    ['Nmap'],
    [],
  ]);
  await space.undo(first);
  const moved = await space.run('moveImport', { importId: second.import.id, site: 'Branch' });
  expect(await tools()).toEqual(['Nmap']);
  await space.undo(moved);
  const table = await space.import('ip\n192.0.2.1\n');
  await space.run('moveImport', { importId: table.import.id, site: 'Branch' });
  expect(await tools()).toEqual([]);
});

test('neither an undo nor a repeat takes back what a person did to an entry', async () => {
  const { list, client, path, ...space } = await newLog();
  const landed = await space.import(SCAN);
  const [{ id }] = await list();
  await client.json('PATCH', `${path}/${id}`, { remark: 'Agreed by phone' });
  await space.undo(landed);
  await space.import(SCAN);
  expect(await list()).toMatchObject([{ id, remark: 'Agreed by phone' }]);
  await client.send('DELETE', `${path}/${id}`);
  await space.import(SCAN);
  expect(await list()).toEqual([]);
});

test('an entry says where a scan has no zone or no time', async () => {
  const { list, ...space } = await newLog();
  const grepable = `# Nmap 7.94 scan initiated Mon Jan  5 14:00:00 2026 as: nmap -oG - 192.0.2.1
Host: 192.0.2.1 ()\tStatus: Up
# Nmap done at Mon Jan  5 14:07:00 2026 -- 1 IP address (1 host up) scanned in 420 seconds\n`;
  const nessus = `<NessusClientData_v2><Report><ReportHost name="192.0.2.2"><HostProperties>
    <tag name="HOST_START_TIMESTAMP">1767621600</tag><tag name="HOST_END_TIMESTAMP">1767622200</tag></HostProperties>
    <ReportItem port="0" severity="0" pluginID="19506" pluginName="Scan information">
    <plugin_output>Scanner IP : 198.51.100.9</plugin_output></ReportItem></ReportHost></Report></NessusClientData_v2>`;
  const masscan =
    '[{"ip": "192.0.2.3", "timestamp": "1767625200", "ports": [{"port": 80, "proto": "tcp", "status": "open"}]}]';
  for (const scan of [grepable, nessus, masscan, scanFixture('nikto/host.csv')])
    await space.import(scan, { options: { timeZone: 'Europe/Oslo' } });
  expect(await list()).toMatchObject([
    {
      timeBasis: 'ASSUMED_ZONE',
      startsAt: '2026-01-05T13:00:00.000000Z',
      endsAt: '2026-01-05T13:07:00.000000Z',
    },
    {
      tool: 'Nessus',
      source: '198.51.100.9',
      startsAt: '2026-01-05T14:00:00.000000Z',
      endsAt: '2026-01-05T14:10:00.000000Z',
    },
    { tool: 'masscan', startsAt: '2026-01-05T15:00:00.000000Z', targets: ['192.0.2.3'] },
    { tool: 'Nikto', timeBasis: 'RECORDED' },
  ]);
});

test('CSV comes in whole and once, and goes out with secrets masked', async () => {
  const { list, client, project, path, store } = await newLog();
  const text = `Start,End,Targets,Command,Remark,Ticket
31/01/2026 14:05,14:20,"192.0.2.1, resource:Guest Wi-Fi",./login ada ${SECRET},=1+1,T-1
01/02/2026 09:00,,192.0.2.2,hydra -l ada -p Other99 ssh://192.0.2.2,,T-2\n`;
  const send = (content: string, query = '') =>
    client.json(
      'POST',
      `${path}/import?timeZone=Europe/Oslo${query}`,
      form({}, content, 'log.csv'),
    );
  const exported = async () =>
    (await client.send('GET', `${path}/export?timeZone=Asia/Tokyo`)).text();

  await expect(send(`${text}soon,,,x,,\n`)).rejects.toThrow('Line 4, start');
  expect(await send(text, '&preview=true')).toMatchObject({
    ...{ addedCount: 2, unusedColumns: ['Ticket'] },
    sample: [
      { targets: ['192.0.2.1', 'resource:Guest Wi-Fi'] },
      { localStartsAt: '2026-02-01T09:00:00+01:00' },
    ],
  });
  expect(await list()).toEqual([]);
  const both = await Promise.all([send(text), send(text)]);
  expect(both.map(({ addedCount }) => addedCount).sort()).toEqual([0, 2]);
  expect(await send(await exported())).toMatchObject({
    addedCount: 0,
    repeatedCount: 2,
    unusedColumns: [],
  });

  await store(SECRET);
  const csv = await exported();
  expect(csv).toContain('"2026-01-31T22:05:00+09:00","2026-01-31T22:20:00+09:00"');
  expect(csv).toContain(`"./login ada [masked]","'=1+1"`);
  expect(csv).not.toMatch(/Other99|Summer/);
  expect(await send(csv)).toMatchObject({ addedCount: 0, repeatedCount: 2 });
  const reader = await client.addMember(project, 'READONLY');
  expect((await list({}, reader))[0].command).toBe('./login ada [masked]');
  expect((await list())[0].command).toBe(`./login ada ${SECRET}`);
});

test('a read-only member gets a stored secret from no text of the log or the clean-up list', async () => {
  const { add, store, client, project, path } = await newLog();
  await store(SECRET);
  await client.mutate('addScopeRules', {
    projectId: project.id,
    targets: ['192.0.2.0/24'],
    isExcluded: false,
  });
  const all = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, `x ${SECRET}`]));
  await add({
    ...all('tester', 'tool', 'command', 'remark'),
    targets: [`resource:${SECRET}`, `https://far.example/${SECRET}`],
  });
  await client.json('POST', `${project.path}/clean-up`, all('name', 'place', 'remark'));
  const query = `{ project(uuid: "${project.uuid}") {
    testingLog { nodes { tester tool command remark targets strayTargets } }
    cleanUpItems { nodes { name place remark } }
  } }`;
  const seenBy = async (member) =>
    JSON.stringify([
      await member.graphql(query),
      ...(await Promise.all(
        [path, `${project.path}/clean-up`, `${project.path}/feed`].map((at) =>
          member.json('GET', at),
        ),
      )),
    ]);
  expect(await seenBy(client)).toContain(SECRET);
  expect(await seenBy(await client.addMember(project, 'READONLY'))).not.toContain(SECRET);
});

test('the appendix is off by default, and is masked and translated', async () => {
  const { add, store, client, project } = await newLog();
  await add({
    startsAt: '2026-01-05T13:05Z',
    endsAt: '13:20',
    targets: ['192.0.2.0/24'],
    command: `probe ${SECRET}`,
  });
  await store(SECRET);
  const build = (query: string) => client.send('GET', `/api/reports/b/${project.uuid}?${query}`);
  expect(await (await build('debug=true')).text()).not.toContain('probe');

  await client.json('PATCH', `${project.path}/report/settings`, {
    chapters: [{ chapter: 'TESTING_LOG', isShown: true }],
  });
  const { text } = haulOfReport(
    Buffer.from(await (await build('format=docx&locale=de&timezone=Europe/Oslo')).bytes()),
  );
  for (const part of ['Prüfprotokoll', '2026-01-05 14:05:00 – 14:20:00 +01:00', 'probe [masked]'])
    expect(text.replaceAll('\u200b', '').includes(part), part).toBe(true);
  expect(text.includes(SECRET)).toBe(false);
});

test('the release check lists what is not cleaned up', async () => {
  const { client, project, store } = await newLog();
  const path = `${project.path}/clean-up`;
  const open = async () =>
    (await client.json('GET', `${project.path}/report/check`))
      .filter(({ kind }) => kind === 'OPEN_CLEAN_UP')
      .map(({ placeName, detail }) => `${placeName} on ${detail}`);
  await store(SECRET);
  const { id } = await client.json('POST', path, {
    kind: 'ACCOUNT',
    name: `probe / ${SECRET}`,
    place: 'dc01',
  });
  expect(await open()).toEqual(['probe / [masked] on dc01']);

  const removed = await client.json('PATCH', `${path}/${id}`, { isRemoved: true });
  const colleague = await client.addMember(project, 'EDIT');
  expect(await colleague.json('PATCH', `${path}/${id}`, { isRemoved: true })).toEqual(removed);
  expect([await open(), await client.json('GET', `${path}?isRemoved=false`)]).toEqual([[], []]);
  await client.json('PATCH', `${path}/${id}`, { isRemoved: false });
  expect(await open()).toHaveLength(1);
  await client.send('DELETE', `${path}/${id}`);
  expect(await client.json('GET', path)).toEqual([]);
});

test('the log and the clean-up list travel in a project file', async () => {
  const { client, project, list, ...space } = await newLog();
  await space.import(SCAN);
  await client.json('POST', `${project.path}/clean-up`, { name: '/tmp/probe' });
  const passphrase = 'a long way round the moat';
  const copy = await importProject(client, await exportProject(client, project, passphrase), {
    name: `Copy of ${project.uuid}`,
    passphrase,
  });
  const [entry] = await list();
  expect(await client.json('GET', `${copy.path}/testing-log?target=192.0.2.99`)).toEqual([
    { ...entry, id: expect.any(String) },
  ]);
  expect(await client.json('GET', `${copy.path}/clean-up`)).toMatchObject([{ name: '/tmp/probe' }]);
});

test("redoubt log add reads times in the machine's zone", async () => {
  const { client, project, setScope, list } = await newLog();
  await setScope(['192.0.2.0/24']);
  const { secret } = await client.mutate(
    'createApiToken',
    { name: 'Shell', projectId: project.id },
    'secret',
  );
  const env = {
    ...cleanEnvironment(),
    REDOUBT_URL: client.instance.url,
    REDOUBT_TOKEN: secret,
    TZ: 'Asia/Tokyo',
  };
  const main = fileURLToPath(new URL('../../../api/cli/main.ts', import.meta.url));
  function redoubt(args: string[], input = '') {
    const running = promisify(execFile)(
      process.execPath,
      [main, 'log', 'add', '-p', project.uuid, ...args],
      { env },
    );
    running.child.stdin.end(input);
    return running;
  }

  const { stdout } = await redoubt([
    '--start',
    '2026-01-05 14:05',
    '-t',
    '192.0.2.1,203.0.113.1',
    '--',
    'nxc',
    'smb',
    '-p',
    'a b',
  ]);
  expect(stdout).toContain('Logged 2026-01-05T14:05:00+09:00 (Asia/Tokyo)');
  expect(stdout).toContain('203.0.113.1 is not in scope');
  const rows = await redoubt(
    ['--csv', '-', '--date-order', 'day-first', '--json'],
    'start,tool\n01/02/2026 09:00,ssh\n',
  );
  expect(JSON.parse(rows.stdout)).toMatchObject({ addedCount: 1 });
  expect(await list()).toMatchObject([
    { command: 'nxc smb -p [masked]' },
    { startsAt: '2026-02-01T00:00:00.000000Z' },
  ]);
  await expect(redoubt(['--start', 'noon', '--tool', 'a'])).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--start: “noon” is not a time'),
  });
});
