import { Client, PASSWORD } from '../../support/client.ts';
import { sharedInstance } from '../../support/instance.ts';
import { signIn } from '../support/actions.ts';
import { checkScreen } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

test('an owner gives an archived project a date, is warned, and places a hold', async ({
  page,
}) => {
  const owner = await (await Client.admin(sharedInstance())).addUser('Team lead');
  const project = await owner.createProject();
  await owner.mutate('createCredential', {
    projectId: project.id,
    login: 'svc',
    value: 'Tide&Anchor',
  });
  await owner.mutate('setProjectArchived', { projectId: project.id, isArchived: true });
  const account = { email: owner.user.email, password: PASSWORD };
  await signIn(page, account, `/project/${project.uuid}/retention`);
  const dialog = page.getByRole('dialog');
  const banner = page.getByText('This project will be erased on');

  await expect(page.getByText('None are stored.')).toHaveCount(1);
  await expect(page.getByRole('button', { name: /^Erase now/ })).toHaveAccessibleName(
    'Erase now: Credentials',
  );

  await page.getByRole('button', { name: 'Set date' }).click();
  const soon = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await dialog.getByLabel('Erase on').fill(soon);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(banner).toBeVisible();
  await expect(page.getByText('to give the full notice')).toBeVisible();
  await expect(dialog).toBeHidden();
  await checkScreen(page, 'retention');

  await page.getByRole('button', { name: 'Place hold' }).click();
  await dialog.getByLabel('Reason').fill('The invoice is disputed');
  await dialog.getByRole('button', { name: 'Place hold' }).click();
  await expect(page.getByText('but on hold')).toBeVisible();
  await expect(banner).toBeHidden();
  await expect(page.getByRole('button', { name: /^Erase now/ })).toHaveCount(0);

  await page.goto(`/project/${project.uuid}/details`);
  await expect(page.getByText('while it is on hold: The invoice is disputed')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Delete project' })).toBeDisabled();
});
