// The page of a shared session on a phone, with a real chat in tmux behind it.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chat } from './chat.mjs';
import { audit, browserTest } from './harness.mjs';
import { asking } from './stage.mjs';
import { ACTOR, answered, button, send } from './workspace.mjs';

browserTest('a guest prompts and approves by touch, and mentions no file outside the workspace', async ({ home, open }) => {
  const secret = join(home.folder, 'outside.txt');
  writeFileSync(secret, 'outside');
  writeFileSync(join(home.workspace, 'inside.txt'), 'inside');
  const chat = new Chat(home, '--', ...ACTOR);
  await chat.shows(/Large/);
  const page = await open((await chat.share()).link, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await send(page, `@${secret} @inside.txt`, [{ say: 'Attached: ' }, { list: true }, { say: '.' }, asking('make')]);
  await answered(page, 'Attached: resource inside.txt.');
  // A trial tap would make the real one the second of a double tap, which the page ignores.
  await page.getByRole('button', { name: 'Allow once', disabled: false }).waitFor();
  assert.deepEqual(await page.locator('#question button').allInnerTexts(), ['Allow once', 'Reject once', 'Dismiss']);
  await audit(page);
  await button(page, 'Allow once').tap();
  await chat.shows(/Got .*"optionId":"yes"/);
});
