// What the tests of the settings screen share. The keychain is a script that keeps files.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { until } from './home.mjs';
import { button } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */
/** @import { Home } from './home.mjs' */

const KEYCHAIN = `for name; do :; done
item=$(dirname "$0")/../keychain/$(printf %s "$name" | tr / _)
case $1 in store) cat >"$item" ;; lookup) cat "$item" 2>/dev/null ;; clear) rm "$item" 2>/dev/null ;; esac`;

/**
 * Puts shell scripts first on the PATH, and gives the settings file.
 * @param {Home} home
 * @param {Record<string, string>} [programs]
 */
export function furnish(home, programs) {
  for (const folder of ['bin', 'keychain']) mkdirSync(join(home.folder, folder));
  for (const [name, script] of Object.entries({ 'secret-tool': KEYCHAIN, ...programs })) {
    writeFileSync(join(home.folder, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  home.env.PATH = join(home.folder, 'bin') + delimiter + home.env.PATH;
  const path = join(home.folder, 'reins-home/config.json');
  const read = () => readFileSync(path, 'utf8');
  return { read, write: (/** @type {string} */ text) => writeFileSync(path, text), has: (/** @type {RegExp} */ pattern) => until(() => pattern.test(read()), read) };
}

/** @param {string} folder */
export const contents = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));

/**
 * @param {Page} page
 * @param {string} name
 */
export async function section(page, name) {
  if (!page.url().includes('#/settings')) await page.evaluate(() => void (location.hash = '#/settings'));
  await page.getByRole('navigation', { name: 'Settings' }).getByRole('link', { name }).click();
  await page.getByRole('heading', { name, level: 2 }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} label
 */
export const field = (page, label) => page.getByLabel(label, { exact: true }).last();

/** @param {Page} page */
export async function save(page) {
  await button(page, 'Save').click();
  await button(page, 'Save').waitFor({ state: 'detached' });
}
