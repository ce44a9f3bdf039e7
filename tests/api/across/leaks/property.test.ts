// Random sequences of real actions, with planted words and pixels. FUZZ_SEED and FUZZ_RUNS widen it.

import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAiService } from '../../../support/ai-service.ts';
import { Client } from '../../../support/client.ts';
import { startFollowUp } from '../../../support/follow-ups.ts';
import { type Instance, startInstance } from '../../../support/instance.ts';
import { notificationsDelivered } from '../../../support/notifications.ts';
import { mailSettled, setUpMail } from '../../../support/smtp.ts';
import { ACTIONS, addIssue, type Holder, type Mark, Model } from './actions.ts';
import { type Haul, haulOf, haulOfReport, newWorld, type World } from './world.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 16);
const RUNS = Number(process.env.FUZZ_RUNS ?? 4);
const STEPS = 40;
/** So that most issues have something in them, and have left, before the rarer actions come. */
const OFTEN = [
  'write',
  'paste',
  'setReady',
  'setReady',
  'sendToJira',
  'publish',
  'publish',
  'redact',
];

let instance: Instance;
let admin: Client;
let ai: Awaited<ReturnType<typeof startAiService>>;
let smtp: Awaited<ReturnType<typeof setUpMail>>;

beforeAll(async () => {
  [instance, ai] = await Promise.all([
    startInstance({ env: { REDOUBT_OPENAI: 'on' } }),
    startAiService(),
  ]);
  admin = await Client.admin(instance);
  await admin.mutate('saveAiSettings', ai.settings);
  smtp = await setUpMail(admin, { security: 'NONE' });
});

afterAll(() => Promise.all([instance?.stop(), ai?.close(), smtp?.close()]));

function marksIn({ text, widths }: Haul): Mark[] {
  const words = [...text.matchAll(/planted(\d+)/gi)].map(([, number]) => `Planted${number}&x`);
  return [...new Set([...words, ...widths])];
}

function haulOfPdf(input: Buffer): Haul {
  const images = execFileSync('pdfimages', ['-list', '-'], { input }).toString();
  const widths = [...images.matchAll(/ image +(\d+)/g)].map(([, width]) => Number(width));
  return { text: execFileSync('pdftotext', ['-', '-'], { input }).toString(), widths };
}

/** Looks at all that has left since it last looked. */
class Watch {
  readonly history: string[] = [];
  /** How many marks were seen where they may be, which shows that the search finds them. */
  readonly seen: Record<string, number> = {};
  readonly world: World;
  readonly model: Model;

  constructor(world: World, model: Model) {
    this.world = world;
    this.model = model;
  }

  check(way: string, haul: Haul, allowed: Iterable<Mark>) {
    const { planted, barred } = this.model;
    const may = new Set(allowed);
    const found = marksIn(haul).filter((mark) => planted.has(mark));
    const leaked = found.filter((mark) => barred.has(mark) || !may.has(mark));
    expect(leaked, `${way}, after ${this.history.join(', ')}`).toEqual([]);
    this.seen[way] = (this.seen[way] ?? 0) + found.length;
  }

  chosenFor(holder: Holder) {
    return [...this.model.chosen[holder].values()].flatMap((marks) => [...marks]);
  }

  async connections() {
    const { world, model } = this;
    for (const { name, status } of model.issues)
      if (status !== 'draft') model.namedToWebhook.add(name);
    await world.delivered();
    const bodiesOf = ({ requests }) => haulOf(requests.splice(0).map(({ body }) => body));
    this.check('Jira', bodiesOf(world.jira), this.chosenFor('jira'));
    this.check('Jira now', { text: '', widths: world.widthsInJira() }, this.chosenFor('jira'));
    this.check('webhook', bodiesOf(world.receiver), model.namedToWebhook);
    if (!model.isPeerUp) return;

    const envelopes = await world.peerCalls();
    for (const { kind, content } of envelopes)
      if (kind === 'issue' && !content.isWithdrawn) expect(content.reference).toMatch(/^F-\d+$/);
    const pieces = envelopes.flatMap(({ content, bytes }) => [
      Buffer.from(JSON.stringify(content)),
      ...bytes,
    ]);
    this.check('peer', haulOf(pieces), this.chosenFor('peer'));
    for (const issue of model.issues) {
      const held = world.atPeer.get(issue.uuid);
      if (!held) continue;
      model.arrived.set(issue, new Set(model.chosen.peer.get(issue)));
      this.check('peer now', { text: '', widths: held.widths }, model.arrived.get(issue));
      if (issue.isGone) expect(held.isWithdrawn, this.history.join(', ')).toBe(true);
    }
    await world.delivered();
    this.check('webhook', bodiesOf(world.receiver), model.namedToWebhook);
  }

  async report(query: string) {
    const file = await this.world.build(query);
    const haul = query === 'format=pdf' ? haulOfPdf(file) : haulOfReport(file);
    this.check('report', haul, this.model.inReports());
  }

  /** Their words were right at their time, but no redacted pixel may still be handed out. */
  async earlierBuilds() {
    const { project } = this.world;
    for (const { taskId, taskType, fileUuid } of await admin.json('GET', `${project.path}/tasks`)) {
      if (!fileUuid || taskType === 'pdf') continue;
      const reply = await admin.send('GET', `${project.path}/tasks/${taskId}/file`);
      const { widths } = haulOfReport(Buffer.from(await reply.arrayBuffer()));
      this.check('earlier build', { text: '', widths }, this.model.planted);
    }
  }

  /** No planted word may be in one at all, not even those that the reader may see. */
  async mails(address: string) {
    await notificationsDelivered(instance, this.world.project.uuid);
    await mailSettled(instance);
    const mails = smtp.mailsTo(address);
    expect(mails.length).toBeGreaterThan(0);
    this.check('mail', { text: JSON.stringify(mails), widths: [] }, []);
  }

  /** All that a contact is offered, and each issue and file of the project that they might guess. */
  async portal() {
    const { world, model } = this;
    const findings = '/api/portal/findings';
    const listed = await world.contact.json('GET', findings);
    const paths = [
      ...[findings, '/api/portal/reports', '/api/portal/tracker?format=csv'],
      ...model.issues.flatMap((issue) => [`${findings}/${issue.uuid}`, world.pathOf(issue)]),
      ...model.files.map(({ uuid }) => `/api/files/${uuid}`),
      ...listed.flatMap((finding) =>
        model.files.map(({ uuid }) => `${findings}/${finding.uuid}/files/${uuid}`),
      ),
    ];
    const pieces = [];
    for (const path of paths) pieces.push(await (await world.contact.send('GET', path)).bytes());
    this.check('portal', haulOf(pieces), model.inPortal());
  }

  /** It may read drafts too. A search that finds a word has given it away, even in a masked result. */
  async assistant() {
    const { world, model } = this;
    const project = world.project.uuid;
    const live = model.issues.filter(({ isGone }) => !isGone || isGone === 'dismissed');
    const allowed = [...live.flatMap((issue) => model.marksOf(issue)), ...model.sites];
    const calls = [
      ...[false, true].map((dismissed) => ['search_issues', { dismissed, query: 'planted' }]),
      ...['search_issues', 'search_assets', 'check_release'].map((name) => [name, {}]),
      ...model.issues.map(({ uuid }) => ['read_finding', { finding: uuid, limit: 50 }]),
      ['draft_finding', { name: 'Refused', assets: [{ address: '10.0.0.10', site: 'None' }] }],
    ];
    for (const [name, input] of calls) {
      const { text } = await world.assistant.attempt(name, { project, ...input });
      // A refusal lists the project's sites, those without a host too.
      const may = name === 'draft_finding' ? model.allSites : allowed;
      this.check('assistant', { text, widths: [] }, may);
    }
    const words = [...model.planted].filter((mark) => typeof mark === 'string');
    const hidden = words.filter((word) => model.barred.has(word) || !allowed.includes(word));
    for (const word of hidden.filter((one, index) => model.barred.has(one) || index < 8)) {
      const [query, why] = [`"${word.slice(1, -1)}"`, `${word}, after ${this.history.join(', ')}`];
      const { issues } = await world.assistant.call('search_issues', { project, query });
      const inAssets = `${query} or issue == "%${query.slice(1, -1)}%" or site == "${word}"`;
      const { hosts } = await world.assistant.call('search_assets', { project, query: inAssets });
      expect([...issues, ...hosts], why).toEqual([]);
    }
  }

  /** Its members may not see this project, and it has no credentials to mask by. */
  async followUp() {
    const { path } = await startFollowUp(admin, this.world.project);
    const text = JSON.stringify(await admin.json('GET', `${path}/predecessors`));
    this.check('follow-up', { text, widths: [] }, this.model.inReports());
  }

  /** Likewise for another client's project, which gets only the wording. */
  async reuse() {
    const { path } = await admin.createProject();
    for (const { uuid: issueUuid, name, lines, isGone } of this.model.issues) {
      if (isGone) continue;
      const { uuid } = await admin.json('POST', `${path}/reused-issues`, { issueUuid });
      const text = JSON.stringify(await admin.json('GET', `${path}/graph/issues/${uuid}`));
      this.check('reuse', { text, widths: [] }, [name, ...lines.map(({ mark }) => mark)]);
    }
  }

  async aiHelp() {
    const { world, model } = this;
    const lines = model.issues.flatMap((issue) => issue.lines);
    const text = `${world.project.uuid}\n\n${lines.map(({ markdown }) => markdown).join('\n\n')}`;
    await admin.json('POST', '/api/ai/help', {
      projectId: world.project.uuid,
      mode: 'EXPLAIN',
      text,
    });
    const bodies = ai.requests
      .map(({ body }) => body)
      .filter((body) => body.includes(world.project.uuid));
    this.check(
      'AI',
      haulOf(bodies),
      lines.map(({ mark }) => mark),
    );
  }
}

async function run(steps: [string, number[]][], index: number) {
  const world = await newWorld(admin, { jiraKind: index % 2 ? 'DATA_CENTER' : 'CLOUD' });
  const colleague = await admin.addMember(world.project, 'READONLY');
  const model = new Model();
  const watch = new Watch(world, model);
  const internal = { name: 'internal', displayName: 'Internal', type: 'TEXT_MD', hidden: true };
  const schema = { projectId: world.project.id, name: 'With a hidden field', fields: [internal] };
  const made = await admin.mutate('createIssueSchema', schema, 'issueSchema { id }');
  await admin.mutate('setProjectIssueSchema', {
    projectId: world.project.id,
    issueSchemaId: made.issueSchema.id,
  });

  for (const [position, [name, dice]] of steps.entries()) {
    const pick = <Item>(items: Item[]) => items[(dice.pop() ?? 0) % items.length];
    const live = () => model.issues.filter(({ isGone }) => !isGone);
    while (live().length < 2) await addIssue(world, model);
    const issue = pick(live());
    watch.history.push(`${name} ${model.issues.indexOf(issue)}`);
    await ACTIONS[name]({ world, model, issue, pick });
    await watch.connections();
    if (position % 4 === 3) await watch.portal();
    if (position % 10 === 9) await watch.report('format=pptx');
  }
  model.isPeerUp = true;
  await watch.connections();
  await watch.earlierBuilds();
  await watch.aiHelp();
  await watch.followUp();
  await watch.reuse();
  await watch.assistant();
  await watch.mails(colleague.user.email);
  // LibreOffice lays these two out, which takes seconds.
  const slow = ['format=docx', 'format=pdf'].slice(index % 4, (index % 4) + 1);
  for (const query of ['debug=true', 'format=xlsx', ...slow]) await watch.report(query);
  await world.close();
  return watch.seen;
}

test(
  'nothing private reaches a report, the portal, the peer, Jira, a webhook, a mail, the AI service or an assistant',
  async () => {
    const step = fc.tuple(
      fc.constantFrom(...Object.keys(ACTIONS), ...OFTEN),
      fc.array(fc.nat(999), { minLength: 3, maxLength: 3 }),
    );
    const sequences = await fc.sample(
      fc.noBias(fc.array(step, { minLength: STEPS, maxLength: STEPS })),
      {
        seed: SEED,
        numRuns: RUNS,
      },
    );
    const runs = sequences.map(run);
    await Promise.allSettled(runs);
    const seen = await Promise.all(runs);
    for (const way of [
      'report',
      'earlier build',
      'peer',
      'Jira',
      'webhook',
      'AI',
      'portal',
      'follow-up',
      'reuse',
      'assistant',
    ])
      expect(
        seen.some((counts) => counts[way] > 0),
        way,
      ).toBe(true);
  },
  75_000 * RUNS,
);
