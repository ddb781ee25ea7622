// reins app, with scripts in place of the desktop's browsers.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { browserTest, demoHub } from './harness.mjs';
import { until } from './home.mjs';
import { button } from './workspace.mjs';

/** @import { Home } from './home.mjs' */

/**
 * Puts two browsers before all others, which note how they are called and then end with the given status.
 * @param {Home} home
 * @param {number} status
 */
function fakeBrowsers(home, status) {
  const bin = join(home.folder, 'bin');
  const calls = join(home.folder, 'calls');
  mkdirSync(bin);
  for (const name of ['google-chrome', 'xdg-open']) {
    const script = `#!/bin/sh\necho "${name} $* $REINS_TOKEN" >>'${calls}'\nexit ${status}\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  Object.assign(home.env, { PATH: `${bin}:${home.env.PATH}`, BROWSER: undefined });
  const all = () => (existsSync(calls) ? readFileSync(calls, 'utf8').split('\n') : []);
  return (/** @type {number} */ index) => until(() => all()[index], () => 'no browser was started');
}

/** @param {string} call */
const linkIn = (call) => /http\S+/.exec(call)?.[0] ?? assert.fail(call);

/** @param {string} link */
async function letsIn(link) {
  const { origin, searchParams } = new URL(link);
  return (await fetch(`${origin}/api/browser-token`, { method: 'POST', body: JSON.stringify({ code: searchParams.get('code') }) })).ok;
}

browserTest('reins app opens an app window by a code that works once, and a second uses the same hub', async (stage) => {
  const { home, open, tolerate } = stage;
  const call = fakeBrowsers(home, 0);
  const app = home.start('app', '--demo', '--port', '0');
  assert.match(await call(0), /^google-chrome .*--app=http:\/\/127\.0\.0\.1:\d+\/\?code=\S+ $/);
  const link = linkIn(await call(0));
  const page = await open(link);
  await button(page, 'Start session').waitFor();
  assert.equal(new URL(page.url()).search, '');

  tolerate(/status of 401/);
  await (await open(link)).getByText('That code has been used').waitFor();

  await home.run('app');
  const second = linkIn(await call(1));
  assert.equal(new URL(second).origin, new URL(link).origin);
  assert(await letsIn(second));
  assert(!`${link}${second}${app.stdout}${app.stderr}`.includes(home.token));
  await page.close();
  assert.equal(await app.stop(), 0);
  assert.deepEqual(readdirSync(join(home.folder, 'reins-home/data/hubs')), []);
});

browserTest('a killed hub is not used, and where no browser starts the link is printed', async ({ home }) => {
  const call = fakeBrowsers(home, 1);
  const killed = await home.serve();
  killed.process.kill();
  await killed.process.ended();

  const app = home.start('app', '--port', new URL(killed.origin).port);
  const [link] = await app.says(/http\S+code=\S+(?=\n)/);
  assert.match(await call(1), /^xdg-open http/);
  assert(await letsIn(link));
});

browserTest('Chromium would install the workspace as an app', async ({ open }) => {
  const page = await open((await demoHub()).link);
  const devTools = await page.context().newCDPSession(page);
  const { errors, data } = await devTools.send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  const { name, icons } = JSON.parse(data ?? '');
  assert.equal(name, 'Reins');
  for (const { src, sizes } of icons) {
    const size = await page.evaluate(async (address) => {
      const { width, height } = await createImageBitmap(await (await fetch(address)).blob());
      return `${width}x${height}`;
    }, `/install/${src}`);
    assert.equal(size, sizes);
  }
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
});
