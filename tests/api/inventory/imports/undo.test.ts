import { expect, test } from 'vitest';
import { WORK_ON_ISSUES } from '../../../../api/modules/inventory/imports/undo/findings.ts';
import { sql, toGlobalId } from '../../../support/client.ts';
import { sharedInstance } from '../../../support/instance.ts';
import { nessusScan, nmapScan, ONE, TWO, workspace } from './workspace.ts';

const THREE = '192.0.2.3';

test('import A, import B, edit, undo A', async () => {
  const space = await workspace();
  const a = await space.import(
    nessusScan(1, {
      [ONE]: ['Alpha 1 a', 'Beta 1 a'],
      [TWO]: ['Alpha 1 a'],
      [THREE]: ['Gamma 1 a'],
    }),
  );
  await space.import(nessusScan(2, { [ONE]: ['Alpha 3 b'] }));
  await space.client.mutate('updateIssue', {
    issueId: await space.issueId('Gamma'),
    status: 'ready',
  });

  const { counts, examples } = await space.undo(a);
  expect(await space.issues()).toEqual([`Alpha 3 ${ONE}=b`, `Gamma 1 ${THREE}=a`]);
  expect(await space.ports()).toEqual([`${ONE} 443 open`, `${THREE} 443 open`]);
  expect(counts).toEqual({
    IP: { removed: 1, kept: 1 },
    PORT: { removed: 1, kept: 1 },
    ISSUE: { removed: 1, kept: 1 },
    AFFECTED_ASSET: { removed: 2, kept: 1 },
  });
  expect(examples).toContainEqual({
    kind: 'ISSUE',
    effect: 'KEPT',
    label: 'Gamma',
    detail: 'edited',
  });
  const again = await space.client.attempt('undoImport', { importId: a.import.id });
  expect(again.error.message).toBe('This import has already been undone');
});

test('undo keeps an issue that has a comment or a suggestion', async () => {
  const space = await workspace();
  const scan = await space.import(nessusScan(1, { [ONE]: ['Alpha 1 a', 'Beta 1 a', 'Gamma 1 a'] }));
  const threads = {
    Alpha: { field: 'generalDescription', text: 'I confirmed this' },
    Beta: { field: 'reproduceDescription', quote: '', replacement: 'Connect.' },
  };
  for (const [name, thread] of Object.entries(threads))
    await space.client.mutate('addComment', { nodeId: await space.issueId(name), ...thread });

  const { examples } = await space.undo(scan);
  expect(await space.issues()).toEqual([`Alpha 1 ${ONE}=a`, `Beta 1 ${ONE}=a`]);
  expect(examples).toContainEqual({
    kind: 'ISSUE',
    effect: 'KEPT',
    label: 'Beta',
    detail: 'discussed',
  });
});

test('undo knows of every kind of row that would go with an issue', async () => {
  const rows = await sql(
    sharedInstance(),
    `SELECT DISTINCT conrelid::regclass || '.' || attname AS name
     FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY(conkey)
     WHERE confrelid IN ('issue'::regclass, 'node'::regclass) AND confdeltype = 'c'
       AND attname NOT IN ('id', 'project_id')`,
  );
  const others = {
    'looked at apart': 'node.parent_id occurrence.issue_id retested_issue.issue_id',
    'written with an edit':
      'issue_link.issue_id issue_link.linked_id review.node_id revision.node_id',
    'only on a published one': 'client_response.issue_id portal_upload.published_id',
    'no work of a person':
      'issue_move.issue_id ruled_issue.issue_id text.node_id text_update.node_id',
    'on assets': `coverage.host_id credential_asset.asset_id observation.node_id observed_link.from_id
      observed_link.to_id occurrence.node_id port.owner_id`,
  };
  const known = [
    ...Object.values(WORK_ON_ISSUES).flat(),
    ...Object.values(others).flatMap((names) => names.split(/\s+/)),
  ];
  expect(rows.map(({ name }) => name).filter((name) => !known.includes(name))).toEqual([]);
});

test('undo restores states, versions, ratings, texts and evidence', async () => {
  const space = await workspace();
  await space.import(nmapScan(1, { [ONE]: ['80 open nginx 1', '81'] }));
  await space.import(nessusScan(1, { [TWO]: ['Alpha 1 old'] }));
  const before = await Promise.all([space.ports(), space.issues()]);
  const rescans = [
    await space.import(nmapScan(2, { [ONE]: ['80 open nginx 2', '82'] })),
    await space.import(nessusScan(2, { [TWO]: ['Alpha 4 new'] })),
  ];
  for (const rescan of rescans) await space.undo(rescan);
  expect(await Promise.all([space.ports(), space.issues()])).toEqual(before);
  expect(await space.column('SELECT markdown FROM text WHERE project_id = $1')).toEqual([
    'As of day 1',
  ]);
});

test('undo keeps what has a note, a tag or an override, and what that hangs on', async () => {
  const space = await workspace();
  const landed = await space.import(
    nmapScan(1, { [ONE]: ['22', '80 open nginx', '81'], [TWO]: ['22'], [THREE]: ['22'] }),
    { options: { tags: 'day-1' } },
  );
  const [port] = await space.column('SELECT id FROM port WHERE project_id = $1 AND number = 80');
  await space.client.mutate('addNote', { parentId: toGlobalId('Port', port), text: 'Look again' });
  await space.rows(
    `UPDATE ip SET os = 'BSD', overrides = '{"os": "BSD"}' WHERE project_id = $1 AND address = $2`,
    TWO,
  );

  const { counts } = await space.undo(landed);
  expect(await space.ports()).toEqual([`${ONE} 80 open nginx`]);
  expect(await space.rowCounts()).toEqual({ node: 4, ip: 2, port: 1, note: 1 });
  expect(counts).toMatchObject({ IP: { removed: 1, kept: 2 }, TAG: { removed: 3 } });
});

test('undo takes back a link between a name and an address that both stay', async () => {
  const space = await workspace();
  await space.import(`ip,hostname\n${ONE},a.example\n${TWO},b.example\n`);
  await space.undo(await space.import(`ip,hostname\n${ONE},a.example\n${ONE},b.example\n`));
  expect(await space.rowCounts()).toMatchObject({ hostname: 2, hostname_address: 2 });
});

test('a written issue that is deleted during an undo is restored with its assets', async () => {
  const space = await workspace();
  const landed = await space.import(nessusScan(1, { [ONE]: ['Alpha 1'] }));
  const issueId = await space.issueId('Alpha');
  await space.client.mutate('updateIssue', { issueId, status: 'ready' });
  await space.client.mutate('deleteIssue', { issueId });
  await space.undo(landed);
  await space.client.mutate('restoreIssues', { projectId: space.project.id, issueIds: [issueId] });
  expect([await space.ports(), await space.issues()]).toEqual([[], [`Alpha 1 ${ONE}`]]);
});

test('a deleted issue stays deleted across an undo, and an undone one comes back', async () => {
  const space = await workspace();
  const scan = nessusScan(1, { [ONE]: ['Alpha 1', 'Beta 1'] });
  const landed = await space.import(scan);
  await space.client.mutate('deleteIssue', { issueId: await space.issueId('Alpha') });
  await space.undo(landed);
  expect(await space.ports()).toEqual([]);
  await space.import(scan);
  expect(await space.issues()).toEqual([`Beta 1 ${ONE}`]);
});

test('a draft with a retest result stays', async () => {
  const space = await workspace();
  const { client, project } = space;
  const landed = await space.import(nessusScan(1, { [ONE]: ['Weak 2', 'Other 1'] }));
  const issueIds = await space.column(
    `SELECT uuid FROM node JOIN issue USING (id) WHERE issue.project_id = $1 AND name = 'Weak'`,
  );
  const round = await client.json('POST', `${project.path}/retests`, { name: 'Round', issueIds });
  const checkIds = (await space.column('SELECT id FROM retest_check WHERE project_id = $1')).map(
    Number,
  );
  await client.json('POST', `${project.path}/retests/${round.id}/results`, {
    checkIds,
    outcome: 'FIXED',
  });
  await space.undo(landed);
  expect(await space.issues()).toEqual([`Weak 2 ${ONE}`]);
});
