import { Client, PASSWORD } from '../../support/client.ts';
import { sharedInstance } from '../../support/instance.ts';
import { solidPng } from '../../support/png.ts';
import { pasteFiles, signIn } from '../support/actions.ts';
import { checkScreen } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

test("a client's project is written in its language, with its name filled in", async ({ page }) => {
  const tester = await (await Client.admin(sharedInstance())).addUser();
  await signIn(page, { email: tester.user.email, password: PASSWORD });
  await page.goto('/project/create');
  await page.getByLabel('Name').fill(`Webtest ${tester.user.uuid.slice(0, 8)}`);
  await page.getByRole('button', { name: 'New client' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Name', exact: true }).fill('Beispiel GmbH');
  await dialog.getByLabel('Language').selectOption('de');
  await dialog.getByRole('button', { name: 'Add a contact' }).click();
  await dialog.getByLabel('Full name').fill('Erika Beispiel');
  await checkScreen(page, 'client-new');
  await dialog.getByRole('button', { name: 'Create client' }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByLabel('Language')).toHaveValue('de');
  await checkScreen(page, 'client-project-form');
  await page.getByRole('button', { name: 'Create project' }).click();
  await page.waitForURL(/\/project\/[\da-f-]{36}/);

  await page.goto(`${new URL(page.url()).pathname}/issue/create`);
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Default credentials');
  await page.getByRole('button', { name: /^Standardzugangsdaten/ }).click();
  await page.getByRole('button', { name: 'Create issue' }).click();
  await expect(page.getByRole('region', { name: 'Impact' })).toContainText(
    'Wer das System erreicht',
  );

  const section = page.getByRole('region', { name: 'Technical details' });
  await section.getByRole('button', { name: 'Edit Technical details' }).click();
  const editor = section.getByRole('textbox');
  await editor.fill(
    '`TLS` השרת shop.example.test מאפשר גרסה ישנה.\n\n1. צעד ראשון\n2. צעד שני\n\n`{{client.name}}` ist ',
  );
  await section.getByRole('button', { name: 'Insert a placeholder' }).click();
  await page.getByRole('menuitem', { name: "The client's name", exact: true }).click();
  await expect(section.locator('[lang=de] [spellcheck=true]')).toBeVisible();
  await expect(editor.locator('.cm-line').first()).toHaveCSS('direction', 'rtl');
  await expect(editor.locator('.cm-line').last()).toHaveCSS('direction', 'ltr');
  await checkScreen(page, 'client-editor');
  await section.getByRole('button', { name: 'Done' }).click();
  await expect(editor).toBeHidden();
  await expect(section.locator('p').last()).toHaveText('{{client.name}} ist Beispiel GmbH');
  await expect(section.locator('p').first()).toHaveCSS('direction', 'rtl');
  await expect(section.locator('ol')).toHaveCSS('direction', 'rtl');
  await expect(section.locator('p').last()).toHaveCSS('direction', 'ltr');

  const [, , projectUuid, , issueUuid] = new URL(page.url()).pathname.split('/');
  await tester.json('POST', `/api/project/${projectUuid}/graph/issues/${issueUuid}/comments`, {
    field: 'technicalDescription',
    quote: 'ist',
    text: 'Or was it?',
  });
  const highlighted = () =>
    page.evaluate(() => [...(CSS.highlights.get('comment') ?? [])].map(String));
  await expect.poll(highlighted).toEqual(['ist']);

  const [client] = (await tester.json('GET', '/api/clients')).items;
  await tester.json('PATCH', `/api/clients/${client.id}`, { name: 'Beispiel AG' });
  await expect(section.locator('p').last()).toContainText('ist Beispiel AG');
  await expect.poll(highlighted).toEqual(['ist']);
  await checkScreen(page, 'client-filled');

  await page.getByRole('link', { name: 'Clients' }).click();
  await page.getByRole('link', { name: 'Beispiel AG' }).click();
  await expect(page.getByRole('region', { name: 'Contacts' })).toContainText('Erika Beispiel');
  await expect(page.getByRole('link', { name: /^Webtest/ })).toBeVisible();
});

test('a template gets a translation in the library of the top bar', async ({ page }) => {
  const tester = await (await Client.admin(sharedInstance())).addUser();
  await signIn(page, { email: tester.user.email, password: PASSWORD });
  await page.getByRole('link', { name: 'Library' }).click();
  await page.getByRole('link', { name: 'New template' }).click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Talkative banner');
  await page.getByRole('textbox', { name: 'Description' }).fill('It names the release.');
  const impact = page.getByRole('textbox', { name: 'Impact' });
  await impact.fill('Little. ');
  await pasteFiles(impact, {
    name: 'banner.png',
    type: 'image/png',
    content: solidPng(200, 60, 150),
  });
  await page.getByRole('button', { name: 'Add a translation' }).click();
  await page.getByRole('menuitemradio', { name: 'French', exact: true }).click();
  await page.getByLabel('Name in French').fill('Bannière bavarde');
  await page.getByRole('textbox', { name: 'Description' }).fill('Elle donne la version.');
  await checkScreen(page, 'library-translation');
  await page.getByRole('button', { name: 'Save template' }).click();

  await expect(page.getByRole('region', { name: 'Description' })).toContainText(
    'It names the release.',
  );
  await page.getByRole('button', { name: 'French' }).click();
  await expect(page.getByRole('region', { name: 'Description' })).toContainText(
    'Elle donne la version.',
  );
  await expect(page.getByRole('region', { name: 'Impact' })).toContainText('stays in English');
  await expect(page.getByRole('img', { name: 'banner' })).toHaveJSProperty('naturalWidth', 200);
  await checkScreen(page, 'library-translated');
});
