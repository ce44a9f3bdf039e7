import { expect, test } from 'vitest';
import { sql, toGlobalId } from '../../../support/client.ts';
import { endOfTask } from '../../../support/imports.ts';
import { makeScanBytes } from '../../../support/make-scan/index.ts';
import { familyPolicy, nessusReport, preferencePolicy } from '../../../support/nessus.ts';
import { paragraphsOf, soundParts } from '../../../unit/engines/office/office.ts';
import { newRetest } from './support.ts';

const weakTls = (host, rest = {}) => ({
  host: `192.0.2.${host}`,
  plugin: 1,
  name: 'Weak TLS',
  ...rest,
});
const openPort = (host, port = 443) =>
  weakTls(host, { plugin: 2, name: 'Open port', severity: 0, port });
const loggedIn = (report) =>
  report.replace('<HostProperties>', '$&<tag name="Credentialed_Scan">true</tag>');

const proposalsOf = async (round) =>
  (await round.allChecks()).map(
    ({ proposal }) => proposal && `${proposal.outcome}: ${proposal.basis}`,
  );

/** Each `address port title` in a Nessus file, read without the product's parser. */
function itemsIn(bytes: Buffer) {
  const items = new Set<string>();
  for (const host of bytes.toString().split('<ReportHost name="').slice(1)) {
    const address = host.slice(0, host.indexOf('"'));
    items.add(address);
    for (const [, port, name] of host.matchAll(
      /<ReportItem port="(\d+)"[^>]* pluginName="([^"]+)"/g,
    )) {
      items.add(`${address} ${port}`).add(`${address} ${port} ${name}`);
    }
  }
  return items;
}

test('a retest on a generated rescan never calls an absent host fixed', async () => {
  const scan = (drift) => makeScanBytes({ format: 'nessus', seed: 'retest', hosts: 16, drift });
  const { client, roundAfter } = await newRetest();
  const round = await roundAfter(scan(0).bytes);
  const rescan = scan(80);
  await round.rescan(rescan.bytes);
  expect(
    (await round.call('GET')).issueCounts,
    'nothing counts until it is confirmed',
  ).toMatchObject({
    FIXED: 0,
    PARTLY_FIXED: 0,
    STILL_PRESENT: 0,
  });
  await round.call('POST', '/confirm', {});

  const seen = itemsIn(rescan.bytes);
  const checks = await sql(
    client.instance,
    `SELECT address AS ip, port, outcome, name, status_name AS status
     FROM retest_check
     JOIN retested_issue ON retested_issue.id = retested_issue_id
     JOIN issue ON issue.id = issue_id
     WHERE round_id = $1 AND outcome IS NOT NULL`,
    [round.id],
  );
  const absent = checks.filter(({ ip }) => !seen.has(ip));
  expect(new Set(absent.map(({ ip }) => ip)).size).toBe(rescan.totals.drift.hostRemoved);
  expect(new Set(absent.map(({ outcome }) => outcome))).toEqual(new Set(['NOT_TESTED']));
  expect(absent.filter(({ status }) => status === 'fix_confirmed')).toEqual([]);

  for (const { ip, port, name, outcome } of checks) {
    const place = `${ip} ${port ?? 0}`;
    const ifSilent = seen.has(port ? place : ip) ? 'FIXED' : 'NOT_TESTED';
    expect(outcome, `${place} ${name}`).toBe(
      seen.has(`${place} ${name}`) ? 'STILL_PRESENT' : ifSilent,
    );
  }
  expect(new Set(checks.map(({ outcome }) => outcome)).size).toBe(3);
});

const FIRST = nessusReport([weakTls(1)]);
const SILENT = nessusReport([openPort(1)]);
const silentWith = (policy: string) => nessusReport([openPort(1)], policy);
const plugins = (ids: string) => preferencePolicy('plugin_set', ids) + familyPolicy('enabled');
const pluginItem = (status: string) =>
  `${familyPolicy('mixed')}<IndividualPluginSelection><PluginItem><PluginId>1</PluginId><Status>${status}</Status></PluginItem></IndividualPluginSelection>`;
const audit = (name: string, result: string) =>
  silentWith(plugins('2;3')).replace(
    '</ReportHost>',
    `<ReportItem port="0" pluginID="3" pluginName="Checks">
    <cm:compliance-check-name>${name}</cm:compliance-check-name><cm:compliance-result>${result}</cm:compliance-result></ReportItem>$&`,
  );
const CSV = 'ip,port,title\n192.0.2.1,443,';

test.each([
  ['silence on an open port', FIRST, SILENT, {}, /^FIXED: The Nessus scan rescan reached it/],
  ['a policy with the plugin', FIRST, silentWith(plugins('2;1;')), {}, /^FIXED.*the finding\.$/],
  [
    'a policy without it',
    FIRST,
    silentWith(plugins('2;11;')),
    {},
    /^NOT_TESTED.*did not run the check/,
  ],
  [
    'a disabled family',
    FIRST,
    silentWith(familyPolicy('disabled')),
    {},
    /^NOT_TESTED.*did not run the check/,
  ],
  [
    'a disabled plugin',
    FIRST,
    silentWith(pluginItem('disabled')),
    {},
    /^NOT_TESTED.*did not run the check/,
  ],
  ['a mixed family', FIRST, silentWith(familyPolicy('mixed')), {}, /^FIXED.*does not say whether/],
  ['another port', FIRST, nessusReport([openPort(1, 22)]), {}, /^NOT_TESTED.*reached the port/],
  [
    'a renamed check',
    FIRST,
    nessusReport([weakTls(1, { name: 'Old TLS' })]),
    {},
    /^NOT_TESTED.*another title/,
  ],
  ['a cut-off file', FIRST, SILENT.replace(/<\/Report>.*/s, ''), {}, /^NOT_TESTED.*cut off/],
  [
    'a severity filter',
    FIRST,
    SILENT,
    { options: { lowestSeverity: 'high' } },
    /^NOT_TESTED.*without findings of this severity/,
  ],
  ['a lost login', loggedIn(FIRST), SILENT, {}, /^NOT_TESTED.*did not log in/],
  ['a kept login', loggedIn(FIRST), loggedIn(SILENT), {}, /^FIXED/],
  [
    'an older scan',
    FIRST,
    SILENT.replace('<HostProperties>', '$&<tag name="HOST_END_TIMESTAMP">1700000000</tag>'),
    {},
    /^NOT_TESTED.*no later/,
  ],
  [
    'a host that is only listed as dead',
    nessusReport([weakTls(1, { port: 0 })]),
    nessusReport([openPort(1, 0)]),
    {},
    /^NOT_TESTED.*did not reach the host/,
  ],
  ['silence without coverage', `${CSV}Weak TLS`, `${CSV}Other`, {}, /^NOT_TESTED.*does not record/],
  ['a report without coverage', `${CSV}Weak TLS`, `${CSV}Weak TLS`, {}, /^STILL_PRESENT/],
  ['another tool', `${CSV}Weak TLS`, SILENT, {}, /^null$/],
])('the proposal after %s', async (_, first, rescan, request, expected) => {
  const round = await (await newRetest()).roundAfter(first);
  await round.rescan(rescan, request);
  expect((await proposalsOf(round)).map(String)).toEqual([expect.stringMatching(expected)]);
});

test.each([
  ['Telnet is off', 'PASSED', /^FIXED.*the finding\.$/],
  ['Telnet is off', 'ERROR', /^NOT_TESTED.*did not run/],
  ['Logs are kept', 'PASSED', /^FIXED.*does not say whether/],
])(
  'a failed compliance check, after a scan in which "%s" is %s',
  async (name, result, expected) => {
    const round = await (await newRetest()).roundAfter(audit('Telnet is off', 'FAILED'));
    await round.rescan(audit(name, result));
    const { proposal } = (await round.allChecks()).find(
      ({ issue }) => issue.name === 'Telnet is off',
    );
    expect(`${proposal.outcome}: ${proposal.basis}`).toMatch(expected);
  },
);

test('confirming all leaves a fix for a person when the scan does not say what it ran', async () => {
  const round = await (await newRetest()).roundAfter(FIRST);
  await round.rescan(silentWith(''));
  expect((await round.call('POST', '/confirm', {})).confirmedCount).toBe(0);
  const [check] = await round.allChecks();
  expect(check).toMatchObject({
    outcome: null,
    proposal: { outcome: 'FIXED', isPending: true, isUncertain: true },
  });
  await round.call('POST', '/confirm', { checkIds: [check.id] });
  expect(await round.allChecks()).toMatchObject([{ outcome: 'FIXED' }]);
});

test('a scan that reports a finding on another host has run its check', async () => {
  const round = await (await newRetest()).roundAfter(nessusReport([weakTls(1), weakTls(2)]));
  await round.rescan(nessusReport([openPort(1), weakTls(2)], ''));
  await round.call('POST', '/confirm', {});
  expect(await round.allChecks()).toMatchObject([
    { outcome: 'FIXED' },
    { outcome: 'STILL_PRESENT' },
  ]);
});

/** A MaxPatrol report with port 443 on each host. The status is 0 (open), 1 (filtered) or 2 (closed). */
function maxPatrol(statuses: number[], findings = '') {
  const hosts = statuses.map(
    (status, index) => `<host ip="192.0.2.${index + 1}"><scan_objects>
      <soft><name>nginx</name><port>443</port><protocol>6</protocol>
        <port_status>${status}</port_status><vulners>${findings}</vulners></soft>
    </scan_objects></host>`,
  );
  return `<content><data>${hosts.join('')}</data></content>`;
}

test('a closed port is fixed, and a filtered one is not tested', async () => {
  const round = await (
    await newRetest()
  ).roundAfter(maxPatrol([0, 0], '<vulner id="1" level="3"/>'));
  await round.rescan(maxPatrol([2, 1]));
  expect(await proposalsOf(round)).toEqual([
    'FIXED: The MaxPatrol scan rescan reached the host and found the port closed.',
    'NOT_TESTED: The MaxPatrol scan rescan found the port filtered.',
  ]);
});

test('confirming all spares what a person decided, and proposals go with their scan', async () => {
  const { client, project, roundAfter, ask } = await newRetest();
  const round = await roundAfter(nessusReport([1, 2, 3].map((host) => weakTls(host))));
  const outcomes = async () => (await round.allChecks()).map(({ outcome }) => outcome);
  const [one] = await round.allChecks();
  await round.record([one], 'STILL_PRESENT');
  const firstTask = await round.rescan(nessusReport([openPort(1), openPort(2)]));
  expect((await round.call('POST', '/confirm', {})).confirmedCount).toBe(2);
  expect(await outcomes()).toEqual(['STILL_PRESENT', 'FIXED', 'NOT_TESTED']);

  const roundId = toGlobalId('RetestRound', round.id);
  const taskId = toGlobalId('Task', await round.rescan(nessusReport([weakTls(3)])));
  const pending = async (name) =>
    (await client.mutate(name, { roundId, taskId }, 'round { pendingProposals { stillPresent } }'))
      .round.pendingProposals.stillPresent;
  expect([await pending('removeRetestScan'), await pending('addRetestScan')]).toEqual([0, 1]);
  await client.mutate('confirmRetestProposals', { roundId });
  await round.call('POST', '/confirm', { checkIds: [one.id] });
  expect(await outcomes()).toEqual(['FIXED', 'FIXED', 'STILL_PRESENT']);

  await round.call('DELETE', `/scans/${firstTask}`);
  const [{ id: importId }] = (await ask('imports(first: 1) { nodes { id } }')).imports.nodes;
  const { task } = await client.mutate('undoImport', { importId }, 'task { uuid }');
  expect((await endOfTask(client, project, task.uuid)).state).toBe('SUCCESS');
  expect(await proposalsOf(round)).toEqual([null, null, null]);
  expect((await round.allChecks())[2]).toMatchObject({
    outcome: 'STILL_PRESENT',
    scannerOutput: expect.stringContaining('Seen by check 1'),
  });
  expect(await round.refusal('PUT', `/scans/${task.uuid}`)).toBe(
    '400 taskId: This task is not an import',
  );
});

test('the report gets a retest chapter, and its write-up stays as it was', async () => {
  const { client, project, roundAfter, startRound } = await newRetest();
  const round = await roundAfter(nessusReport([1, 2, 3].map((host) => weakTls(host))));
  const path = `/api/reports/b/${project.uuid}`;
  const before = await client.json('GET', `${path}?debug=true`);
  expect(before.retests).toEqual([]);

  const rescan = nessusReport([weakTls(1, { severity: 4 }), openPort(2)]);
  await round.rescan(
    rescan.replaceAll('Seen by', 'Seen again by').replaceAll('shows', 'still shows'),
  );
  await round.call('POST', '/confirm', {});
  await round.record((await round.allChecks()).slice(2), 'NOT_TESTED', {
    evidence: 'It was **down**.',
  });
  await round.call('PATCH', '', { summary: 'One host is done.' });
  const second = await startRound({ name: 'Second retest', statuses: ['fix_unconfirmed'] });
  await second.record(await second.allChecks(), 'FIXED');
  const after = await client.json('GET', `${path}?debug=true`);
  const assets = before.findings[0].assets.map((asset) => ({ ...asset, retestResult: 'Fixed' }));
  const { stateFill, openRiskFill, retestResults } = after.findings[0];
  expect(after.findings).toEqual([
    {
      ...{ ...before.findings[0], assets, stateFill, openRiskFill, retestResults },
      ...{ status: 'Fix confirmed', state: 'Fixed', stateKey: 'fixed', retestState: 'Fixed' },
    },
  ]);

  const { project: read } = await client.graphql(`{ project(uuid: "${project.uuid}") {
    issues(filter: { search: "Weak TLS" }) { nodes { affectedAssets(first: 1) { nodes { evidence reportedEvidence } } } } } }`);
  expect(read.issues.nodes[0].affectedAssets.nodes).toEqual([
    {
      evidence: expect.stringContaining('Seen again by'),
      reportedEvidence: expect.stringContaining('Seen by'),
    },
  ]);

  const document = soundParts(await (await client.send('GET', path)).bytes())['word/document.xml'];
  const paragraphs = paragraphsOf(document);
  expect(paragraphs.join()).not.toContain('```');
  const chapter = paragraphs.slice(paragraphs.indexOf('Retest results')).join('\n');
  let from = 0;
  for (const part of [
    'First retest: Partly fixed',
    '192.0.2.1:443/tcp\nStill present\nTester',
    '192.0.2.2:443/tcp\nFixed\nTester',
    'The Nessus scan rescan still reports it.',
    'Seen again by check 1',
    'The Nessus scan rescan did not reach the host.\nIt was down.',
    'Second retest: Fixed',
    'One host is done.',
    'This retest covers 1 finding: 1 partly fixed.',
    'Partly fixed\n1 of 3',
    'Fixed\n3 of 3',
  ]) {
    expect(chapter.slice(from)).toContain(part);
    from = chapter.indexOf(part, from);
  }
});
