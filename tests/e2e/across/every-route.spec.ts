// Visits every route and drawer on the demo's data, in both themes. Like every browser test, it
// fails on a console error or a request to another origin.
import type { Page } from '@playwright/test';
import { Client } from '../../support/client.ts';
import { startDemo } from '../../support/demo.ts';
import type { Instance } from '../../support/instance.ts';
import { signIn } from '../support/actions.ts';
import { checkScreen, expectAccessible } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

const PUBLIC = [
  '/',
  '/register',
  '/restore-password',
  '/new-password?code={resetCode}',
  '/invitation?code=unknown',
];

const APP = [
  '/project/projects',
  '/project/create',
  '/project/template',
  '/project/template/create',
  '/project/template/{projectTemplate}',
  '/project/template/edit/{projectTemplate}',
  '/archive',
  '/erasures',
  '/clients',
  '/library/{ownTemplate}',
  '/library/create',
  '/clients/{client}',
  '/clients/{client}?dialog=editClient',
  '/reviews',
  '/search?q=password',
  '/portal?preview={project}',
  '/summary',
  '/summary?drawer=notifications',
  '/summary?drawer=settings',
  '/profile',
  '/about',
  '/help',
  '/help/imports?dialog=support',
];

const ADMIN = [
  'users',
  'license',
  'issue-schemas',
  'issue-schemas/create',
  'issue-schemas/{schema}',
  'issue-schemas/{schema}/edit',
  'status',
  'ldap',
  'mail',
  'report-languages',
  'report-templates',
  'app-connections',
  'jira',
  'project-fields',
  'retention',
  'audit-log',
  'triage-rules',
].map((path) => `/admin/${path}`);

const inProject = (...paths: string[]) => paths.map((path) => `/project/{project}${path}`);

const ASSETS = inProject(
  '',
  '/host/{host}',
  '/snapshot/{snapshot}',
  '/resources',
  '/resources/{resource}',
  '/apps',
  '/apps/{application}',
  '/application/{application}',
  '/credentials',
  '?drawer=projectFeed',
  '?drawer=projectMembers',
  '?drawer=snapshots',
  '?drawer=backgroundTasks',
  '?drawer=checklist',
  '/credentials?drawer=credential',
);

const ISSUES = inProject(
  '/issue',
  '/issue/create',
  '/issue/{issue}',
  '/issue/{issue}/edit',
  '/issues?q=Ready',
  '/issue-templates',
  '/issue-templates/create?baseIssueId={issue}',
  '/issue-templates/{ownTemplate}',
  '/issue-templates/{ownTemplate}/edit',
  '/issue-presets',
  '/issue-presets/create',
  '/issue-presets/{preset}',
  '/issue-presets/{preset}/edit',
);

const TEAMWORK = inProject(
  '/checklist',
  '/checklist-knowledge-base-editor',
  '/wiki',
  '/wiki/create?parentId={wikiPage}',
  '/wiki/{wikiPage}',
  '/wiki/{wikiPage}/edit',
  '/testing-log',
  '/testing-log/clean-up',
  '/dashboard',
  '/reports',
  '/reports/findings',
  '/reports/sections',
  '/reports/read',
  '/reports/settings',
  '/reports/release',
  '/triage-rules',
  '/portal',
  '/retests',
  '/retests/{round}',
  '/earlier-findings',
  '/jira',
  '/webhooks',
  '/details',
  '/retention',
  '/edit',
);

const REDIRECTS = {
  '/project': '/project/projects',
  '/admin': '/admin/users',
  '/license': '/admin/license',
};

let instance: Instance;
let ids: Record<string, string>;

async function idsInDemo(admin: Client) {
  const { projects, projectTemplates, issueSchemas, users } = await admin.graphql(`{
    projectTemplates { nodes { uuid } }
    issueSchemas { uuid }
    users(filter: { search: "Web tester" }) { nodes { id } }
    projects(first: 1, filter: { search: "Internal network" }) {
      nodes {
        id
        uuid
        hosts(filter: { search: "10.20.1.10" }) { nodes { uuid } }
        issues(filter: { search: "SQL injection" }) { nodes { uuid } }
        applications { nodes { uuid } }
        resources { nodes { uuid } }
        client { uuid }
        snapshots { nodes { uuid } }
        wikiPages { uuid }
        retestRounds { nodes { uuid } }
      }
    }
  }`);
  const [project] = projects.nodes;
  const { template } = await admin.mutate(
    'createIssueTemplate',
    { name: 'Our own' },
    'template { compoundId }',
  );
  const preset = { projectId: project.id, name: 'This client', fields: [] };
  const { issueSchema } = await admin.mutate('createIssueSchema', preset, 'issueSchema { uuid }');
  const { path } = await admin.mutate(
    'createPasswordResetLink',
    { userId: users.nodes[0].id },
    'path',
  );
  return {
    resetCode: path.split('code=')[1],
    projectTemplate: projectTemplates.nodes[0].uuid,
    schema: issueSchemas[0].uuid,
    project: project.uuid,
    client: project.client.uuid,
    host: project.hosts.nodes[0].uuid,
    issue: project.issues.nodes[0].uuid,
    application: project.applications.nodes[0].uuid,
    resource: project.resources.nodes[0].uuid,
    snapshot: project.snapshots.nodes[0].uuid,
    round: project.retestRounds.nodes[0].uuid,
    wikiPage: project.wikiPages[0].uuid,
    ownTemplate: template.compoundId,
    preset: issueSchema.uuid,
  };
}

test.beforeAll(async () => {
  instance = await startDemo();
  ids = await idsInDemo(await Client.admin(instance));
});
test.afterAll(() => instance?.stop());

function goInPlace(page: Page, path: string) {
  return page.evaluate((to) => {
    // The router numbers the entries of its history.
    history.pushState({ idx: history.state.idx + 1 }, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
}

/** By way of a page outside the shell, so that all is drawn anew, but the scripts are loaded only once. */
async function open(page: Page, path: string) {
  if (page.url() === 'about:blank') return page.goto(instance.url + path);
  await goInPlace(page, '/no/such/page');
  await expect(page.getByText('Page not found')).toBeVisible();
  await goInPlace(page, path);
  await expect(page.getByText('Page not found')).toBeHidden();
}

async function visit(page: Page, route: string) {
  await open(
    page,
    route.replace(/\{(\w+)\}/g, (_, name) => ids[name]),
  );
  await expect(
    page.locator('main').getByText(/\w/).filter({ visible: true }).first(),
  ).toBeVisible();
  const name = route.replace('/project/{project}', 'p').replace(/\W+/g, '-');
  await checkScreen(page, `route-${name}`);
  await expect(page.getByText(/^(Page not found|This could not be loaded)/)).toHaveCount(0);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page, { coloursOnly: true });
  await page.emulateMedia({ colorScheme: 'light' });
}

for (const [area, routes] of Object.entries({ PUBLIC, APP, ADMIN, ASSETS, ISSUES, TEAMWORK })) {
  test(`every ${area.toLowerCase()} route`, async ({ page }) => {
    test.slow();
    if (area !== 'PUBLIC') await signIn(page, instance.admin, instance.url);
    for (const route of routes) await test.step(route, () => visit(page, route));
  });
}

test('the redirects, and a page that does not exist', async ({ page }) => {
  await page.goto(`${instance.url}/no/such/page`);
  await expect(page.getByText('Page not found')).toBeVisible();
  await signIn(page, instance.admin, instance.url);
  for (const [from, to] of Object.entries(REDIRECTS)) {
    await page.goto(instance.url + from);
    await expect(page).toHaveURL(instance.url + to);
  }
});

test('both API explorers work offline', async ({ page }) => {
  await signIn(page, instance.admin, instance.url);
  await page.goto(`${instance.url}/graphiql/`);
  await page.getByRole('button', { name: /^Execute query/ }).click();
  await page.getByRole('menuitem', { name: 'MyProjects' }).click();
  await expect(page.getByRole('region', { name: 'Result Window' })).toContainText('Administrator');

  await page.goto(`${instance.url}/rest-reference/`);
  await page.getByRole('link', { name: 'session', exact: true }).click();
  await page
    .getByRole('button', { name: /^POST.*\/api.*\/session/i })
    .first()
    .click();
  await expect(page.getByText('userPassword').first()).toBeVisible();
});
