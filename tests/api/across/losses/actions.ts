import type pg from 'pg';
import { expect } from 'vitest';
import { exportProject, importProject } from '../../../support/archives.ts';
import { type Client, form, type TestProject, toGlobalId } from '../../../support/client.ts';
import { Editor } from '../../../support/editor.ts';
import { link, predecessorsIn } from '../../../support/follow-ups.ts';
import { endOfTask, importScan } from '../../../support/imports.ts';
import { nessusReport } from '../../../support/nessus.ts';
import { FIELD, type Model } from './model.ts';
import { outlineOf } from './state.ts';

/** What an action works with. `issues` are as they were before it. */
export interface World {
  client: Client;
  project: TestProject;
  model: Model;
  issues: any[];
  pool: pg.Pool;
  read(): Promise<any[]>;
  /** A seeded choice. With nothing to choose from, the action is skipped. */
  pick<Item>(items: readonly Item[]): Item;
}

interface Action {
  /** How often it is drawn. */
  weight: number;
  /** It may take a scanner's evidence away from an issue that a person has worked on. */
  removesEvidence?: boolean;
  /** May give a function that takes it back. */
  run(world: World): Promise<(() => Promise<unknown>) | void>;
}

const HOSTS = ['192.0.2.1', '192.0.2.2', '192.0.2.3'];
const SITES = ['Default', 'Branch'];
const VECTORS = ['H/I:H/A:H', 'L/I:N/A:N'].map(
  (end) => `CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:${end}`,
);
const PASSPHRASE = 'a long way round the moat';

const idOf = ({ ref }) => toGlobalId('Issue', ref);
const liveIn = ({ issues }: World) => issues.filter(({ isDeleted }) => !isDeleted);
const anyIssue = (world: World) => world.pick(liveIn(world));
const pathOf = ({ project }: World, { ref }) => `${project.path}/graph/issues/${ref}`;
const onIssues = ({ client, project }: World, mutation: string, issues, input = {}) =>
  client.mutate(mutation, { projectId: project.id, issueIds: issues.map(idOf), ...input });
const write = (world: World, issue, markdown: string) =>
  world.client.mutate('updateIssue', { issueId: idOf(issue), texts: [{ field: FIELD, markdown }] });
const append = (world: World, issue, words: string) =>
  write(world, issue, [issue.texts[FIELD], words].filter(Boolean).join('\n\n'));

async function undoNewest({ client }: World, issue) {
  const query = `{ node(id: "${idOf(issue)}") { ... on Issue { history(first: 1) { nodes { id } } } } }`;
  const [{ id }] = (await client.graphql(query)).node.history.nodes;
  await client.mutate('restoreRevision', { revisionId: id });
}

async function merge({ client, model }: World, target, sources) {
  await client.mutate('mergeIssues', { issueId: idOf(target), sourceIds: sources.map(idOf) });
  for (const { name } of sources) model.mergedInto.set(name, target.name);
}

export async function restore(world: World, issues) {
  await onIssues(world, 'restoreIssues', issues);
  for (const { name } of issues) {
    world.model.mergedInto.delete(name);
    world.model.mergedByRule.delete(name);
  }
}

async function pasteImage(world: World) {
  const { client, project, model } = world;
  const issue = anyIssue(world);
  const token = model.enter('image', issue.name);
  const upload = form({ nodeId: issue.uuidRef }, token);
  const { uuid } = await client.json('POST', `${project.path}/graph/file_node`, upload);
  await append(world, issue, `![${token}](/api/files/${uuid}/)`);
  return uuid;
}

/** Those that have not been undone, oldest first. */
const importsIn = ({ pool, project }: World) =>
  pool.query(
    'SELECT id, site FROM import WHERE project_id = $1 AND undone_at IS NULL ORDER BY id',
    [project.uuid],
  );

async function undoImport(world: World, { id }) {
  const { client, project, model } = world;
  const input = { importId: toGlobalId('Import', id) };
  const { task } = await client.mutate('undoImport', input, 'task { uuid }');
  expect((await endOfTask(client, project, task.uuid)).state).toBe('SUCCESS');
  const merged = (await world.read()).filter(({ isMerged }) => isMerged).map(({ name }) => name);
  for (const name of model.mergedByRule) if (!merged.includes(name)) model.mergedInto.delete(name);
}

/** To cover a new feature, add its actions here, and what it stores to `state.ts` and `model.ts`. */
export const ACTIONS: Record<string, Action> = {
  import: {
    weight: 2,
    async run(world) {
      const items = [1, 2, 3, 4].flatMap((plugin) =>
        HOSTS.filter(() => world.pick([true, true, false])).map((host) => ({
          ...{ host, plugin, name: `Finding ${plugin}` },
          ...{ severity: plugin, cve: `CVE-2020-000${plugin}` },
        })),
      );
      const scan = nessusReport([{ host: HOSTS[0], plugin: 5, name: 'Finding 5' }, ...items]);
      await importScan(world.client, world.project, scan, { options: { site: world.pick(SITES) } });
      // An undo keeps what people worked on, and a second one cannot tell that from its own import's.
      if (world.model.hasLeftovers) return;
      return async () => undoImport(world, (await importsIn(world)).rows.at(-1));
    },
  },
  'make a triage rule, and import what it matches': {
    weight: 3,
    async run(world) {
      const { client, project, model } = world;
      const target = world.pick(liveIn(world).filter(({ dismissal }) => !dismissal));
      const decision = world.pick<any>([
        { action: 'MERGE', targetId: target.uuidRef },
        { action: 'MERGE', targetId: target.uuidRef },
        { action: 'DISMISS', dismissal: 'ACCEPTED' },
        { action: 'RATE', risk: 0 },
      ]);
      const name = model.unique('Ruled');
      await client.json('POST', `${project.path}/triage_rules`, {
        titlePattern: name,
        ...decision,
      });
      const item = { host: world.pick(HOSTS), plugin: 9, name, severity: 4, cve: 'CVE-2020-0009' };
      await importScan(client, project, nessusReport([item]));
      if (decision.action === 'MERGE') {
        model.mergedInto.set(name, target.name);
        model.mergedByRule.add(name);
      }
      return async () => undoImport(world, (await importsIn(world)).rows.at(-1));
    },
  },

  'undo an import': {
    weight: 2,
    removesEvidence: true,
    async run(world) {
      await undoImport(world, world.pick((await importsIn(world)).rows));
      world.model.hasLeftovers = true;
    },
  },
  'move an import to the other site': {
    weight: 2,
    async run(world) {
      const { client, project } = world;
      const { id, site } = world.pick((await importsIn(world)).rows);
      const input = { importId: toGlobalId('Import', id), site: SITES[site ? 0 : 1] };
      const { task } = await client.mutate('moveImport', input, 'task { uuid }');
      expect((await endOfTask(client, project, task.uuid)).state).toBe('SUCCESS');
      world.model.hasLeftovers = true;
    },
  },
  "remark on an entry of the log, such as a scan's": {
    weight: 3,
    async run({ client, project, model, pick }) {
      const path = `${project.path}/testing-log`;
      const entry = pick<any>([...(await client.json('GET', path)), undefined]);
      const token = model.unique('logged');
      const remark = [entry?.remark, token].filter(Boolean).join(' ');
      await client.json(entry ? 'PATCH' : 'POST', entry ? `${path}/${entry.id}` : path, { remark });
      model.logged.push(token);
    },
  },
  'name a resource as affected': {
    weight: 2,
    async run(world) {
      const issue = anyIssue(world);
      const optional = world.model.enter('remark', issue.name);
      const asset = { resource: world.pick(['acme-backups', 'shop']), path: optional, optional };
      await world.client.json('POST', `${pathOf(world, issue)}/assets`, [asset]);
      return () => (world.model.forget(optional), undoNewest(world, issue));
    },
  },
  'rename or delete a resource': {
    weight: 2,
    async run({ client, project, model, pick }) {
      const { id } = pick<any>(await client.json('GET', `${project.path}/graph/resources`));
      const body = pick([{ name: model.unique('Renamed') }, undefined]);
      await client.json(body ? 'PATCH' : 'DELETE', `${project.path}/graph/nodes/${id}`, body);
    },
  },
  'fix the references': {
    weight: 2,
    async run({ client, project }) {
      await client.json('POST', `${project.path}/report/references`);
    },
  },
  write: {
    weight: 3,
    async run(world) {
      const issue = anyIssue(world);
      const words = world.model.enter('words', issue.name);
      await append(world, issue, words);
      return () => (world.model.forget(words), undoNewest(world, issue));
    },
  },
  'type, press Done, and type over it': {
    weight: 1,
    async run(world) {
      const { client, model } = world;
      const issue = anyIssue(world);
      const editor = await Editor.open(client, issue.uuidRef, FIELD);
      await editor.type(`\n\n${model.enter('words', issue.name)}`);
      await editor.done(FIELD);
      model.replaceText(issue.name);
      await editor.edit((text) => text.delete(0, text.length));
      await editor.type(model.enter('words', issue.name));
      await editor.done(FIELD);
      await editor.close();
    },
  },
  comment: {
    weight: 2,
    async run(world) {
      const issue = anyIssue(world);
      const text = world.model.enter('comment', issue.name);
      await world.client.json('POST', `${pathOf(world, issue)}/comments`, { field: FIELD, text });
    },
  },
  'accept a suggestion': {
    weight: 1,
    async run(world) {
      const { client, model } = world;
      const issue = anyIssue(world);
      const markdown = [issue.texts[FIELD], model.enter('words', issue.name)]
        .filter(Boolean)
        .join('\n\n');
      const input = { nodeId: idOf(issue), field: FIELD, markdown };
      const { comments } = await client.mutate('suggestText', input, 'comments { id }');
      await client.mutate('acceptSuggestions', { commentIds: comments.map(({ id }) => id) });
    },
  },
  'restore a version': {
    weight: 2,
    async run(world) {
      const versionsOf = ({ history }) => history.filter(({ field }) => field === FIELD);
      const issue = world.pick(liveIn(world).filter((issue) => versionsOf(issue).length > 0));
      const { ref, text } = world.pick<any>(versionsOf(issue));
      world.model.replaceText(issue.name);
      await world.client.mutate('restoreRevision', {
        revisionId: toGlobalId('Revision', ref),
        side: 'AFTER',
      });
      const restored = (await world.read()).find(({ name }) => name === issue.name);
      expect(restored.texts[FIELD] ?? '').toBe(text);
    },
  },
  'paste an image': { weight: 2, run: async (world) => void (await pasteImage(world)) },
  'replace words in every issue': {
    weight: 2,
    async run({ client, project, issues, pick }) {
      pick(issues.filter(({ isDeleted, texts }) => !isDeleted && texts.generalDescription));
      const path = `${project.path}/replacements`;
      const [find, replaceWith] = pick([
        ['service', 'daemon'],
        ['daemon', 'service'],
      ]);
      const { revisionIds } = await client.json('POST', path, { find, replaceWith });
      return () => client.json('POST', `${path}/undo`, { revisionIds });
    },
  },
  'paste an image and annotate it': {
    weight: 2,
    async run(world) {
      const uuid = await pasteImage(world);
      await world.client.json('PUT', `/api/files/${uuid}/marks`, { marks: '90x90;box 1 1 20 9' });
    },
  },
  'add a note': {
    weight: 1,
    async run(world) {
      const { ref, name } = anyIssue(world);
      const note = { nodeId: Number(ref), text: world.model.enter('note', name) };
      await world.client.json('POST', `${world.project.path}/graph/nodes`, [note]);
    },
  },
  'remark on an asset': {
    weight: 2,
    async run(world) {
      const issue = anyIssue(world);
      const { ref } = world.pick<any>(issue.assets.filter(({ remark }) => !remark));
      const optional = world.model.enter('remark', issue.name);
      await world.client.json('PATCH', `${pathOf(world, issue)}/assets/${ref}`, { optional });
      return () => (world.model.forget(optional), undoNewest(world, issue));
    },
  },
  rate: {
    weight: 1,
    async run(world) {
      const issue = anyIssue(world);
      const cvssVector = world.pick(VECTORS.filter((vector) => vector !== issue.vector));
      await world.client.mutate('updateIssue', { issueId: idOf(issue), cvssVector });
      return () => undoNewest(world, issue);
    },
  },
  'mark as ready': {
    weight: 3,
    async run(world) {
      const isIdle = ({ status, checks }) => status === 'draft' && checks.length === 0;
      const issue = world.pick(liveIn(world).filter(isIdle));
      await onIssues(world, 'updateIssues', [issue], { status: 'ready' });
      return () => undoNewest(world, issue);
    },
  },
  merge: {
    weight: 5,
    async run(world) {
      const target = anyIssue(world);
      const others = liveIn(world).filter((issue) => issue !== target);
      const sources = [...new Set([world.pick(others), world.pick(others)])];
      for (const group of world.pick([[sources], sources.map((source) => [source])]))
        await merge(world, target, group);
      const merged = (await world.read()).find(({ name }) => name === target.name);
      if (sources.some(({ dismissal }) => !dismissal)) expect(merged.dismissal).toBeNull();
      return async () => {
        for (const source of world.pick([sources, sources.toReversed()]))
          await restore(world, [source]);
      };
    },
  },
  split: {
    weight: 2,
    async run(world) {
      const issue = world.pick(liveIn(world).filter(({ assets }) => assets.length > 1));
      const assetIds = [toGlobalId('AffectedAsset', world.pick<any>(issue.assets).ref)];
      const name = world.model.unique('Part');
      await world.client.mutate('splitIssue', { issueId: idOf(issue), assetIds, name });
    },
  },
  dismiss: {
    weight: 2,
    async run(world) {
      const issue = world.pick(liveIn(world).filter(({ dismissal }) => !dismissal));
      await onIssues(world, 'updateIssues', [issue], { dismissal: { reason: 'DUPLICATE' } });
      return () => onIssues(world, 'keepIssues', [issue]);
    },
  },
  'delete an issue': {
    weight: 1,
    async run(world) {
      const issue = anyIssue(world);
      await onIssues(world, 'deleteIssues', [issue]);
      return () => restore(world, [issue]);
    },
  },
  'restore an issue': {
    weight: 4,
    run: async (world) =>
      restore(world, [world.pick(world.issues.filter(({ isDeleted }) => isDeleted))]),
  },
  'delete a host': {
    weight: 2,
    async run({ client, project, pick }) {
      const { id } = pick<any>(await client.json('GET', `${project.path}/graph`));
      await client.json('DELETE', `${project.path}/graph`, { idList: [id] });
    },
  },
  'link an earlier finding': {
    weight: 3,
    async run(world) {
      const { client, project, model, pick } = world;
      const earlier = pick<any>(Object.values(await predecessorsIn(client, project)));
      const { uuidRef: uuid } = pick(liveIn(world).filter(({ dismissal }) => !dismissal));
      await link(client, project, earlier, { uuid });
      model.repeated.add(earlier.name);
    },
  },
  'start a retest': {
    weight: 2,
    async run(world) {
      const { client, project, model } = world;
      const issueIds = [...new Set([1, 2, 3].map(() => anyIssue(world).uuidRef))];
      const rounds = `${project.path}/retests`;
      const { id } = await client.json('POST', rounds, { name: model.unique('Round'), issueIds });
      return () => client.json('DELETE', `${rounds}/${id}`);
    },
  },
  'record a result': {
    weight: 5,
    async run(world) {
      const isDue = ({ isOpen, outcome }) => isOpen && !outcome;
      const issue = world.pick(liveIn(world).filter(({ checks }) => checks.some(isDue)));
      const { ref, roundRef } = world.pick<any>(issue.checks.filter(isDue));
      await world.client.json('POST', `${world.project.path}/retests/${roundRef}/results`, {
        checkIds: [Number(ref)],
        outcome: world.pick(['FIXED', 'STILL_PRESENT']),
        evidence: world.model.enter('result', issue.name),
      });
    },
  },
  'close or reopen a retest': {
    weight: 1,
    async run({ client, project, issues, pick }) {
      const { roundRef, isOpen } = pick<any>(issues.flatMap(({ checks }) => checks));
      await client.json('PATCH', `${project.path}/retests/${roundRef}`, { isClosed: isOpen });
    },
  },
  'export, import, and go on in the copy': {
    weight: 1,
    async run(world) {
      const { client, project } = world;
      const file = await exportProject(client, project, PASSPHRASE);
      const name = `Copy of ${project.uuid}`;
      world.project = await importProject(client, file, { name, passphrase: PASSPHRASE });
      await client.json('DELETE', project.path);
      expect(outlineOf(await world.read())).toEqual(outlineOf(world.issues));
    },
  },
};
