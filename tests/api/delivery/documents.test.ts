import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { exportProject, importProject } from '../../support/archives.ts';
import { Client, sql, type TestProject } from '../../support/client.ts';
import { sharedInstance } from '../../support/instance.ts';
import { paragraphsOf, partsOf } from '../../unit/engines/office/office.ts';
import { line, wordTemplate } from '../../unit/engines/office/render.ts';
import { png } from '../../unit/engines/office/sample.ts';

let admin: Client;
let owner: Client;

beforeAll(async () => {
  admin = await Client.admin(sharedInstance());
  owner = await admin.addUser('Document author');
});

async function addIssue(project: TestProject, name: string, changes: object = {}) {
  const issue = await owner.createIssue(project, { name });
  await owner.mutate('updateIssue', {
    issueId: issue.id,
    status: 'ready',
    probability: 2,
    criticality: 2,
    ...changes,
  });
  return issue;
}

async function finalize(project: TestProject, body: object = {}) {
  const keys = (await owner.json('GET', `${project.path}/report/check`)).map(({ key }) => key);
  if (keys.length > 0)
    await owner.send('POST', `${project.path}/report/waivers`, { keys, reason: 'Known' });
  return owner.json('POST', `${project.path}/report/versions`, {
    templateName: 'Built-in summary.docx',
    ...body,
  });
}

const build = (project: TestProject, query = '') =>
  owner.send('GET', `/api/reports/b/${project.uuid}?${query}`);
const dataOf = async (project: TestProject, query = '') =>
  (await build(project, `debug=true&${query}`)).json();
const fileOf = (project: TestProject, number: number, query = '') =>
  owner.send('GET', `${project.path}/report/versions/${number}/file?${query}`);
const wordsIn = (file: Uint8Array) => Object.values(partsOf(file)).flatMap(paragraphsOf).join('|');
const nameOf = (response: Response) =>
  /filename="?([^";]*)/.exec(response.headers.get('content-disposition'))[1];

test("a report has its client and the project's language, and a final version keeps them", async () => {
  const name = `Fracht ${randomUUID()}`;
  const details = {
    name,
    shortName: 'Fracht',
    language: 'de',
    contacts: [{ name: 'Leitung', jobTitle: 'IT' }],
  };
  const { client } = await owner.mutate('createClient', details, 'client { id uuid }');
  await owner.send('PUT', `/api/clients/${client.uuid}/logo`, png(30, 30));
  const project = await owner.createProject({ clientId: client.id, startDate: '2026-01-05' });
  const markdown = 'Für {{client.shortName}} ab {{project.startDate}}, nicht `{{client.name}}`';
  await owner.json('PATCH', project.path, { projectDescription: markdown });
  await owner.mutate('createReportSection', { projectId: project.id, kind: 'SUMMARY', markdown });
  const texts = [{ field: 'generalDescription', markdown }];
  const issue = await addIssue(project, 'Befund', { texts });
  await owner.json('POST', `${project.path}/graph/issues/${issue.uuid}/review`);

  const filled = 'Für Fracht ab 5. Januar 2026, nicht `{{client.name}}`';
  expect(await dataOf(project)).toMatchObject({
    client: { name, shortName: 'Fracht', contacts: [{ name: 'Leitung' }] },
    report: {
      version: 'Entwurf',
      isFinal: '',
      recipients: [{ name: 'Leitung, IT' }],
      reviewers: [{ name: 'Document author' }],
    },
    project: { description: filled },
    sections: { summary: filled },
    findings: [
      { generalDescription: filled, reviewer: 'Document author', state: 'Offen', risk: 'Mittel' },
    ],
  });
  expect(await dataOf(project, 'locale=fr')).toMatchObject({
    findings: [{ generalDescription: expect.stringContaining('5 janvier 2026'), state: 'Ouvert' }],
  });

  await finalize(project, { note: 'Zur Abnahme' });
  await owner.send('DELETE', `/api/clients/${client.uuid}/logo`);
  await owner.json('PATCH', `/api/clients/${client.uuid}`, { name: `Renamed ${randomUUID()}` });
  await owner.json('PATCH', `${project.path}/report/settings`, {
    fileNamePattern: '{client}_{finding}_{version}',
  });
  await finalize(project);

  const response = await fileOf(project, 1, 'templateName=Built-in attestation.docx');
  const letter = await response.bytes();
  expect(nameOf(response)).toBe('Fracht_v1.docx');
  expect(wordsIn(letter)).toContain(`für ${name} die Sicherheitsprüfung`);
  expect(wordsIn(letter)).not.toMatch(/entwurf/i);
  expect(Object.keys(partsOf(letter)).filter((part) => part.endsWith('.png'))).not.toEqual([]);
  expect(wordsIn(await (await fileOf(project, 1, 'format=docx')).bytes())).toContain(
    'Zusammenfassung',
  );
  const notesOf = ({ report }) => report.changes.map(({ note }) => note);
  expect(notesOf(await (await fileOf(project, 1, 'format=json')).json())).toEqual(['Zur Abnahme']);
  expect(notesOf(await dataOf(project))).toEqual([
    'Zur Abnahme',
    'Überarbeitete Fassung',
    'Noch nicht freigegeben',
  ]);
});

test('an administrator adds a language and changes labels, which final versions do not follow', async () => {
  const path = '/api/report-languages/nl';
  const project = await owner.createProject({ language: 'nl-BE' });
  await addIssue(project, 'Lek');
  const warningsOf = async () =>
    (
      await sql(
        owner.instance,
        'SELECT warnings FROM task WHERE project_id = $1 ORDER BY created_at DESC',
        [project.uuid],
      )
    )[0].warnings;
  expect((await dataOf(project)).findings[0].risk).toBe('Medium');
  expect(await warningsOf()).toEqual([expect.stringContaining('no report labels in Dutch')]);

  await admin.json('PATCH', path, {
    labels: { medium: 'Gemiddeld', totals_one: 'Eén bevinding: {list}.' },
  });
  await admin.json('PATCH', path, { labels: { open: 'Openstaand', totals_one: null } });
  expect(await dataOf(project)).toMatchObject({
    findings: [{ risk: 'Gemiddeld', state: 'Openstaand' }],
    totals: { sentence: 'This report contains 1 finding: 1 medium.' },
  });
  expect(await warningsOf()).toEqual([]);
  expect(await owner.json('GET', '/api/report-languages')).toContainEqual({
    tag: 'nl',
    isBuiltIn: false,
  });
  expect((await owner.json('GET', path)).labels).toContainEqual({
    key: 'medium',
    english: 'Medium',
    usual: 'Medium',
    edited: 'Gemiddeld',
  });

  const labels = {
    low: 'Laag',
    rsik: 'x',
    share: '{count} van {totaal}',
    high: '{d.project.name}',
  };
  expect((await (await admin.send('PATCH', path, { labels })).json()).fields).toEqual([
    { path: 'rsik', message: 'There is no such label' },
    { path: 'share', message: 'Braces can hold only {count}, {total}' },
    { path: 'high', message: 'This label takes no braces' },
  ]);
  expect((await admin.send('PATCH', '/api/report-languages/Dutch', { labels: {} })).status).toBe(
    400,
  );

  await finalize(project);
  expect((await admin.send('DELETE', path)).status).toBe(204);
  expect((await dataOf(project)).findings[0].risk).toBe('Medium');
  expect((await (await fileOf(project, 1, 'format=json')).json()).findings[0].risk).toBe(
    'Gemiddeld',
  );
});

test('settings change one by one, outlast the choice of a template, and refuse what is wrong', async () => {
  const project = await owner.createProject();
  const path = `${project.path}/report/settings`;
  await Promise.all([
    owner.json('PATCH', path, {
      classification: 'TLP:AMBER',
      chapters: [{ chapter: 'CONTROL', isShown: true }],
    }),
    owner.mutate('updateReportSettings', {
      projectId: project.id,
      recipients: ['The board'],
      paper: 'LETTER',
    }),
  ]);
  await owner.mutate('setReportTemplate', { projectId: project.id, templateName: null });
  expect(await owner.json('GET', path)).toMatchObject({
    classification: 'TLP:AMBER',
    paper: 'LETTER',
    look: 'MODERN',
  });
  const text = wordsIn(await (await build(project)).bytes());
  expect(text).toMatch(/Classification\|TLP:AMBER.*Recipients\|The board/);
  expect(text).not.toContain('Executive summary');
  expect(
    (await (await owner.send('PATCH', path, { fileNamePattern: '{projekt}' })).json()).detail,
  ).toContain('Braces can hold only project');
});

test('a build takes a selection, or makes a file of each finding, and leaves the list alone', async () => {
  const project = await owner.createProject({ name: `Shop ${randomUUID()}` });
  const first = await addIssue(project, 'First');
  const second = await addIssue(project, 'Second');
  const draft = await addIssue(project, 'Unready', { status: 'draft' });
  const namesIn = async (query: string) =>
    (await dataOf(project, query)).findings.map(({ name }) => name);
  expect(await namesIn(`issue=${draft.uuid}&issue=${second.uuid}`)).toEqual(['Second', 'Unready']);
  expect(await namesIn('')).toEqual(['First', 'Second']);

  await owner.json('PATCH', `${project.path}/report/settings`, {
    fileNamePattern: 'Shop {version}',
  });
  const response = await build(project, 'zip=true');
  expect([response.headers.get('content-type'), nameOf(response)]).toEqual([
    'application/zip',
    'Shop.zip',
  ]);
  const files = Object.entries(unzipSync(await response.bytes()));
  expect(files.map(([name, file]) => [name, wordsIn(file).match(/First|Second/g)])).toEqual([
    ['F-01 Shop.docx', ['First']],
    ['F-02 Shop.docx', ['Second']],
  ]);

  await finalize(project);
  const zip = await fileOf(project, 1, `zip=true&issue=${second.uuid}`);
  expect(Object.keys(unzipSync(await zip.bytes()))).toEqual(['F-02 Shop v1.docx']);
  const foreign = await owner.createIssue(await owner.createProject());
  await owner.mutate('deleteIssue', { issueId: first.id });
  const refused = [
    build(project, `issue=${foreign.uuid}`),
    build(project, `issue=${first.uuid}`),
    build(project, 'issue='),
    build(project, 'zip=true&format=xlsx'),
    build(project, 'encrypt=true'),
    fileOf(project, 1, `issue=${draft.uuid}`),
    build(await owner.createProject(), 'zip=true'),
  ];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([
    404, 404, 400, 400, 400, 400, 422,
  ]);
});

test('PDFs are tagged, have bookmarks, and open only with a password that is then kept nowhere', async () => {
  const project = await owner.createProject();
  await addIssue(project, 'First');
  await addIssue(project, 'Second');
  const response = await build(project, 'format=pdf&zip=true&encrypt=true');
  const password = response.headers.get('x-report-password');
  const [, input] = Object.values(unzipSync(await response.bytes()));
  const read = (program: string, ...options: string[]) =>
    execFileSync(program, options, { input, stdio: 'pipe' }).toString();
  expect(() => read('pdfinfo', '-')).toThrow(/Incorrect password/);
  expect(read('pdfinfo', '-upw', password, '-')).toMatch(/Tagged: +yes[^]*AES-256/);
  expect(read('pdftohtml', '-upw', password, '-xml', '-i', '-stdout', '-', 'unused')).toMatch(
    /<outline>[^]*Second/,
  );

  const [task] = await sql(
    owner.instance,
    'SELECT options, result FROM task WHERE project_id = $1',
    [project.uuid],
  );
  expect(JSON.stringify(task)).not.toContain(password);
  expect(
    await sql(owner.instance, 'SELECT FROM report_password WHERE id = $1', [
      task.options.passwordId,
    ]),
  ).toEqual([]);
});

test("an owner's template is for that project alone, and a final version outlives it", async () => {
  const [project, other] = [await owner.createProject(), await owner.createProject()];
  const path = `${project.path}/report/templates`;
  const bytes = wordTemplate(line('{d.labels.version} {d.report.version}'));
  const upload = (filename: string) => owner.json('POST', `${path}?filename=${filename}`, bytes);
  expect(await upload('Theirs.docx')).toMatchObject({ name: 'Theirs.docx', isOwn: true });
  expect((await upload('Built-in.docx')).name).toMatch(/^\d{13}_Built-in\.docx$/);
  expect((await owner.send('POST', path, wordTemplate(line('{d.labels.verison}')))).status).toBe(
    400,
  );
  expect((await owner.json('GET', path)).filter(({ isOwn }) => isOwn)).toHaveLength(2);
  expect(await (await owner.send('GET', `${path}/Theirs.docx`)).bytes()).toEqual(bytes);
  expect((await build(other, 'templateName=Theirs.docx')).status).toBe(404);

  await owner.mutate('setReportTemplate', { projectId: project.id, templateName: 'Theirs.docx' });
  expect(wordsIn(await (await build(project)).bytes())).toContain('Version Draft');
  await owner.json('PATCH', `${project.path}/report/settings`, { paper: 'LETTER' });
  const copy = await importProject(admin, await exportProject(owner, project), {
    name: randomUUID(),
  });
  expect(wordsIn(await (await admin.send('GET', `/api/reports/b/${copy.uuid}`)).bytes())).toContain(
    'Version Draft',
  );
  expect((await admin.json('GET', `${copy.path}/report/settings`)).paper).toBe('LETTER');

  await finalize(project, { templateName: null });
  expect((await owner.send('DELETE', `${path}/Theirs.docx`)).status).toBe(204);
  expect(wordsIn(await (await fileOf(project, 1)).bytes())).toBe('Version 1');
  expect(
    await (await owner.send('GET', `${project.path}/report/versions/1/template`)).bytes(),
  ).toEqual(bytes);
  expect((await owner.json('GET', `${project.path}/report/versions`))[0].templateName).toBe(
    'Theirs.docx',
  );
  const { project: after } = await owner.graphql(
    `{ project(uuid: "${project.uuid}") { reportTemplateName } }`,
  );
  expect(after.reportTemplateName).toBeNull();
});

test("a final version's other documents keep its layout, and its name and note are filled in", async () => {
  const project = await owner.createProject();
  const { name } = (await dataOf(project)).project;
  await addIssue(project, 'Leak at {{project.name}}');
  const settings = `${project.path}/report/settings`;
  await owner.json('PATCH', settings, { paper: 'LETTER', classification: 'Board only' });
  const draft = wordsIn(await (await build(project)).bytes());
  expect(draft).toContain('A reference marked * is provisional');
  const problems = await owner.json('GET', `${project.path}/report/check`);
  expect(problems.map(({ kind }) => kind)).not.toContain('UNFILLED_PLACEHOLDER');

  await finalize(project, { note: 'For {{project.name}}' });
  const letter = async () =>
    partsOf(await (await fileOf(project, 1, 'templateName=Built-in attestation.docx')).bytes());
  const before = await letter();
  expect(paragraphsOf(before['word/document.xml'])).toContain('Board only');
  await owner.json('PATCH', settings, { paper: 'A4', look: 'CLASSIC' });
  const after = await letter();
  expect(after['word/document.xml']).toContain('w:w="12240"');
  expect(after['word/styles.xml']).toBe(before['word/styles.xml']);
  expect(await (await fileOf(project, 1, 'format=json')).json()).toMatchObject({
    findings: [{ name: `Leak at ${name}` }],
    report: { referenceNote: '', changes: [{ note: `For ${name}` }] },
  });
});
