// What a form sends to the agent.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { audit } from './harness.mjs';
import { sessionTest } from './stage.mjs';
import { answered, button, composer } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */

/**
 * Has the actor ask for a form. The fields are JSON as text, since JavaScript would round a large number.
 * @param {Page} page
 * @param {string} properties
 */
async function ask(page, properties) {
  const step = { askRaw: ['elicitation/create', `"mode":"form","message":"Fill it in","requestedSchema":{"type":"object","properties":{${properties}}}`] };
  await composer(page).fill(`form ${JSON.stringify([step])}`);
  await composer(page).press('Enter');
  await button(page, 'Submit').click({ trial: true });
}

/**
 * The form's content as it was written to the agent.
 * @param {Page} page
 * @param {string} folder
 */
async function received(page, folder) {
  await answered(page, 'Got it.');
  return /"content":\{(.*)\}\}\}$/.exec(readFileSync(join(folder, 'reply.json'), 'utf8'))?.[1];
}

const COLOURS = '"type":"array","items":{"type":"string","enum":["red","blue"]}';

sessionTest('actor', 'a form sends what was entered, and refuses a date that does not exist', async ({ page, folder }) => {
  await ask(page, `"day":{"type":"string","format":"date"},"id":{"type":"integer"},"ratio":{"type":"number"},"hex":{"type":"integer"},
    "mail":{"type":"string","format":"email"},"notes":{"type":"string"},"cleared":{"type":"string","default":"old"},
    "unticked":{${COLOURS},"default":["red"]},"size":{"type":"string","enum":["S","M"],"default":"M"},"extra":{"type":"object"}`.replace(/\n */g, ''));
  /** @param {string} name */
  const field = (name) => page.locator('#question').getByLabel(name, { exact: true });
  await field('day').pressSequentially('02312030');
  await button(page, 'Submit').click();
  await page.getByText('day must be a complete, valid date.').waitFor();
  await field('day').fill('2030-02-28');
  await field('id').fill('1234567890123456789');
  await field('ratio').fill('0.12345678901234567890');
  await field('hex').fill('0x10');
  await field('mail').fill('ada@bücher.example ');
  await field('notes').pressSequentially('one');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('two');
  await field('cleared').fill('');
  await field('red').uncheck();
  await button(page, 'Clear size').click();
  await field('extra').fill('{"n":12345678901234567890}');
  await button(page, 'Submit').click();
  await page.getByText('hex must be a whole number.').waitFor();
  await audit(page);
  await field('hex').fill(' 016');
  await page.keyboard.press('Enter');
  assert.equal(
    await received(page, folder),
    String.raw`"day":"2030-02-28","id":1234567890123456789,"ratio":0.12345678901234567890,"hex":16,"mail":"ada@bücher.example","notes":"one\ntwo","cleared":"","unticked":[],"extra":{"n":12345678901234567890}`,
  );
});

sessionTest('actor', 'a form sends what it shows: its defaults whole, no ticks as none, and an empty box as false', async ({ page, folder }) => {
  await ask(page, String.raw`"kept":{"type":"string","default":"a\r\nb\n"},"edited":{"type":"string","default":"one\ntwo"},"id":{"type":"integer","default":1234567890123456789},
    "none":{${COLOURS}},"some":{${COLOURS},"minItems":1},"odd":{${COLOURS},"default":["blue","green"]},"sure":{"type":"boolean"},"empty":{"type":"string"},
    "day":{"type":"string","format":"date","default":"soon"}`.replace(/\n */g, ''));
  assert.equal(await page.getByLabel('id', { exact: true }).inputValue(), '1234567890123456789');
  await page.getByLabel('edited').press('Control+End');
  await page.keyboard.type('\nthree');
  assert.equal(await page.getByLabel('day').inputValue(), 'soon');
  await page.getByLabel('day').fill('');
  await button(page, 'Submit').click();
  assert.equal(await received(page, folder), String.raw`"kept":"a\r\nb\n","edited":"one\ntwo\nthree","id":1234567890123456789,"none":[],"odd":["blue"],"sure":false`);
});

sessionTest('quirky', 'a secret that is pasted with line breaks keeps them, and stays hidden', async ({ page, folder }) => {
  await ask(page, '"pem":{"type":"string","_meta":{"codex":{"isSecret":true}}}');
  await page.evaluate(() => navigator.clipboard.writeText('first line\nsecond line\n'));
  await page.getByLabel('pem').press('Control+v');
  await page.locator('#question textarea:focus').waitFor();
  assert.equal(await page.getByLabel('pem').evaluate((field) => getComputedStyle(field).getPropertyValue('-webkit-text-security')), 'disc');
  await page.keyboard.press('Control+Enter');
  assert.equal(await received(page, folder), String.raw`"pem":"first line\nsecond line\n"`);
});

sessionTest('actor', 'a secret in a form is shown masked, and the agent gets it back whole or not at all', async ({ page, folder }) => {
  const [app, admin] = ['postgres://app:s3cretpw@db/a', 'postgres://admin:0therpw9@db/b'];
  await ask(page, `"kept":{"type":"string","default":"${app}"},"edited":{"type":"string","default":"${app}","description":"Was ${admin}"},"pick":{"type":"string","enum":["${app}","${admin}"]}`);
  assert.equal(await page.getByLabel('kept').inputValue(), 'postgres://***@db/a');
  assert.doesNotMatch(await page.locator('#question').innerHTML(), /s3cretpw|0therpw9/);
  await page.getByLabel('postgres://***@db/b', { exact: true }).check();
  await page.getByLabel('edited').fill('postgres://***@db/c');
  await button(page, 'Submit').click();
  await page.getByText('edited has *** for a secret.').waitFor();
  await page.getByLabel('edited').fill('postgres://db/c');
  await button(page, 'Submit').click();
  assert.equal(await received(page, folder), `"kept":"${app}","edited":"postgres://db/c","pick":"${admin}"`);
});

sessionTest('actor', 'an address is shown masked, and its owner opens it whole', async ({ page }) => {
  const url = 'https://shop.test/in?token=s3cretpw99';
  await composer(page).fill(`visit ${JSON.stringify([{ ask: ['elicitation/create', { mode: 'url', message: 'Sign in', elicitationId: 'e', url }] }])}`);
  await composer(page).press('Enter');
  await page.locator('#question').getByText('https://shop.test/in?token=***').waitFor();
  await page.evaluate(() => Object.assign(window, { open: (/** @type {string} */ href) => (document.body.dataset.opened = href) }));
  await button(page, 'Open the page').click();
  assert.equal(await page.locator('body').getAttribute('data-opened'), url);
});
