// Long pastes and wide diagrams.

import assert from 'node:assert/strict';
import { audit } from './harness.mjs';
import { sessionTest } from './stage.mjs';
import { answered, button, composer, send } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */

/** @param {string} word */
const log = (word) => Array.from({ length: 200 }, (_, i) => `${word} ${i + 1} costs $& more`).join('\n');

/**
 * @param {Page} page
 * @param {string} text
 */
async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await composer(page).press('Control+v');
}

sessionTest('actor', 'a long paste is folded in the field and in the conversation, and is sent whole', async ({ page }) => {
  await composer(page).pressSequentially('Compare ');
  await paste(page, log('old').replaceAll('\n', '\r\n'));
  await page.keyboard.type(' with ');
  await paste(page, log('new'));
  await page.keyboard.type(' please');
  assert.equal(await composer(page).inputValue(), 'Compare [Paste 1: 200 lines] with [Paste 2: 200 lines] please');
  await audit(page);
  await page.reload();
  await button(page, 'Send').click();
  await answered(page, 'Heard.');
  const prompt = page.locator('.row.user p');
  assert.equal(await prompt.textContent(), `Compare ${log('old')} with ${log('new')} please`);
  assert.match(await prompt.innerText(), /^Compare old 1 [^]{0,400} please$/);
  assert.equal(await composer(page).inputValue(), '');

  await button(page, 'Show all 399 lines').click();
  await page.getByText('old 100 costs').waitFor();
  await button(page, 'Show less').click();
  await page.getByText('old 100 costs').waitFor({ state: 'hidden' });
  const box = await prompt.boundingBox();
  assert(box && box.y >= 0 && box.height < 300);
});

sessionTest('actor', 'a folded paste is opened, folded again, copied, and deleted as a whole', async ({ page }) => {
  const field = composer(page);
  await paste(page, 'short\ntext ');
  await paste(page, log('a'));
  await button(page, 'Unfold Paste 1').click();
  assert.equal(await field.inputValue(), `short\ntext ${log('a')}`);
  await button(page, 'Fold Paste 1').click();
  await field.press('Control+a');
  await field.press('Control+c');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `short\ntext ${log('a')}`);

  await field.press('Control+End');
  await field.press('Backspace');
  assert.equal(await field.inputValue(), 'short\ntext ');
  await field.press('Control+z');
  await field.press('Control+End');
  for (let i = 0; i < 3; i++) await field.press('ArrowLeft');
  await page.keyboard.type('!');
  assert.equal(await field.inputValue(), 'short\ntext [Paste 1: 200 lines]!');
  await button(page, 'Remove Paste 1').click();
  assert.equal(await field.inputValue(), 'short\ntext !');
  await button(page, 'Undo').last().click();
  await field.press('Enter');
  await answered(page, 'Heard.');
  assert.equal(await page.locator('.row.user p').textContent(), `short\ntext ${log('a')}!`);
});

sessionTest('actor', 'a wide diagram opens at a size that can be read, a picture so that it fits, and both can be zoomed', async ({ page }) => {
  const chain = Array.from({ length: 24 }, (_, i) => `step${i}[Step number ${i}]`).join(' --> ');
  await send(page, 'draw', [{ say: `\`\`\`mermaid\ngraph LR\n${chain}\n\`\`\`\n` }]);
  await button(page, 'Enlarge').click();
  const picture = page.getByRole('dialog').getByRole('img');
  const box = async () => (await picture.boundingBox()) ?? assert.fail('The diagram is not shown.');
  const natural = Number(await page.locator('.diagram img').getAttribute('width'));
  assert(natural > 3000);
  assert.equal(Math.round((await box()).width), Math.round(natural));
  await audit(page);
  const before = await box();
  await page.mouse.move(900, 450);
  await page.mouse.down();
  await page.mouse.move(600, 450);
  await page.mouse.up();
  assert.equal(Math.round(before.x - (await box()).x), 300);
  await button(page, 'Zoom in').dblclick();
  await page.getByRole('dialog').getByText('156%').waitFor();
  await button(page, 'Fit').click();
  await page.getByRole('dialog').getByText('156%').waitFor({ state: 'detached' });
  assert((await box()).width <= 1440);
  await page.keyboard.press('Escape');
  await picture.waitFor({ state: 'detached' });

  const data = await page.evaluate(() => Object.assign(document.createElement('canvas'), { width: 2800, height: 200 }).toDataURL().split(',')[1]);
  await send(page, 'show', [{ update: { sessionUpdate: 'agent_message_chunk', content: { type: 'image', mimeType: 'image/png', data } } }]);
  await page.locator('.picture img').evaluate((image) => /** @type {HTMLImageElement} */ (image).decode());
  await page.locator('.picture').click();
  await page.getByRole('dialog').getByText(/^(49|50)%$/).waitFor();
  await page.keyboard.press('1');
  await page.getByRole('dialog').getByText('100%').waitFor();
  assert.equal((await box()).width, 2800);
});
