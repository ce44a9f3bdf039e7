import type { Locator, Page } from '@playwright/test';
import { Client, form, PASSWORD, toGlobalId } from '../../support/client.ts';
import { importScan } from '../../support/imports.ts';
import { nessusReport } from '../../support/nessus.ts';
import { sharedInstance } from '../../support/instance.ts';
import { writeSummary } from '../../support/release.ts';
import { terminalPng } from '../../support/terminal.ts';
import { railLink, signIn } from '../support/actions.ts';
import { cableOf } from '../support/cable.ts';
import { checkScreen } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

const SECRET = 'Tide&Anchor2026!';
const DESCRIPTION =
  'The backup account of {{project.name}} has a **very bad** password & no lockout.\n\nAn attacker can read all backups, and much more.';

const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
const descriptionOf = (page: Page) => page.getByRole('region', { name: 'Description' });
const highlighted = (page: Page) =>
  page.evaluate(() => [...(CSS.highlights.get('comment') ?? [])].map(String));

async function pressOver(page: Page, key: string, words: string) {
  for (let count = 0; count < words.length; count++) await page.keyboard.press(key);
}

function select(text: Locator, words: string) {
  return text.getByText(words).evaluate((element, wanted) => {
    const start = element.textContent.indexOf(wanted);
    getSelection().setBaseAndExtent(
      element.firstChild,
      start,
      element.firstChild,
      start + wanted.length,
    );
  }, words);
}

test('a finding goes through a review to its release', async ({ page: author, openBrowser }) => {
  const admin = await Client.admin(sharedInstance());
  const [writer, second] = [
    await admin.addUser('Finding author'),
    await admin.addUser('Second reader'),
  ];
  const project = await writer.createProject({ name: 'Lighthouse' });
  const projectId = project.id;
  await writer.mutate('setProjectMember', { projectId, userId: second.user.id, role: 'READONLY' });
  await writer.mutate('createCredential', {
    projectId,
    type: 'password',
    login: 'svc_backup',
    value: SECRET,
  });
  await writeSummary(writer, project);
  const issue = await writer.createIssue(project, {
    name: 'Guessable password',
    status: 'ready',
    probability: 3,
    criticality: 3,
    ips: ['192.0.2.7'],
  });
  await importScan(
    writer,
    project,
    nessusReport([{ host: '192.0.2.8', plugin: 1, name: 'Scanned' }]),
  );
  const scanned = (await writer.json('GET', `${project.path}/graph/issues`)).find(
    ({ name }) => name === 'Scanned',
  );
  await writer.mutate('mergeIssues', {
    issueId: issue.id,
    sourceIds: [toGlobalId('Issue', scanned.id)],
  });
  await writer.mutate('addHttpRequest', {
    parentId: issue.id,
    request: 'POST /sign-in HTTP/1.1\nHost: backup.example',
    response: 'HTTP/1.1 302 Found',
  });
  const png = await terminalPng(
    ['$ nxc smb 192.0.2.7 -u svc_backup -p guesses.txt', `[+] CORP\\svc_backup ${SECRET} (Pwn3d!)`],
    { size: 18 },
  );
  const { uuid } = await writer.json(
    'POST',
    `${project.path}/graph/file_node`,
    form({ nodeId: issue.uuid }, png, 'a.png'),
  );
  const customFields = {
    generalDescription: DESCRIPTION,
    technicalDescription: `![Signing in](/api/files/${uuid})`,
    recommendations: 'Change it.',
  };
  await writer.mutate('updateIssue', { issueId: issue.id, customFields });
  const stored = async () =>
    (await writer.json('GET', `${project.path}/graph/issues/${issue.uuid}`)).additionalFields
      .generalDescription;

  const cable = await cableOf(author);
  const reviewer = await openBrowser();
  await signIn(
    author,
    { email: writer.user.email, password: PASSWORD },
    `/project/${project.uuid}/issue/${issue.uuid}`,
  );
  await button(author, 'Request review').click();
  await author.getByRole('menuitem', { name: 'Second reader' }).click();
  await expect(button(author, 'Awaits review')).toBeVisible();

  await test.step('the reviewer comments and suggests', async () => {
    await signIn(reviewer, { email: second.user.email, password: PASSWORD }, '/reviews');
    const waiting = reviewer.getByRole('link', { name: /Guessable password/ });
    await expect(waiting).toBeVisible();
    await checkScreen(reviewer, 'review-queue');
    await waiting.click();
    const text = descriptionOf(reviewer);
    await select(text, 'no lockout');
    await button(reviewer, 'Comment on the selection').click();
    await reviewer.getByRole('textbox', { name: 'Comment' }).fill('How many tries did you make?');
    await reviewer.keyboard.press('Enter');
    await expect.poll(() => highlighted(reviewer)).toEqual(['no lockout']);

    await button(reviewer, 'Suggest changes to Description').click();
    const editor = reviewer.getByRole('textbox', { name: 'Suggestions for Description' });
    await editor.press('Control+End');
    await pressOver(reviewer, 'Backspace', ', and much more.');
    await reviewer.keyboard.type(' of the domain.');
    await editor.press('Control+Home');
    await reviewer.keyboard.type('Severe: ');
    await expect(editor.locator('del')).toContainText(['and much more']);
    await checkScreen(reviewer, 'review-suggesting');
    await button(reviewer, 'Suggest 2 changes').click();
    await expect(text.getByRole('insertion')).toHaveText(['Severe: ', ' of the domain']);
    expect(await stored()).toBe(DESCRIPTION);
    await button(reviewer, 'Request changes').click();
  });

  await test.step('the author edits, also offline, and the comment stays on its words', async () => {
    await expect(button(author, 'Changes requested')).toBeVisible();
    const text = descriptionOf(author);
    await button(author, 'Edit Description').click();
    const editor = author.getByRole('textbox', { name: 'Description' });
    await expect(editor.locator('[data-mark=comment]')).toHaveText('no lockout');
    await cable.cut();
    await expect(text.getByRole('status')).toContainText('Offline');
    await editor.press('Control+End');
    await pressOver(author, 'ArrowLeft', DESCRIPTION.slice(DESCRIPTION.indexOf('lockout')));
    await author.keyboard.type('account ');
    cable.mend();
    await expect.poll(() => highlighted(reviewer)).toEqual(['no account lockout']);
    await button(author, 'Done').click();

    await button(text, '2 suggestions').click();
    await author.getByRole('menuitem', { name: 'Accept all' }).click();
    await expect(descriptionOf(reviewer)).toContainText('can read all backups of the domain.');
    await button(text, /^Comment by Second reader/).click();
    await author.getByRole('textbox', { name: 'Reply' }).fill('Two hundred.');
    // A colleague closes the thread under the person who is typing in it.
    const comments = `${project.path}/graph/issues/${issue.uuid}/comments`;
    const [question] = await second.json('GET', comments);
    await second.json('POST', `${comments}/${question.id}/resolve`);
    await expect(button(author, 'Reopen')).toBeVisible();
    await expect(author.getByRole('textbox', { name: 'Reply' })).toHaveValue('Two hundred.');
    await second.json('POST', `${comments}/${question.id}/reopen`);
    await expect(button(author, 'Resolve')).toBeVisible();
    await author.keyboard.press('Enter');
    await expect(author.getByRole('textbox', { name: 'Reply' })).toHaveValue('');
    await checkScreen(author, 'review-thread');
    await button(author, 'Changes requested').click();
    await author.getByRole('menuitem', { name: 'Ask Second reader again' }).click();
    await expect(button(author, 'Awaits review')).toBeVisible();
  });

  await test.step('the reviewer reads the whole report, and approves from the keyboard', async () => {
    await railLink(reviewer, 'Reports').click();
    await reviewer.getByRole('link', { name: 'Read', exact: true }).click();
    const finding = reviewer.getByRole('article', { name: 'Guessable password' });
    await button(finding, '1 change').click();
    await expect(reviewer.getByRole('dialog').getByRole('insertion').first()).toContainText(
      'Severe:',
    );
    await reviewer.keyboard.press('Escape');
    await expect(reviewer.getByRole('dialog')).toBeHidden();
    await expect(finding.getByRole('group', { name: /^Evidence of 192.0.2.8/ })).toContainText(
      'Seen by check 1',
    );
    await expect(finding.getByRole('group', { name: 'Response' })).toContainText('302 Found');
    await checkScreen(reviewer, 'review-read');
    await button(finding, 'Comment on Evidence').click();
    await expect(finding.getByRole('textbox', { name: 'Comment' })).toBeFocused();
    await button(finding, 'Cancel').click();
    await reviewer.keyboard.press('n');
    await expect(reviewer.getByRole('group', { name: 'Comment by Second reader' })).toContainText(
      'Two hundred.',
    );
    await button(finding, 'Resolve').click();
    await expect.poll(() => highlighted(reviewer)).toEqual([]);
    await reviewer.keyboard.press('k');
    await expect(finding).toHaveAttribute('aria-current', 'false');
    await reviewer.keyboard.press('j');
    await expect(finding).toHaveAttribute('aria-current', 'true');
    await reviewer.keyboard.press('a');
    await expect(reviewer.getByText('1 of 2 approved')).toBeVisible();
  });

  await test.step('the password in the screenshot is redacted, and the report released', async () => {
    await railLink(author, 'Reports').click();
    await author.getByRole('link', { name: 'Release', exact: true }).click();
    await expect(
      author.getByRole('group', { name: 'Stored credential in an image' }),
    ).toContainText('svc_backup');
    await expect(button(author, 'Mark as final')).toBeDisabled();
    await checkScreen(author, 'release-image');
    await button(author, 'Redact in Guessable password').click();
    await expect(author.getByText('Nothing stands in the way')).toBeVisible();
    await button(author, 'Mark as final').click();
    await author.getByLabel('Note').press('Enter');
    await expect(author.getByRole('article', { name: 'Version 1' })).toBeVisible();
    expect(await stored()).toBe(
      `Severe: ${DESCRIPTION.replace('no l', 'no account l').replace(', and much more', ' of the domain')}`,
    );
  });
});
