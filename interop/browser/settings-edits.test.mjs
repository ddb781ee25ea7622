// An edit on the settings screen saves what was entered, where it was meant, and a removal can be taken back.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { audit, browserTest } from './harness.mjs';
import { Home, until } from './home.mjs';
import { contents, field, furnish, save, section } from './settings-screen.mjs';
import { ACTOR, answered, button, command, idle, send, startSession } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */

const home = new Home();
const file = furnish(home);
const hub = home.serve();
after(() => home.close());

const saved = () => JSON.parse(file.read());
const keychain = () => readdirSync(join(home.folder, 'keychain')).filter((name) => name.includes('.app-')).map((name) => readFileSync(join(home.folder, 'keychain', name), 'utf8'));

/**
 * Opens a section on the given settings.
 * @param {import('./harness.mjs').Stage} stage
 * @param {string} name
 * @param {object | string} [settings]
 */
async function openSection({ open }, name, settings) {
  if (settings) file.write(typeof settings === 'string' ? settings : JSON.stringify(settings));
  const page = await open((await hub).link);
  await section(page, name);
  return page;
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function removeEntry(page, name) {
  await button(page, `Remove ${name}`).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
}

/**
 * @param {Page} page
 * @param {string} value
 */
async function addSecret(page, value) {
  await button(page, 'Add variable').click();
  await field(page, 'Name').fill('KEY');
  await field(page, 'Value').fill(value);
}

/**
 * @param {Page} page
 * @param {string} text
 */
const undo = (page, text) => page.locator('.toast', { hasText: text }).getByRole('button', { name: 'Undo' }).click();

browserTest('a secret is saved on the hook whose dialog is open, whatever happens to the others', async (stage) => {
  const [one, two, three] = ['one', 'two', 'three'].map((script) => ({ command: 'sh', args: [script] }));
  const first = await openSection(stage, 'Hooks', { hooks: { turn_ended: [one, two, three] } });
  const second = await openSection(stage, 'Hooks');
  await button(second, 'Edit turn_ended: sh (2)').click();
  await addSecret(second, 'hush-for-two');
  await removeEntry(first, 'turn_ended: sh');
  await second.getByText('sh one').waitFor({ state: 'detached' });
  assert.equal(await field(second, 'Arguments').inputValue(), 'two');
  await save(second);
  assert.deepEqual(saved().hooks.turn_ended.map((/** @type {any} */ hook) => [hook.args[0], 'env' in hook]), [['two', true], ['three', false]]);

  await button(second, 'Edit turn_ended: sh (2)').click();
  await addSecret(second, 'hush-for-three');
  const byHand = JSON.stringify({ hooks: { turn_ended: [one, two] } });
  file.write(byHand);
  await button(second, 'Save').click();
  await second.getByText('This hook was changed or removed meanwhile').waitFor();
  assert.equal(file.read(), byHand);
  assert(!keychain().includes('hush-for-three'));
});

browserTest('a token in the place of the name of a variable is refused, and is written nowhere', async (stage) => {
  const token = 'ghp_16C7e42F292c6912E7710c838347Ae178B4a';
  const page = await openSection(stage, 'MCP servers', { mcp_servers: [{ name: 'notes', command: 'notes' }] });
  await button(page, 'Edit notes').click();
  await button(page, 'Add variable').click();
  await field(page, 'Name').fill('GITHUB_TOKEN');
  await field(page, 'Kept in').selectOption('env');
  await field(page, 'Variable').fill(token);
  await button(page, 'Save').click();
  await page.getByText('may be the secret itself').waitFor();
  assert(![await page.locator('body').innerText(), ...contents(join(home.folder, 'reins-home'))].some((text) => text.includes(token)));
  await field(page, 'Variable').fill('NOTES_TOKEN');
  await save(page);
  assert.deepEqual(saved().mcp_servers[0].env, { GITHUB_TOKEN: '${env:NOTES_TOKEN}' });
});

browserTest('Save takes a folder that is typed and not yet added', async (stage) => {
  const page = await openSection(stage, 'Templates', { templates: { wide: { agent: 'demo' } } });
  await button(page, 'Edit wide').click();
  await field(page, 'Folder').fill('/no/such/first/');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog', { name: 'Discard your changes?' }).getByRole('button', { name: 'Cancel' }).click();
  await save(page);
  assert.deepEqual(saved().templates.wide.additional_directories, ['/no/such/first']);

  await section(page, 'Files and terminals');
  await field(page, 'Folder').fill('/no/such/second');
  await section(page, 'Hooks');
  await section(page, 'Files and terminals');
  await save(page);
  assert.deepEqual(saved().additional_directories, ['/no/such/second']);
  assert.equal(await field(page, 'Folder').inputValue(), '');
});

browserTest('the rule dialog stays until the rule is saved, and keeps it if that fails', async (stage) => {
  stage.tolerate(/ERR_FAILED/);
  const page = await openSection(stage, 'Permissions', {});
  await button(page, 'Add rule').click();
  const dialog = page.getByRole('dialog', { name: 'New rule' });
  await field(page, 'Effect').selectOption('deny');
  await field(page, 'Command').fill('git push');
  await page.route('**/api/settings.save', (route) => route.abort(), { times: 1 });
  await page.keyboard.press('Enter');
  await dialog.getByText('Reins cannot be reached').waitFor();

  const slow = Promise.withResolvers();
  await page.route('**/api/settings.save', (route) => slow.promise.then(() => route.continue()), { times: 1 });
  await Promise.all([page.waitForRequest('**/api/settings.save'), page.keyboard.press('Enter')]);
  await dialog.locator('[type=submit][aria-disabled=true]').waitFor();
  slow.resolve(undefined);
  await dialog.waitFor({ state: 'detached' });
  assert.match(file.read(), /"deny".*"git push"/s);
});

browserTest('the sessions of an agent and of a template follow their new names, live or saved', async (stage) => {
  const agents = { other: { command: 'other' }, work: { command: ACTOR[0], args: [ACTOR[1]] } };
  const page = await openSection(stage, 'Agents', { agents, templates: { calm: { agent: 'work' } }, default_template: 'calm' });
  await page.getByText(ACTOR[1]).waitFor();
  const closed = await startSession(page);
  await send(page, 'First');
  await answered(page, 'Heard.');
  await idle(page);
  await command(page, 'close and stop');
  await button(page, 'Resume').waitFor();
  const live = await startSession(page);
  await send(page, 'Second');
  await answered(page, 'Heard.');

  await section(page, 'Agents');
  await button(page, 'Edit work').click();
  await field(page, 'Name').fill('daily');
  await save(page);
  await section(page, 'Templates');
  await button(page, 'Edit calm').click();
  await field(page, 'Id').fill('quiet');
  await save(page);
  assert.deepEqual([saved().templates, saved().default_template], [{ quiet: { agent: 'daily' } }, 'quiet']);

  await page.evaluate((session) => void (location.hash = `#/session/${session}`), live);
  await page.locator('.bar-title', { hasText: 'Second' }).getByText('daily').waitFor();
  await send(page, 'More', [{ say: 'Running on.' }]);
  await answered(page, 'Running on.');
  await page.evaluate((session) => void (location.hash = `#/session/${session}`), closed);
  await page.locator('.bar-title', { hasText: 'First' }).getByText('daily').waitFor();
  await button(page, 'Resume').click();
  await send(page, 'Again', [{ say: 'Still here.' }]);
  await answered(page, 'Still here.');
  assert.equal(await page.getByText(/The session used the template/).count(), 0);
});

browserTest('a double click removes one rule, and Undo gives the file back as it was', async (stage) => {
  const text = '{\n  "permissions": {\n    "deny": [\n      { "command": "one" }, // Why not.\n      { "command": "two" },\n      { "command": "three" }\n    ]\n  }\n}\n';
  const page = await openSection(stage, 'Permissions', text);
  await button(page, 'Remove the rule deny one').dblclick({ delay: 150 });
  await button(page, 'Undo').waitFor();
  assert.match(file.read(), /\[\s*\/\/ Why not\.\s*\{ "command": "two" \},\s*\{ "command": "three" \}/);
  await audit(page);
  await undo(page, 'deny one');
  await button(page, 'Remove the rule deny one').waitFor();
  assert.equal(file.read(), text);
});

browserTest('Undo brings back a variable, a server, a hook, an agent and a template, with their secrets', async (stage) => {
  const page = await openSection(stage, 'MCP servers', {
    default_agent: 'work', default_template: 'calm', agents: { work: { command: 'work' }, other: { command: 'other' } }, templates: { calm: {} },
    mcp_servers: [{ name: 'notes', command: 'notes' }], hooks: { turn_ended: { command: 'chime' } },
  });
  await button(page, 'Edit notes').click();
  await addSecret(page, 'hush-for-notes');
  await save(page);
  const whole = JSON.stringify(saved());
  const isWhole = () => until(() => JSON.stringify(saved()) === whole && keychain().includes('hush-for-notes'), file.read);

  await button(page, 'Edit notes').click();
  await button(page, 'Remove KEY').click();
  await save(page);
  assert(!keychain().includes('hush-for-notes'));
  await undo(page, 'KEY');
  await isWhole();

  for (const [place, name] of [['MCP servers', 'notes'], ['Hooks', 'turn_ended: chime'], ['Agents', 'work'], ['Templates', 'calm']]) {
    await section(page, place);
    await removeEntry(page, name);
    await button(page, `Edit ${name}`).waitFor({ state: 'detached' });
    await undo(page, name);
    await button(page, `Edit ${name}`).waitFor();
    await isWhole();
  }
});
