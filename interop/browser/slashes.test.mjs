// The page's own slash commands, with and without an argument.

import assert from 'node:assert/strict';
import { sessionTest } from './stage.mjs';
import { answered, button, composer, send } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */

/**
 * @param {Page} page
 * @param {string} line
 */
async function enter(page, line) {
  await composer(page).fill(line);
  await composer(page).press('Enter');
}

sessionTest('demo', 'a command takes its argument, or says why not and keeps the draft, and never becomes a prompt', async ({ page }) => {
  await send(page, '/echo first');
  await answered(page, 'first');
  await enter(page, '/model leisurely');
  await button(page, 'Model: Leisurely').waitFor();
  await enter(page, ' /Rename  Two words, 二つ ');
  await page.getByRole('heading', { name: 'Two words, 二つ' }).waitFor();
  await enter(page, '/approve reads');
  await button(page, 'Approval mode: Allow reads').waitFor();
  await enter(page, '/approve all');
  await button(page, 'Cancel').click();
  await enter(page, '/mode pl');
  await page.getByRole('option', { name: /^Plan/ }).click();
  await button(page, 'Mode: Plan').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), enter(page, '/export html')]);
  assert.match(download.suggestedFilename(), /\.html$/);
  await enter(page, '/switch actor');
  await page.getByRole('dialog', { name: 'Switch to actor?' }).getByRole('button', { name: 'Cancel' }).click();
  await enter(page, '/search first');
  await page.locator('nav mark').first().waitFor();

  /** @type {(line: string, reason: RegExp) => Promise<void>} */
  const refused = async (line, reason) => {
    await enter(page, line);
    await page.locator('.toast', { hasText: reason }).waitFor();
    assert.equal(await composer(page).inputValue(), line);
  };
  await refused('/model nonesuch', /nonesuch.*Leisurely/);
  await refused('/delete the old files', /\/delete takes nothing/);
  await refused('/merge now', /\/merge .*worktree/);
  await refused('/stop ', /No turn is running/);
  await enter(page, '/close ');
  await button(page, 'Resume').waitFor();
  await refused('/model leisurely', /Resume/);
  assert.deepEqual(await page.locator('.row.user p').allTextContents(), ['/echo first']);
});

sessionTest('actor', "the title is the page's to set, and the agent's other commands and /agent reach the agent", async ({ page }) => {
  const availableCommands = ['rename', 'undo'].map((name) => ({ name, description: `The agent's ${name}` }));
  await send(page, 'offer', [{ update: { sessionUpdate: 'available_commands_update', availableCommands } }, { say: 'Offered.' }]);
  await answered(page, 'Offered.');
  await enter(page, '/rename Ours');
  await page.getByRole('heading', { name: 'Ours' }).waitFor();
  for (const line of ['/undo that', '/agent rename Theirs', '/search/index.js is slow']) await send(page, line);
  await page.locator('.row.user').nth(3).waitFor();
  assert.deepEqual((await page.locator('.row.user p').allTextContents()).slice(1), ['/undo that', '/rename Theirs', '/search/index.js is slow']);
});
