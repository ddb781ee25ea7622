// What a page is sent of a secret. A real chat in tmux is behind it, and the secret is that of its link.

import assert from 'node:assert/strict';
import { Chat } from './chat.mjs';
import { browserTest } from './harness.mjs';
import { answered, composer } from './workspace.mjs';

browserTest('a guest is sent no secret that is said in a live session', async ({ home, open }) => {
  const chat = new Chat(home, '--demo');
  await chat.shows(/Brisk/);
  const { link, secret } = await chat.share();
  const page = await open(link);
  await composer(page).waitFor();
  let received = '';
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (received += payload)));
  await page.reload();
  await composer(page).waitFor();

  await chat.enter(`/echo it is ${secret} today`);

  await answered(page, 'it is *** today');
  assert.match(received, /it is \*\*\* today/);
  assert.ok(!received.includes(secret.slice(0, 8)));
});
