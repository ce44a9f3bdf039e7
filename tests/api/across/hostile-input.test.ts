// Takes the valid request of every row of the access matrix, and spoils one value at a time.

import * as fc from 'fast-check';
import { buildSchema, getNamedType, isInputObjectType } from 'graphql';
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import pg from 'pg';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { writeSetting } from '../../../api/platform/stored-settings.ts';
import { readerAtRest } from '../../support/background.ts';
import { Client, toGlobalId } from '../../support/client.ts';
import { stopCountingCalls } from '../../support/contract.ts';
import { type Instance, startInstance } from '../../support/instance.ts';
import { OUTBOUND_BACKLOG } from '../../support/outbound.ts';
import type { Row } from './access/row.ts';

const files = import.meta.glob('./access/rows/*.ts', { eager: true });
const schema = buildSchema(
  readFileSync(new URL('../../../schema.graphql', import.meta.url), 'utf8'),
);

const SEED = Number(process.env.FUZZ_SEED ?? 11);
const RUNS = Number(process.env.FUZZ_RUNS ?? 6);

const TEXTS = ['a\0b', '\ud800', '', 'x'.repeat(70_000), '9'.repeat(30), "'; --", '__proto__'];
const NUMBERS = [-1, 0, 2 ** 31 - 1, -(2 ** 31), 2 ** 53, 1e300, 0.5];
const WRONG_TYPES = [null, true, [], [null], [[]], {}, { a: '\0' }];
const IDS = ['\0', '9'.repeat(30), '-1'].flatMap((id) =>
  ['Issue', 'Project', 'User'].map((type) => toGlobalId(type, id)),
);
/** The server connects to these, so they get no value that could name another machine or port. */
const ADDRESS_KEY = /^(host|port|server|ldap\w*)$|url$/i;
const OUTBOUND = /ldap|mail|jira|webhook|connect|\bai|Ai[A-Z]/i;
/** Chores of the server write to these on their own. */
const BACKGROUND =
  /^(notification|blob|bulk_job|audit_entry|webhook_|jira_|pair|peer_|connection_|dashboard_)/;

let instance: Instance;
let db: pg.Client;
let fingerprint: (projectUuid: string) => Promise<object>;
let admin: Client;
let members: Record<string, Client>;
let openApi;

beforeAll(stopCountingCalls);
beforeAll(async () => {
  instance = await startInstance({ env: { REDOUBT_OPENAI: 'on' } });
  admin = await Client.admin(instance);
  members = { READONLY: await admin.addUser('READONLY'), EDIT: await admin.addUser('EDIT') };
  openApi = await admin.json('GET', '/api/openapi.json');
  db = new pg.Client(instance.databaseUrl);
  await db.connect();
  const { rows } = await db.query(`
    SELECT table_name AS name FROM information_schema.columns
    JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = 'public' AND column_name = 'project_id' AND table_type = 'BASE TABLE'`);
  const tables = rows.map(({ name }) => name).filter((name) => !BACKGROUND.test(name));
  const sums = [...tables, 'project']
    .map((name) => {
      const key = name === 'project' ? 'id' : 'project_id';
      return `(SELECT sum(hashtext(t::text)) FROM "${name}" t WHERE ${key} = $1) AS "${name}"`;
    })
    .join(', ');
  const backlogs = ['SELECT FROM task WHERE finished_at IS NULL', 'SELECT FROM erasure'];
  fingerprint = readerAtRest(db, [...backlogs, OUTBOUND_BACKLOG], sums);
});

// A request with something unexpected in it may well remove the licence.
beforeEach(async () => {
  const [{ value }] = (await db.query(`SELECT value FROM setting WHERE key = 'license'`)).rows;
  return () => writeSetting(db, 'license', value);
});

afterAll(async () => {
  await db?.end();
  await instance?.stop();
});

async function seeded(seed) {
  const owner = await admin.addUser();
  const project = await owner.createProject();
  for (const [role, { user }] of Object.entries(members)) {
    await owner.mutate('setProjectMember', { projectId: project.id, userId: user.id, role });
  }
  return { owner, things: { project, ...(await seed?.({ admin, owner, project })) } };
}

/** The request that a row would send. Any that lead up to it are really sent. */
async function requestOf(row: Row, client: Client, things) {
  const [verb, name] = row.operation.split(/[ .]/);
  let request;
  const recorder = Object.assign(new Client(instance), client, {
    send(method: string, path: string, body) {
      const isTarget =
        verb === 'Mutation'
          ? body?.query?.includes(`: ${name}`)
          : method === verb && path !== '/graphql';
      if (!isTarget) return client.send(method, path, body);
      request = { method, path, body };
      return Promise.resolve(Response.json({ data: { result: {} } }));
    },
  });
  await row.call(recorder, things);
  const url = new URL(request.path, instance.url);
  const { method, body } = request;
  const isJson = !(body instanceof FormData || body instanceof Uint8Array);
  const steps = url.pathname.split('/').map(decodeURIComponent);
  const parts = {
    steps,
    query: Object.fromEntries(url.searchParams),
    body: isJson ? body : undefined,
  };
  return { method, parts: JSON.parse(JSON.stringify(parts)), upload: isJson ? undefined : body };
}

function placesIn(value: unknown, path: (string | number)[]) {
  if (typeof value !== 'object' || value === null) return [path];
  return [
    path,
    ...Object.entries(value).flatMap(([key, inner]) => placesIn(inner, [...path, key])),
  ];
}

/** The values that the request has, and those that the API documents beside them. */
function placesOf({ operation }: Row, parts) {
  if (operation.startsWith('Mutation.')) {
    const [input] = schema.getMutationType().getFields()[operation.split('.')[1]].args;
    const type = getNamedType(input?.type);
    if (!isInputObjectType(type)) return [];
    const root = ['body', 'variables', 'input'];
    const documented = Object.keys(type.getFields()).map((name) => [...root, name]);
    return [...placesIn(parts.body.variables.input, root).slice(1), ...documented];
  }
  const [method, template] = operation.split(' ');
  const { parameters, requestBody } = openApi.paths[template][method.toLowerCase()];
  const shape = requestBody?.content['application/json']?.schema;
  const root = Array.isArray(parts.body) ? ['body', 0] : ['body'];
  return [
    ...template
      .split('/')
      .flatMap((step, index) => (step.startsWith('{') ? [['steps', index]] : [])),
    ...parameters.filter((one) => one.in === 'query').map(({ name }) => ['query', name]),
    ...(parts.body === undefined ? [] : placesIn(parts.body, ['body'])),
    ...(parts.body ? Object.keys((shape?.items ?? shape)?.properties ?? {}) : []).map((name) => [
      ...root,
      name,
    ]),
  ];
}

const valueAt = (root, path) => path.reduce((value, key) => value?.[key], root);

function withValue(parts, path, value) {
  const copy = structuredClone(parts);
  const parent = valueAt(copy, path.slice(0, -1));
  if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = value;
  return copy;
}

function spoiling(row: Row, parts, places) {
  return fc.constantFrom(...places).chain((path) => {
    const isAddress = OUTBOUND.test(row.operation) && ADDRESS_KEY.test(String(path.at(-1)));
    const present = valueAt(parts, path);
    const scalars = [...TEXTS, ...NUMBERS, ...(row.operation.startsWith('Mutation.') ? IDS : [])];
    const alike = scalars.filter((value) => typeof value === typeof (present ?? ''));
    const choices = isAddress ? [[true, [], {}]] : [alike, alike, scalars, WRONG_TYPES];
    const values = choices.filter(({ length }) => length).map((list) => fc.constantFrom(...list));
    return fc.oneof(...values).map((value) => ({ path, value }));
  });
}

async function send(client: Client, { method, upload }, { steps, query, body }) {
  const text = (value: unknown) => String(value).toWellFormed().slice(0, 4000) || ' ';
  const search = new URLSearchParams(
    Object.entries(query).map(([key, value]) => [key, text(value)]),
  );
  const path = steps.map((step, index) => (index ? encodeURIComponent(text(step)) : '')).join('/');
  const response = await client.send(method, `${path}?${search}`, upload ?? body);
  const reply = await response.text();
  const { errors, data } = path === '/graphql' ? JSON.parse(reply) : {};
  return {
    isCrash:
      response.status === 500 || Boolean(errors?.some((e) => e.extensions?.code === 'INTERNAL')),
    isRefusal: response.status >= 400 || Boolean(errors ?? data?.result.error),
    isSignedOut:
      response.status === 401 || data?.result?.error?.__typename === 'UnauthenticatedError',
  };
}

const casesOf = (file: string) =>
  files[file].rows.filter(({ operation }) => !/^(Query|Subscription|Node|Tool)\./.test(operation));

describe.each(Object.keys(files).filter((file) => casesOf(file).length > 0))('%s', (file) => {
  const { seed } = files[file];
  const cases = casesOf(file);
  let bystander;
  let untouched;
  let own;

  // A spoilt number is a short policy, whose warnings would come at a time of their own.
  if (file.includes('retention'))
    beforeAll(async () => {
      await writeSetting(db, 'connectionsPausedAt', new Date().toISOString());
      return async () => {
        await db.query(`DELETE FROM retention_policy; DELETE FROM project_retention;
          DELETE FROM erasure_notice; DELETE FROM setting WHERE key = 'connectionsPausedAt'`);
      };
    });

  beforeAll(async () => {
    bystander = await seeded(seed);
    untouched = await fingerprint(bystander.things.project.uuid);
  });

  test.each(cases.map((row: Row) => [row.operation, row]))('%s', async (_, row: Row) => {
    // An earlier operation may have ended the owner's sign-in.
    if (own && (await own.owner.send('GET', '/api/session')).status === 401) own = undefined;
    own ??= await seeded(seed);
    const { owner, things } = own;
    const client = row.needs === 'admin' ? admin : owner;
    const request = await requestOf(row, client, things);
    const foreign =
      client === admin
        ? request.parts
        : (await requestOf(row, bystander.owner, bystander.things)).parts;
    const known = placesOf(row, request.parts);
    // An operation that takes nothing is given something.
    const places = known.length > 0 ? known : [['query', 'unexpected']];

    const numRuns = Math.min(RUNS, places.length * 3);
    const spoilt = await fc.sample(spoiling(row, request.parts, places), {
      seed: SEED + cases.indexOf(row),
      numRuns,
    });
    // An administrator may change any project, so only an owner is given the other one's ids.
    const borrowed = places
      .map((path) => ({ path, value: valueAt(foreign, path) }))
      .filter(
        ({ path, value }) => typeof value !== 'object' && value !== valueAt(request.parts, path),
      )
      .filter(
        ({ path }, index, all) => all.findIndex((other) => `${other.path}` === `${path}`) === index,
      );

    let before = await fingerprint(things.project.uuid);
    let triedCount = 0;
    for (const { path, value } of [...borrowed, ...spoilt]) {
      const label = `${path.join('.')} = ${JSON.stringify(value)?.slice(0, 60)}`;
      const parts = withValue(request.parts, path, value);
      const { isCrash, isRefusal, isSignedOut } = await send(client, request, parts);
      const hasArrived = !isSignedOut || row.needs === 'nobody';
      if (hasArrived && !isDeepStrictEqual(parts, request.parts)) triedCount += 1;
      const after = await fingerprint(things.project.uuid);
      expect.soft(isCrash, `${label} is a server error`).toBe(false);
      if (isRefusal) expect.soft(after, `${label} was refused, yet changed data`).toEqual(before);
      else if (row.consumes || /archive/i.test(row.operation)) own = undefined;
      before = after;
    }
    expect(triedCount, 'spoilt requests that reached the operation').toBeGreaterThan(0);
    expect(await fingerprint(bystander.things.project.uuid), 'another project').toEqual(untouched);
  });
});
