// What deleting means, and the way back from it.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { audit } from './harness.mjs';
import { sessionTest } from './stage.mjs';
import { answered, button, command, composer, idle, send } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */

/**
 * @param {Page} page
 * @param {string} text
 */
const undo = (page, text) => page.locator('.toast', { hasText: text }).getByRole('button', { name: 'Undo' }).click();

sessionTest('actor', 'a removed attachment comes back, and a removed prompt does with its place and its files', async ({ page, folder }) => {
  await send(page, 'work', [{ until: 'go' }]);
  await page.locator('#files').setInputFiles(['a.txt', 'b.txt'].map((name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(name) })));
  await button(page, 'Remove b.txt').waitFor();
  await button(page, 'Remove a.txt').click();
  await undo(page, 'a.txt');
  await send(page, 'one', [{ list: true }]);
  await send(page, 'two');
  await page.getByText('2 prompts queued').waitFor();
  await button(page, 'Remove').first().click();
  // The offer stays while the pointer is on it.
  await page.locator('.toast', { hasText: 'from the queue' }).hover();
  await page.getByText('1 prompt queued').waitFor();
  await audit(page);
  await command(page, 'undo removed');
  await page.getByText('2 prompts queued').waitFor();
  writeFileSync(join(folder, 'go'), '');
  await answered(page, 'Heard.');
  assert.deepEqual(await page.locator('.row.agent').allInnerTexts(), ['resource a.txt, resource b.txt', 'Heard.']);
});

sessionTest('actor', 'a prompt that is put back after the turn was stopped does not run by itself', async ({ page }) => {
  await send(page, 'work', [{ until: 'never' }]);
  await send(page, 'later');
  await button(page, 'Remove').click();
  await page.locator('.toast', { hasText: 'later' }).hover();
  await composer(page).press('Escape');
  await idle(page);
  await undo(page, 'later');
  await page.getByText('1 prompt on hold').waitFor();
});

sessionTest('demo', 'Delete is the same in the sidebar and the header, warns of a running turn, and can be undone', async ({ page, hub, id }) => {
  const row = page.locator('li.listed', { has: page.locator(`a[href$="${id}"]`) });
  const dialog = page.getByRole('dialog');
  /** @param {import('playwright-core').Locator} menu */
  const ask = async (menu) => {
    await menu.click();
    await page.getByRole('menuitem', { name: 'Delete…' }).click();
    return dialog.innerText();
  };
  const isSaved = async () => (await hub.home.run('sessions', '--all')).includes(id.slice(0, 8));
  await send(page, '/echo wombat');
  await answered(page, 'wombat');
  await send(page, 'slow');
  await row.getByText('Working').waitFor();
  // The title reaches the sidebar and the header a little after the prompt.
  await row.getByText('/echo wombat').waitFor();
  await page.getByRole('heading', { name: '/echo wombat' }).waitFor();
  const inHeader = await ask(button(page, 'Session actions'));
  assert.match(inHeader, /turn is still running/);
  await audit(page);
  await button(page, 'Cancel').click();
  assert.equal(await ask(row.getByRole('button')), inHeader);
  await button(page, 'Stop and delete').click();
  await page.locator('.toast', { hasText: 'Deleted' }).hover();
  await row.waitFor({ state: 'detached' });
  assert.equal(await isSaved(), false);

  await undo(page, 'Deleted');
  await answered(page, 'wombat');
  await send(page, '/echo again');
  await answered(page, 'again');
  await idle(page);
  assert.doesNotMatch(await ask(row.getByRole('button')), /running/);
  await dialog.getByLabel("Delete the agent's own copy too").check();
  await button(page, 'Delete for good').click();
  await page.locator('.toast', { hasText: 'for good' }).waitFor();
  assert.equal(await button(page, 'Undo').count(), 0);
  assert.equal(await isSaved(), false);
});
