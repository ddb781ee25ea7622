// What a guest is told while a session is shared, and when that ends. A real chat in tmux is behind it.

import assert from 'node:assert/strict';
import { Chat } from './chat.mjs';
import { audit, browserTest } from './harness.mjs';
import { until } from './home.mjs';
import { answered, composer, send } from './workspace.mjs';

/**
 * @param {import('playwright-core').Page} page
 * @param {string} reason
 */
async function toldOfEnd(page, reason) {
  await page.locator('.banner', { hasText: reason }).waitFor();
  await composer(page).waitFor({ state: 'hidden' });
}

browserTest('a guest sees the approval mode as it is, and is told of each end of the sharing', async ({ home, open }) => {
  const chat = new Chat(home, '--demo');
  await chat.shows(/Brisk/);
  const first = await chat.share();
  const page = await open(first.link, { viewport: { width: 390, height: 844 } });
  await send(page, '/echo earlier words');
  await answered(page, 'earlier words');
  await chat.enter('/permissions all');
  await page.getByLabel('Approval mode: Allow all').waitFor();

  await chat.enter('/new');
  await chat.shows(/1 other session shared/);
  await chat.enter('/share stop');
  await chat.shows(/earlier words.* is no longer shared/);
  await toldOfEnd(page, 'Its owner stopped sharing it.');
  await answered(page, 'earlier words');
  await audit(page);
  await assert.rejects(fetch(`${first.origin}/healthz`));
  await until(() => !chat.screen().includes('other session shared'), () => chat.screen());

  await page.goto((await chat.share()).link);
  await composer(page).waitFor();
  await chat.enter('/close');
  await toldOfEnd(page, 'It was closed.');

  await page.goto((await chat.share()).link);
  await composer(page).waitFor();
  await chat.enter('/quit');
  await toldOfEnd(page, 'It was closed.');
});

browserTest('a link ends with the window that made it, though the session goes on', async ({ home, open, tolerate }) => {
  tolerate(/ERR_CONNECTION|WebSocket/);
  const chat = new Chat(home, '--demo');
  await chat.shows(/Brisk/);
  const page = await open((await chat.share()).link);
  await composer(page).waitFor();
  await chat.enter('/background');
  await toldOfEnd(page, 'Its owner stopped sharing it.');
  assert.equal(JSON.parse(await home.run('ps', '--json')).length, 1);
});

browserTest('a guest who missed the end is told that it may have come, and then that it has', async ({ home, open, tolerate }) => {
  tolerate(/ERR_CONNECTION|WebSocket|status of 401/);
  const killed = new Chat(home, '--demo');
  await killed.shows(/Brisk/);
  const { link, origin } = await killed.share();
  const page = await open(link);
  await composer(page).waitFor();
  home.killHosts();
  await page.getByText('Its sharing may have ended').waitFor();

  const chat = new Chat(home, '--demo');
  await chat.shows(/Brisk/);
  await chat.share(`--port ${new URL(origin).port}`);
  await toldOfEnd(page, 'Its link no longer works.');
  await page.reload();
  await page.getByText('A link works until that sharing stops').waitFor();
});
