// A confined session, from the form that starts it to the settings that it leaves.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { audit, browserTest } from './harness.mjs';
import { field, section } from './settings-screen.mjs';
import { answered, button, send, startSession } from './workspace.mjs';

const AGENT = ['/usr/bin/python3', join(import.meta.dirname, '../rig/command_agent.py')];

browserTest('a confined session asks about a host, and the answer can be saved', async ({ home, open }) => {
  await using server = createServer((_, response) => response.end('From outside')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  const page = await open((await home.serve('--', ...AGENT)).link);
  await page.evaluate(() => void (location.hash = '#/new'));
  await page.getByLabel('Run in a sandbox').check();
  await page.getByLabel('Grant whatever stays inside it').check();
  await startSession(page, { folder: home.workspace });
  await page.locator('.confined').waitFor();
  await button(page, /^Approval mode.*Auto/).waitFor();

  await send(page, JSON.stringify([['self', `curl -s http://${host}/`]]));
  await page.locator('#question').getByText(`Connect to ${host}`).waitFor();
  await audit(page);
  await button(page, /save the host/).click();
  await answered(page, 'From outside');
  assert.match(await home.run('activity'), /Connect to 127.* allowed by a person.*save the host/);

  await section(page, 'Sandbox');
  await button(page, `Remove ${host}`).click();
  await page.getByText('No further hosts.').waitFor();
  await field(page, 'Host').fill('*.example.test');
  await page.keyboard.press('Enter');
  await button(page, 'Remove *.example.test').waitFor();
});
