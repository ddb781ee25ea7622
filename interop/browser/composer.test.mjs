// Prompts, the queue, options, and the agent's questions.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { audit } from './harness.mjs';
import { asking, sessionTest } from './stage.mjs';
import { answered, button, composer, conversation, idle, repository, send } from './workspace.mjs';

sessionTest('actor', 'a request for permission hides nothing, takes no stray key, and can become a rule', async ({ page, hub }) => {
  await send(page, 'ask', [asking('echo \u202esafe'), asking('npm test'), asking('npm test')]);
  await composer(page).focus();
  await page.locator('#question', { hasText: 'echo <U+202E>safe' }).waitFor();
  await page.keyboard.type('y 1');
  assert.equal(await composer(page).inputValue(), 'y 1');
  await composer(page).fill('');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+j');
  await page.keyboard.press('Enter');
  await button(page, 'Reject once').click({ trial: true });
  await audit(page);
  await button(page, 'Reject once').click();
  await answered(page, '"optionId":"no"');

  await button(page, 'Allow and save a rule').click();
  await audit(page);
  await page.getByRole('menuitem').first().click();
  await answered(page, '"optionId":"yes"');
  await page.getByText(/^Saved for this project/).waitFor();
  await idle(page);
  assert.match(readFileSync(join(hub.home.folder, 'reins-home/config.json'), 'utf8'), /npm test",\s+"project": "\//);
});

sessionTest('actor', 'prompts that are sent over a slow connection arrive once each, in order', async ({ page }) => {
  const slow = Promise.withResolvers();
  await page.route('**/api/prompt', (route) => slow.promise.then(() => route.continue()));
  await composer(page).focus();
  await page.keyboard.type('one\n\ntwo\nthree\n\nunsent');
  slow.resolve(null);
  await page.locator('.row.agent').nth(2).waitFor();
  await page.waitForFunction(`document.getElementById('message').value === 'unsent'`);
  assert.deepEqual(await page.locator('.row.user p').allTextContents(), ['one', 'two', 'three']);
  await page.getByText('The turn has ended. Heard.').waitFor();
});

sessionTest('demo', 'a form is checked before it is sent', async ({ page }) => {
  await send(page, 'form');
  await page.getByLabel('Name').fill('x');
  await button(page, 'Submit').click();
  await page.getByText('Name must have at least 2 characters.').waitFor();
  await audit(page);
  await page.getByLabel('Name').fill('halter');
  await page.getByLabel('Reviewers').fill('3');
  await page.getByLabel('stable').check();
  await button(page, 'Submit').click();
  await answered(page, /halter[^]*stable/);
  await page.reload();
  await page.locator('.row.notice', { hasText: /on the page[^]*halter/ }).waitFor();
});

sessionTest('actor', 'an address is opened only on request, and only if it is a web address', async ({ page, hub }) => {
  /** @param {string} url */
  const visit = (url) => ({ ask: ['elicitation/create', { mode: 'url', url, elicitationId: url, message: 'Go there' }] });
  await send(page, 'visit', [visit('javascript:alert(1)'), visit(`${hub.origin}/healthz`)]);
  await page.getByText('Reins opens only well-formed').waitFor();
  assert.equal(await button(page, 'Open the page').count(), 0);
  await button(page, 'Decline').click();
  const [opened] = await Promise.all([page.context().waitForEvent('page'), button(page, 'Open the page').click()]);
  await opened.waitForURL(/healthz/);
  await opened.close();
  await answered(page, /decline[^]*accept/);
});

sessionTest('actor', 'files are attached by picker, drop, paste and mention', async ({ page }) => {
  await page.locator('#files').setInputFiles({ name: 'ünï.txt', mimeType: 'text/plain', buffer: Buffer.from('picked') });
  await button(page, 'Remove ünï.txt').waitFor();
  await composer(page).evaluate((field) => {
    /** @type {(name: string, bytes: number | number[]) => DataTransfer} */
    const holding = (name, bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([typeof bytes === 'number' ? new Uint8Array(bytes) : Uint8Array.from(bytes)], name));
      return data;
    };
    field.dispatchEvent(new DragEvent('drop', { dataTransfer: holding('huge.bin', 21 * 2 ** 20), bubbles: true }));
    field.dispatchEvent(new DragEvent('drop', { dataTransfer: holding('empty.txt', 0), bubbles: true }));
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData: holding('pasted.png', [137, 80, 78, 71, 13, 10, 26, 10]) }));
  });
  await page.getByText(/Cannot attach huge.bin.*20 MiB/).waitFor();
  await button(page, 'Remove pasted.png').waitFor();
  await button(page, 'Remove empty.txt').waitFor();
  await page.reload();
  await composer(page).pressSequentially('See @not');
  await page.getByRole('option', { name: 'docs/my notes.md' }).waitFor();
  await audit(page);
  await page.keyboard.press('Tab');
  await page.keyboard.type('[{"list":true}]\n');
  await answered(page, 'resource my%20notes.md');
  const heard = (await page.locator('.row.agent').innerText()).split(', ').map(decodeURIComponent).sort();
  assert.deepEqual(heard, ['image pasted.png', 'resource empty.txt', 'resource my notes.md', 'resource ünï.txt']);
}, (folder) => repository(folder, { 'docs/my notes.md': 'notes\n' }));

sessionTest('demo', 'prompts queue, steer and stop, and commands and options are at hand', async ({ page }) => {
  await send(page, 'slow');
  await button(page, 'Stop').waitFor();
  await composer(page).fill('turn left');
  await button(page, 'Steer').click();
  await answered(page, 'turn left');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+.');
  await idle(page);

  await send(page, 'slow');
  for (const text of ['/echo one', '/echo two']) await send(page, text);
  await button(page, 'Move up').click();
  await page.locator('.queue li:first-child', { hasText: 'two' }).getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Prompt', { exact: true }).fill('/echo three');
  await button(page, 'Save').click();
  await page.locator('.queue', { hasText: 'three' }).waitFor();
  await composer(page).press('Escape');
  await page.getByText('The turn was stopped.').waitFor();
  await button(page, 'Send now').click();
  await answered(page, /^one$/);
  assert.deepEqual((await page.locator('.row.agent').allInnerTexts()).slice(-2), ['three', 'one']);

  await composer(page).pressSequentially('/model\n');
  await page.getByRole('combobox', { name: 'Model' }).pressSequentially('leis\n');
  await button(page, 'Model: Leisurely').waitFor();
  await button(page, /^Approval mode/).click();
  await page.getByRole('menuitemradio', { name: /^Refuse all/ }).click();
  await button(page, 'Approval mode: Refuse all').waitFor();
  await send(page, 'permission');
  await conversation(page).getByText(/reject/i).last().waitFor();
});

sessionTest('demo', 'held prompts are told from queued ones, and wait in a closed session until they are sent', async ({ page }) => {
  await send(page, 'slow');
  await button(page, 'Stop').waitFor();
  await send(page, '/echo held');
  await page.locator('.queue', { hasText: '1 prompt queued' }).waitFor();
  await button(page, 'Stop').click();
  await page.locator('.queue', { hasText: '1 prompt on hold' }).waitFor();
  await idle(page);
  await send(page, 'slow');
  await button(page, 'Stop').waitFor();
  await send(page, '/echo queued');
  await page.locator('.queue', { hasText: '1 prompt queued, 1 on hold' }).waitFor();
  assert.match(await page.locator('.queue li', { hasText: 'on hold' }).innerText(), /echo held/);
  await audit(page);

  await composer(page).press('Escape');
  await idle(page);
  await send(page, '/close');
  await button(page, 'Resume').waitFor();
  await page.reload();
  await page.locator('.queue', { hasText: '2 prompts on hold' }).waitFor();
  assert.equal(await page.getByText('The turn was stopped.').count(), 2);
  assert.deepEqual(await page.locator('.queue').getByRole('button').allInnerTexts(), ['Send now']);
  await button(page, 'Send now').click();
  await answered(page, /^held$/);
  await answered(page, /^queued$/);
  await page.locator('.queue').waitFor({ state: 'detached' });
});

sessionTest('actor', 'an agent that dies keeps its words, and the next prompt resumes it', async ({ page, folder }) => {
  await send(page, 'die', [{ say: 'Last words' }, { until: 'go' }, { exit: 3 }]);
  await answered(page, 'Last words');
  writeFileSync(join(folder, 'go'), '');
  await button(page, 'Restart and resume').waitFor();
  await audit(page);
  await send(page, 'again');
  await answered(page, 'Heard.');
  assert.equal(await page.locator('.row.agent', { hasText: 'Last words' }).count(), 1);
  assert.equal(await button(page, 'Restart and resume').count(), 0);
});

sessionTest('demo', 'an edited waiting prompt goes out with its secret, and never with the mask', async ({ page }) => {
  await send(page, 'slow');
  await button(page, 'Stop').waitFor();
  await send(page, '/echo open https://ada:hush-hush-1@a.test/old');
  await page.locator('.queue').getByRole('button', { name: 'Edit' }).click();
  const field = page.getByLabel('Prompt', { exact: true });
  assert.equal(await field.inputValue(), '/echo open https://***@a.test/old');

  await field.fill('/echo *** or ***');
  await button(page, 'Save').click();
  await page.getByText('That prompt holds a secret').waitFor();
  assert.equal(await field.inputValue(), '/echo *** or ***');

  // Outside an address the password is not masked, so the answer shows what the agent got.
  await field.fill('/echo use *** now');
  await button(page, 'Save').click();
  await page.locator('.queue', { hasText: 'use' }).waitFor();
  assert.equal(await composer(page).inputValue(), '');
  await composer(page).press('Escape');
  await button(page, 'Send now').click();
  await answered(page, 'use ada:hush-hush-1 now');
});
