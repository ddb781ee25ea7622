// Where typing goes once a dialog or a menu has closed.

import assert from 'node:assert/strict';
import { sessionTest } from './stage.mjs';
import { answered, button, command, composer, send } from './workspace.mjs';

sessionTest('actor', 'the message field takes typing at its caret after each dialog and menu', async ({ page }) => {
  await send(page, 'talk');
  await answered(page, 'Heard.');
  const dialog = page.getByRole('dialog');
  /** @param {string} name */
  const shown = (name) => page.getByRole('dialog', { name }).waitFor();
  const escape = () => page.keyboard.press('Escape');
  /** @type {Record<string, (() => Promise<unknown>)[]>} */
  const ways = {
    'the palette, by Esc': [() => page.keyboard.press('Control+k'), () => shown('Find'), escape],
    'the palette, after typing': [() => page.keyboard.press('Control+k'), () => shown('Find'), () => page.keyboard.type('abc'), escape],
    'the palette, by a click outside': [() => page.keyboard.press('Control+k'), () => shown('Find'), () => page.mouse.click(400, 20)],
    'the palette, by a command': [() => command(page, 'theme: dark')],
    'the shortcuts, by Esc': [() => page.keyboard.press('Control+/'), () => shown('Keyboard'), escape],
    'the shortcuts, by Close': [() => page.keyboard.press('Control+/'), () => button(page, 'Close').click()],
    'a second picker': [() => command(page, 'set model'), () => shown('Model'), escape],
    'a text dialog, by Esc': [() => command(page, 'rename'), () => shown('Rename'), escape],
    'a text dialog, by Enter': [() => command(page, 'rename'), () => shown('Rename'), () => page.keyboard.type('Named\n')],
    'a confirmation': [() => command(page, 'delete'), () => shown('Delete'), () => button(page, 'Cancel').click()],
    'a menu, by a click in the field': [() => button(page, 'Session actions').click(), () => composer(page).click(), () => page.keyboard.press('ArrowLeft')],
  };
  /** @type {Record<string, string>} */
  const typed = {};
  for (const [way, steps] of Object.entries(ways)) {
    await composer(page).fill('<>');
    await page.keyboard.press('ArrowLeft');
    for (const step of steps) await step();
    await dialog.waitFor({ state: 'detached' });
    await page.keyboard.type('in');
    typed[way] = await composer(page).inputValue();
  }
  assert.deepEqual(typed, Object.fromEntries(Object.keys(ways).map((way) => [way, '<in>'])));
});
