// Who may call what. Each file in `rows` exports `rows`, and may export `seed`, which fills a
// project with what they need. Run one file's rows with `-t NAME`.

import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sendMessage, tokenOf, withToken } from '../../../support/assistant.ts';
import { PROJECT_BACKLOG, readerAtRest } from '../../../support/background.ts';
import { Client, sql } from '../../../support/client.ts';
import { stopCountingCalls } from '../../../support/contract.ts';
import { type Instance, startInstance } from '../../../support/instance.ts';
import { NOTIFICATION_BACKLOG } from '../../../support/notifications.ts';
import { OUTBOUND_BACKLOG } from '../../../support/outbound.ts';
import { addContact } from '../../../support/portal.ts';
import type { Row } from './row.ts';

const files = import.meta.glob('./rows/*.ts', { eager: true });

// From the weakest up. A stranger is signed in, but is no member of the project.
const CALLERS = ['anonymous', 'stranger', 'READONLY', 'EDIT', 'OWNER', 'admin'];
const WEAKEST = { nobody: 'anonymous', user: 'stranger' };
const ROLES = ['READONLY', 'EDIT', 'OWNER'];

/** All that a client's contact may call, beside what needs no sign-in. */
const PORTAL =
  /\/api\/portal\/|^Query\.portal$|^Mutation\.(askAboutFinding|respondToFinding|withdrawResponse)$/;
const OWN_ACCOUNT =
  /^GET \/api\/session$|\/mfa(\/confirm)?$|\/settings\/mail$|\.((start|confirm)MfaEnrollment|replaceRecoveryCodes|changePassword|apiTokens|createApiToken|setMailChoice)$/;

const isForContacts = ({ operation, needs }: Row) =>
  (PORTAL.test(operation) && needs !== 'READONLY') ||
  (OWN_ACCOUNT.test(operation) && needs === 'user');

// These record attempts, so a refusal may write to them.
const ATTEMPT_TABLES = ['session', 'audit_entry', 'rate_limit'];
// A chore empties these at any moment. Whatever adds to them also changes `task` or `blob`.
const QUEUES = ['bulk_job', 'discarded_bytes'];
// Even a refused call notes that its token was used.
const rowOf = (table: string) => (table === 'api_token' ? "(to_jsonb(t) - 'last_used_at')" : 't');

const BACKLOGS = [
  ...[PROJECT_BACKLOG, OUTBOUND_BACKLOG, NOTIFICATION_BACKLOG],
  'SELECT FROM task WHERE finished_at IS NULL',
  'SELECT FROM erasure',
  'SELECT FROM mail, mail_server WHERE due_at <= now()',
];

let instance: Instance;
let db: pg.Client;
let fingerprint: () => Promise<object>;
const clients: Record<string, Client> = {};

beforeAll(stopCountingCalls);
beforeAll(async () => {
  instance = await startInstance({ env: { REDOUBT_OPENAI: 'on' } });
  clients.admin = await Client.admin(instance);
  clients.anonymous = new Client(instance);
  for (const name of ['stranger', ...ROLES]) clients[name] = await clients.admin.addUser(name);
  clients.CLIENT = await addContact(clients.OWNER, await clients.OWNER.createProject());
  for (const client of Object.values(clients))
    if (client.user) client.token = await tokenOf(client);
  const tables = await sql(instance, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const sums = tables
    .filter(({ tablename }) => ![...ATTEMPT_TABLES, ...QUEUES].includes(tablename))
    .map(
      ({ tablename }) =>
        `(SELECT sum(hashtext(${rowOf(tablename)}::text)) FROM "${tablename}" t) AS "${tablename}"`,
    );
  db = new pg.Client(instance.databaseUrl);
  await db.connect();
  fingerprint = readerAtRest(db, BACKLOGS, sums.join(', '));
});

afterAll(async () => {
  await db?.end();
  await instance?.stop();
});

async function seededProject(seed) {
  const { admin, OWNER: owner } = clients;
  const project = await owner.createProject();
  for (const role of ['CLIENT', 'READONLY', 'EDIT']) {
    await owner.mutate('setProjectMember', {
      projectId: project.id,
      userId: clients[role].user.id,
      role,
    });
  }
  return { project, ...(await seed?.({ admin, owner, project })) };
}

function refusalFor(caller: string, { needs, refusal }: Row) {
  if (caller === 'anonymous') return 'unauthenticated';
  return refusal ?? (caller === 'stranger' && needs !== 'admin' ? 'hidden' : 'forbidden');
}

describe.each(Object.keys(files))('%s', (path) => {
  const { rows, seed } = files[path];
  const cases = rows.map((row: Row) => [row.operation, row]);
  const weakestOf = (row: Row) => CALLERS.indexOf(WEAKEST[row.needs] ?? row.needs);
  let things;
  let othersThings;
  let state;

  beforeAll(async () => {
    things = await seededProject(seed);
    othersThings = await seededProject(seed);
    state = await fingerprint();
  });

  const guarded = cases.filter(([, row]) => row.needs !== 'nobody');
  test.each(guarded)('%s refuses weaker callers, and changes nothing', async (_, row: Row) => {
    // Each starts from where the last one ended, unless that failed.
    const before = state ?? (await fingerprint());
    state = undefined;
    for (const caller of CALLERS.slice(0, weakestOf(row))) {
      expect(await row.call(clients[caller], things), caller).toBe(refusalFor(caller, row));
    }
    if (!isForContacts(row))
      expect(await row.call(clients.CLIENT, things), 'CLIENT').toMatch(/^(forbidden|hidden)$/);
    for (const name of row.foreign ?? []) {
      const mixed = { ...things, [name]: othersThings[name] };
      expect(await row.call(clients.OWNER, mixed), `foreign ${name}`).toBe('hidden');
    }
    expect(await fingerprint()).toEqual(before);
    state = before;
  });

  test.each(cases)('%s lets the weakest allowed caller in', async (_, row: Row) => {
    const caller = CALLERS[weakestOf(row)];
    const isSpare = row.consumes && caller === 'stranger';
    const client = isSpare ? await clients.admin.addUser() : clients[caller];
    expect(await row.call(client, row.consumes ? await seededProject(seed) : things)).toBe('ok');
  });
});

test('every route, root field, node type and tool has a row', async () => {
  const { paths } = await clients.admin.json('GET', '/api/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const types = await clients.admin.graphql(`{
    Query: __type(name: "Query") { members: fields { name } }
    Mutation: __type(name: "Mutation") { members: fields { name } }
    Subscription: __type(name: "Subscription") { members: fields { name } }
    Node: __type(name: "Node") { members: possibleTypes { name } }
  }`);
  const fields = Object.entries(types).flatMap(([type, { members }]) =>
    members.map(({ name }) => `${type}.${name}`),
  );
  const { result } = await sendMessage(withToken(clients.admin, clients.admin.token), 'tools/list');
  const tools = result.tools.map(({ name }) => `Tool.${name}`);
  const covered = Object.values(files).flatMap(({ rows }) => rows.map((row) => row.operation));
  expect(
    [...routes, ...fields, ...tools].filter((operation) => !covered.includes(operation)),
  ).toEqual([]);
});
