// Double clicks.

import assert from 'node:assert/strict';
import { asking, sessionTest } from './stage.mjs';
import { answered, button, composer, send } from './workspace.mjs';

/** @import { Locator, Page } from 'playwright-core' */

/**
 * Clicks a control, and the same place again as soon as the page has changed. The page's timers stand still meanwhile.
 * @param {Page} page
 * @param {Locator} control
 * @param {() => Promise<unknown>} changed
 * @param {number} clickCount What the system counts the second click as. It says 1 if the pointer has slipped.
 */
async function clickTwice(page, control, changed, clickCount) {
  await control.hover();
  await page.evaluate(() => {
    const { setTimeout } = window;
    const { promise, resolve } = Promise.withResolvers();
    Object.assign(window, {
      setTimeout: (/** @type {() => void} */ then, delay = 0) => setTimeout(delay ? () => promise.then(then) : then, delay),
      release: () => resolve(Object.assign(window, { setTimeout })),
    });
  });
  await page.mouse.down();
  await page.mouse.up();
  await changed();
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
  await page.evaluate('release()');
}

/**
 * The names of the calls that the page makes from now on.
 * @param {Page} page
 */
function callsOf(page) {
  /** @type {string[]} */
  const names = [];
  page.on('request', (request) => request.method() === 'POST' && names.push(request.url().replace(/.*\//, '')));
  return names;
}

/** @param {Page} page */
const queued = (page) => page.locator('.queue-text').allTextContents();

sessionTest('actor', 'the second click of a double click does not reach the control that has moved in', async ({ page }) => {
  const calls = callsOf(page);
  await composer(page).fill('work [{"until":"never"}]');
  await clickTwice(page, button(page, 'Send'), () => button(page, 'Stop').waitFor().then(() => button(page, 'Queue').waitFor({ state: 'detached' })), 2);
  for (const text of ['one', 'two', 'three', 'four']) await send(page, text);
  await page.getByText('4 prompts queued').waitFor();
  await clickTwice(page, button(page, 'Remove').last(), () => page.getByText('3 prompts queued').waitFor(), 2);
  await clickTwice(page, button(page, 'Remove').last(), () => page.getByText('2 prompts queued').waitFor(), 1);
  await send(page, 'five');
  await page.locator('.queue-text', { hasText: 'five' }).waitFor();
  assert.deepEqual(calls.filter((name) => name !== 'prompt'), ['queue.remove', 'queue.remove']);
  assert.deepEqual(await queued(page), ['one', 'two', 'five']);
});

sessionTest('actor', 'a double click on Allow answers one request, and leaves a menu or a dialog open', async ({ page }) => {
  await send(page, 'ask', [asking('make one'), asking('make two')]);
  await button(page, 'Allow once').click({ trial: true });
  await clickTwice(page, button(page, 'Allow once'), async () => {
    await page.locator('#question', { hasText: 'make two' }).waitFor();
    // A system can be set to count a click as the second after longer than the card's own pause.
    await page.evaluate('release()');
    await page.locator('#question .primary:not([aria-disabled])').waitFor();
  }, 2);
  await button(page, 'Reject once').click();
  await answered(page, '"optionId":"no"');

  await button(page, 'Session actions').dblclick();
  await page.getByRole('menuitem', { name: 'Export…' }).waitFor();
  await clickTwice(page, page.getByRole('menuitem', { name: 'Export…' }), () => page.getByRole('dialog').waitFor(), 1);
  await page.keyboard.type('html');
  assert.equal(await page.getByRole('combobox', { name: 'Export as' }).inputValue(), 'html');

  const { x = 0, y = 0 } = (await button(page, 'Runtime').boundingBox()) ?? {};
  await page.mouse.dblclick(x + 10, y + 10);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.equal(await button(page, 'Runtime').getAttribute('aria-pressed'), 'false');
});
