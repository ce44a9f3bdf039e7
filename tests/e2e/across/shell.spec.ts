import type { Page, WebSocketRoute } from '@playwright/test';
import { Client, PASSWORD, type TestProject } from '../../support/client.ts';
import { sharedInstance } from '../../support/instance.ts';
import { railLink, signIn } from '../support/actions.ts';
import { queriesCausedBy } from '../support/live.ts';
import { checkScreen } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

const ISSUE_COUNT = 120;

let owner: Client;
let project: TestProject;

const issueName = (number: number) => `Finding ${String(number).padStart(3, '0')}`;
const rows = (page: Page) => page.getByRole('grid', { name: 'Issues' }).locator('[data-row]');
const open = (page: Page, path: string) =>
  signIn(page, { email: owner.user.email, password: PASSWORD }, `/project/${project.uuid}${path}`);

test.beforeAll(async () => {
  owner = await (await Client.admin(sharedInstance())).addUser('Shell tester');
  project = await owner.createProject({ name: `Shell project ${Date.now()}` });
  for (let number = 1; number <= ISSUE_COUNT; number++) {
    await owner.createIssue(project, { name: issueName(number) });
  }
});

test('a list works from the keyboard and selects ranges', async ({ page }) => {
  await open(page, '/issue?sort=name');
  await expect(page).toHaveURL(/\/issue\?sort=name$/);
  await expect(rows(page).first()).toContainText(issueName(1));

  for (const key of ['j', 'j', 'j', 'k', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue(issueName(2));
  await page.keyboard.press('j');
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue(issueName(3));
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/\/issue\?sort=name$/);

  await rows(page).nth(1).getByRole('checkbox').click();
  await rows(page)
    .nth(5)
    .click({ modifiers: ['Shift'] });
  await expect(page.getByText('5 selected')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByText('5 selected')).toBeHidden();

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Next row');
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill(issueName(77));
  await expect(page.getByRole('option').first()).toContainText(issueName(77));
  await checkScreen(page, 'palette');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue(issueName(77));
});

test('a long list pages, stays put under changes and catches up after a break', async ({
  page,
}) => {
  let isOnline = true;
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket('**/graphql', async (route) => {
    socket = route;
    if (isOnline) route.connectToServer();
    else await route.close({ code: 1001 });
  });
  await open(page, '/issue?sort=name');

  const grid = page.getByRole('grid', { name: 'Issues' });
  await expect(async () => {
    await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await expect(rows(page).last()).toContainText(issueName(ISSUE_COUNT), { timeout: 500 });
  }).toPass();
  expect(await rows(page).count()).toBeLessThan(60);

  const watched = rows(page).filter({ hasText: issueName(110) });
  await grid.evaluate((element) => element.scrollBy(0, -100));
  const before = await watched.boundingBox();

  isOnline = false;
  await socket?.close({ code: 1001 });
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  const newest = await owner.createIssue(project, { name: issueName(0) });
  isOnline = true;

  await expect(railLink(page, 'Issues')).toContainText(String(ISSUE_COUNT + 1));
  await expect(grid).toHaveAttribute('aria-rowcount', String(ISSUE_COUNT + 2));
  await expect.poll(() => watched.boundingBox()).toEqual(before);
  await expect(page.getByText('Reconnecting…')).toBeHidden();

  const colleague = await (await Client.admin(sharedInstance())).addMember(project, 'EDIT');
  const rename = (name: string) => colleague.mutate('updateIssue', { issueId: newest.id, name });
  await grid.evaluate((element) => element.scrollTo(0, 0));
  await expect(rows(page).first()).toContainText(issueName(0));
  await rename(issueName(999));
  await expect(rows(page).first()).toContainText(issueName(1));

  // Sorted by risk, a new name moves no row.
  await page.goto(`/project/${project.uuid}/issue/${newest.uuid}`);
  const nameBox = page.getByRole('textbox', { name: 'Name' });
  await expect(nameBox).toHaveValue(issueName(999));
  const queries = await queriesCausedBy(page, async () => {
    for (const name of ['Renamed once', issueName(0)]) {
      await rename(name);
      await expect(nameBox).toHaveValue(name);
      await expect(rows(page).first()).toContainText(name);
    }
  });
  expect(queries).toEqual([]);
});

test('Markdown cannot load or run anything, and deleting asks first', async ({ page }) => {
  const markdown =
    '<b id="raw">bold</b> [run](javascript:void(0)) ![pixel](https://target.example/a.png) [docs](https://docs.example/)';
  const issue = await owner.createIssue(project, {
    name: 'Quoted page',
    texts: [{ field: 'generalDescription', markdown }],
  });
  await open(page, `/issue/${issue.uuid}`);

  const description = page.getByRole('region', { name: 'Description' });
  await expect(description).toContainText('<b id="raw">bold</b> run (javascript:void(0))');
  await expect(description.getByRole('link')).toHaveText(['docs']);
  await expect(description.locator('img, #raw')).toHaveCount(0);

  await page.getByRole('button', { name: 'Actions on the issue' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('alertdialog')).toContainText('Quoted page');
  await checkScreen(page, 'confirm');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page).toHaveURL(/\/issue$/);
});

test('the shell waits for a starting server, offers a retry and follows the sign-in', async ({
  page,
  context,
  problems,
}) => {
  problems.allow(/status of (425|500|401)|status 500|[Ss]ign in/);
  await open(page, '');

  const statuses = [425, 425, 500];
  await page.route('**/graphql', (route) => {
    const isList = route.request().postData()?.includes('query IssuesPageQuery');
    const status = isList ? statuses.shift() : undefined;
    return status ? route.fulfill({ status, json: {} }) : route.continue();
  });
  await railLink(page, 'Issues').click();
  await expect(page.getByRole('alert')).toContainText('status 500');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(rows(page).first()).toBeVisible();

  await page.getByRole('button', { name: 'User menu' }).click();
  await checkScreen(page, 'user-menu');
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await page.goto('/admin');
  await expect(page).toHaveURL(/\/project\/projects$/);
  await expect(page.locator('html')).toHaveClass('dark');

  // Any sooner, a request of the page that is still loading could be the first to be refused.
  await page.route('**/graphql', async (route) => {
    if (page.url().includes(project.uuid) || route.request().postData()?.includes(project.uuid))
      await context.clearCookies();
    const cookie = (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join(';');
    const headers = { ...(await route.request().allHeaders()), cookie };
    await route.fulfill({ response: await route.fetch({ headers }) });
  });
  // The refusal then comes while the address is still that of the list.
  await page.route('**/AssetsPage-*.js', () => undefined);
  await page.getByRole('link', { name: 'Shell project' }).click();
  await expect(page.getByRole('heading', { name: 'Sign In' })).toBeVisible();
  expect(new URL(page.url()).searchParams.get('redirect')).toBe(`/project/${project.uuid}`);

  await page.goto('/no/such/page');
  await expect(page.getByText('Page not found')).toBeVisible();
});
