import { describe, expect, test } from 'vitest';
import { IMPORT_SOURCE_NAMES, IMPORT_SOURCES } from '../../../../api/domain/import-sources.ts';
import { SOURCES } from '../../../../engines/scans/parsers/sources.ts';
import { block, fixture, read, readFixture } from './read.ts';

const placesIn = ({ evidence }) => evidence.map(([place]) => place);

describe('SARIF', () => {
  const REPOSITORY = 'git.example/acme/shop';
  const log = (run: object) =>
    JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'T' } }, ...run }] });

  test('results get their rules and their repository, also where these follow them', async () => {
    const scan = await readFixture('sarif/two-tools.sarif');
    expect(scan.ratings).toEqual([
      'SQL injection: critical 4',
      'hardcoded-password: high 3',
      'UseOfEval: low 1',
      'Generic API key: medium 2',
    ]);
    expect(scan.findings[0]).toMatchObject({
      ...{ key: 'sqli', producer: 'Lintel', cwes: ['CWE-89'] },
      ...{ description: 'Input reaches a \\<query>.', references: ['https://lintel.example/sqli'] },
    });
    expect(scan.evidence).toEqual([
      [
        `${REPOSITORY} src/db.js:12`,
        `Query built from input.\n\n${block('db.query(sql + id)')}\n\n**Data flow**\n\n${block('src/route.js:3\nsrc/db.js:12')}`,
      ],
      [`${REPOSITORY} src/mail.js:4`, expect.stringContaining(block('[masked]'))],
      [`${REPOSITORY} src/run.js:7`, 'code is evaluated.\n\n- State: `Suppressed: Test only`'],
      [`${REPOSITORY} .env:2`, expect.stringContaining(block('[masked]'))],
    ]);
    expect(scan.logins).toEqual([
      'password hardcoded-password Winter2025!',
      'key generic-api-key 0123456789abcdef',
    ]);
    expect(scan.hosts).toEqual([]);
    expect(scan.facts).toMatchObject({
      recordsCoverage: true,
      scannedAt: '2025-01-06T09:00:00.000Z',
    });
    expect(scan.facts.checks.enabled).toContain('xss');
  });

  test('a run that names no repository proves nothing in a retest', async () => {
    const scan = await read(log({ results: [{ ruleId: 'a', message: { text: 'A' } }] }));
    expect(scan.evidence).toEqual([['Source code', 'A']]);
    expect(scan.facts.recordsCoverage).toBe(false);
  });

  test('a rule is found by its index in an extension', async () => {
    const tool = {
      driver: { name: 'T' },
      extensions: [{ rules: [{ id: 'x/a' }, { id: 'x/b', name: 'B' }] }],
    };
    const results = [
      { rule: { index: 1, toolComponent: { index: 0 } }, level: 'none', message: { text: 'm' } },
    ];
    expect((await read(log({ tool, results }))).findings).toMatchObject([
      { key: 'x/b', title: 'B', risk: 0 },
    ]);
  });

  test.each([
    ['a quoted value', 'token = "s3cr3t-value"', 'token = "[masked]"'],
    ['a setting', 'DB_PASSWORD=s3cr3t-value', 'DB_PASSWORD=[masked]'],
    ['code in which it cannot be told', 'open("s3cr3t-value", "other")', '[masked]'],
  ])('a secret in %s is masked', async (_, text, shown) => {
    const locations = [{ physicalLocation: { region: { snippet: { text } } } }];
    const result = {
      ruleId: 'r',
      properties: { cwe: 'CWE-798' },
      message: { text: 'm' },
      locations,
    };
    expect((await read(log({ results: [result] }))).evidence[0][1]).toBe(`m\n\n${block(shown)}`);
  });

  const secretResult = (text: string, snippet: string, ruleId = 'hardcoded-password') => ({
    ...{ ruleId, message: { text } },
    locations: [{ physicalLocation: { region: { snippet: { text: snippet } } } }],
  });

  test.each([
    ['password = os.environ.get("PW") or "LEAKa123"; mode = "production"', []],
    ['user = "svc_app"\nDB_PASSWORD=LEAKa123', ['LEAKa123']],
    ['connect(token="LEAKb123", url="postgres://app:LEAKa123@db/x")', ['LEAKb123', 'LEAKa123']],
    ['if pw == "LEAKa123":', ['LEAKa123']],
    ['login(auth_user="administrator", password="LEAKa123")', ['LEAKa123']],
    ['password = "prefix" + suffix # was LEAKa123', []],
    ['mysql -u root -p LEAKa123 --database="shop"', []],
    ['password: settings.password\nother: LEAKa123', []],
  ])('of %j nothing shows, and only what is certain is stored', async (snippet, stored) => {
    const scan = await read(log({ results: [secretResult('Found LEAKa123 here', snippet)] }));
    expect(JSON.stringify([scan.evidence, scan.findings])).not.toContain('LEAK');
    expect(scan.logins).toEqual(stored.map((secret) => `password hardcoded-password ${secret}`));
  });

  test.each([
    ["Possible hardcoded password: 'it's LEAK'", '', "Possible hardcoded password: '\\[masked\\]'"],
    ['The hard-coded value "LEAK" is used', '', 'The hard-coded value "\\[masked\\]" is used'],
    ['A password in plain text', 'input.type = "text";', 'A password in plain text'],
  ])('the message %j keeps its prose and loses its secret', async (message, snippet, shown) => {
    const scan = await read(log({ results: [secretResult(message, snippet)] }));
    const plain = (text: string) => text.replaceAll('\\', '');
    expect(plain(scan.evidence[0][1].split('\n')[0])).toBe(plain(shown));
  });

  test('a secret is masked when only a rule that follows the results tells of it', async () => {
    const results = [secretResult('m', 'pwd = "LEAKa123"', 'r')];
    const tool = { driver: { name: 'T', rules: [{ id: 'r', properties: { tags: ['CWE-798'] } }] } };
    const scan = await read(JSON.stringify({ version: '2.1.0', runs: [{ results, tool }] }));
    expect(scan.evidence[0][1]).toBe(`m\n\n${block('pwd = "[masked]"')}`);
  });

  test("Dockle's results are about an image", async () => {
    const results = [{ ruleId: 'a', message: { text: 'A' } }];
    const scan = await read(log({ tool: { driver: { name: 'Dockle' } }, results }));
    expect(scan.evidence).toEqual([['Container image', 'A']]);
  });

  test('version 1 is refused by name', async () => {
    await expect(read('{"version":"1.0.0","runs":[]}', { type: 'sarif' })).rejects.toThrow(
      'SARIF 1',
    );
  });
});

test.each(['json', 'csv'])(
  'Prowler %s: a passed check is coverage and no finding',
  async (form) => {
    const scan = await readFixture(`prowler/checks.${form}`);
    expect(scan.findings).toMatchObject([
      {
        ...{
          key: 's3_public',
          title: 'Buckets are not public',
          risk: 4,
          description: 'Checks the policy.',
        },
        ...{
          impact: 'Anyone can read.',
          remediation: 'Block public access.',
          references: ['https://docs.example/s3'],
        },
      },
    ]);
    expect(scan.evidence).toEqual([
      ['arn:aws:s3:::open', 'Bucket \\<open> was checked.\n\n- Region: `eu-west-1`'],
    ]);
    expect(scan.resources.at(-1)).toMatchObject({
      name: 'arn:aws:s3:::shut',
      type: 'CLOUD',
      parent: '111122223333',
    });
    expect([...scan.facts.checks.enabled]).toEqual(['s3_public']);
  },
);

describe('ScoutSuite', () => {
  test('flagged items are resources, and so are those that passed', async () => {
    const scan = await readFixture('scoutsuite/results.js');
    expect(scan.ratings).toEqual(['Bucket open to all: high 3']);
    expect(scan.findings[0].description).toBe('Anyone can **read**.');
    expect(placesIn(scan)).toEqual(['arn:aws:s3:::open']);
    expect(scan.resources.map(({ name }) => name)).toEqual([
      '111122223333',
      'arn:aws:s3:::open',
      'arn:aws:s3:::shut',
    ]);
    expect([...scan.facts.checks.enabled]).toEqual(['s3-world', 's3-logs']);
  });

  test('code in the file is malformed JSON, and is not run', async () => {
    const script = `${fixture('scoutsuite/results.js')}globalThis.wasRun = true;\n`;
    await expect(read(script)).rejects.toThrow('Line 3: The JSON is malformed');
    expect(globalThis).not.toHaveProperty('wasRun');
  });
});

test('PingCastle: titles have no counts, and points decide only for an unknown rule', async () => {
  const scan = await readFixture('pingcastle/domain.xml');
  expect(scan.ratings).toEqual([
    'Accounts without Kerberos pre-authentication: high 3',
    'Presence of Windows 2008: medium 2',
    'LLMNR is not turned off: info 0',
  ]);
  expect(scan.evidence[0]).toEqual([
    'corp.example',
    'Accounts without pre-authentication: 3\n\n- Rule: `S-NoPreAuth`\n- Points: `5`',
  ]);
  expect(scan.logins).toEqual(['password helpdesk Winter2025!']);
  expect(scan.hosts).toEqual([]);
});

describe('Trivy', () => {
  test('one CVE is one finding on each package', async () => {
    const scan = await readFixture('trivy/image.json');
    expect(scan.ratings).toEqual([
      'openssl: overflow: high 3',
      'Runs as root: medium 2',
      'GitHub token: critical 4',
    ]);
    expect(scan.findings[0]).toMatchObject({ cves: ['CVE-2024-0002'], cvss: { score: 7.5 } });
    expect(placesIn(scan)).toEqual([
      'shop:1.4 libssl3',
      'shop:1.4 libcrypto3',
      'shop:1.4 Dockerfile:3',
      'shop:1.4 /app/.env:1',
    ]);
    expect(scan.evidence[0][1]).toContain('- Fixed in: `3.0.2`');
    expect(scan.resources).toMatchObject([{ type: 'CONTAINER_IMAGE' }]);
  });

  test('results that stand before the name of their artifact still belong to it', async () => {
    const { Results, ...rest } = JSON.parse(String(fixture('trivy/image.json')));
    const scan = await read(JSON.stringify({ Results, ...rest }));
    expect(placesIn(scan)).toEqual(placesIn(await readFixture('trivy/image.json')));
    expect(scan.resources).toMatchObject([{ type: 'CONTAINER_IMAGE' }]);
  });

  test('the objects of a cluster are resources in it', async () => {
    const scan = await readFixture('trivy/cluster.json');
    expect(placesIn(scan)).toEqual(['prod/shop/Deployment/web Dockerfile:3']);
    expect(scan.resources[1].parent).toBe('prod');
  });
});

test('MobSF: components are places, and labels are no secrets', async () => {
  const scan = await readFixture('mobsf/android.json');
  expect(scan.ratings).toEqual([
    'Raw SQL is run: medium 2',
    'Activity is not Protected: medium 2',
    'Binary without stack canaries: high 3',
    'Clear text is allowed: high 3',
    'Debug certificate: high 3',
    'Possible hardcoded secrets: medium 2',
  ]);
  expect(scan.findings[0]).toMatchObject({
    description: 'Raw SQL is run. Bind its values.',
    cwes: ['CWE-89'],
  });
  expect(placesIn(scan).slice(0, 3)).toEqual([
    'com.acme.shop com/acme/Db.java',
    'com.acme.shop com.acme.Pay',
    'com.acme.shop com.acme.Login',
  ]);
  expect(scan.logins).toEqual(['key maps_key 0123456789abcdef']);
  expect(scan.hosts).toEqual([]);
});

test('the docs list every source', async () => {
  const rows = IMPORT_SOURCES.map((type) => {
    const { expected, also, brings } = SOURCES[type];
    const files = [expected.replace(/^an? |^the /, ''), also].filter(Boolean).join('; ');
    return `| ${IMPORT_SOURCE_NAMES[type]} | \`${type}\` | ${files.replace(/(?<=\()-[^)]+/g, '`$&`')} | ${brings} |`;
  });
  const page = [
    '# Import sources',
    '',
    `Redoubt reads ${IMPORT_SOURCES.length} sources. [import-formats.md](import-formats.md) says how. This page is made from`,
    '`engines/scans/parsers/sources.ts` by `npx vitest run tests/unit/engines/scans/resource-scanners --update`.',
    '',
    '<!-- prettier-ignore -->',
    '| Source | `importType` | Files | Besides hosts, names and ports |',
    '| --- | --- | --- | --- |',
    ...rows,
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../../../docs/import-sources.md');
});
