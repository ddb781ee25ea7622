// Many sessions, their history, and what they did to the files.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { audit, browserTest } from './harness.mjs';
import { until } from './home.mjs';
import { actorHub, asking, sessionTest } from './stage.mjs';
import { answered, button, command, composer, idle, repository, send, startSession } from './workspace.mjs';

/**
 * @param {import('playwright-core').Page} page
 * @param {string} id
 */
const listed = (page, id) => page.locator(`nav a[href$="${id}"]`);

browserTest('a session starts from a template and a completed path, by keyboard on a phone\'s width', async ({ open, home }) => {
  const page = await open((await actorHub()).link, { viewport: { width: 390, height: 844 }, colorScheme: 'dark' });
  mkdirSync(join(home.workspace, 'Two words'));
  const folder = page.getByRole('combobox', { name: 'Folder' });
  await page.getByLabel('Template', { exact: true }).selectOption('careful');
  await folder.fill(join(home.workspace, 'tw'));
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('There is no folder').waitFor();
  await page.getByRole('option', { name: /Two words/ }).waitFor();
  await audit(page);
  for (const key of ['ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);
  await button(page, 'Mode: Plan').waitFor();
  await page.keyboard.type('/echo narrow\n');
  await answered(page, 'narrow');
  await command(page, 'show runtime');
  await page.getByText('careful@2').waitFor();
  await audit(page);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+b');
  await page.getByRole('heading', { name: 'Two words' }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

browserTest('an agent that wants a key is given one, and the early prompt goes out', async ({ open }) => {
  const page = await open((await actorHub()).link);
  await page.locator('[value=locked]').check();
  await button(page, 'Start session').click();
  await page.getByText('reins login --agent locked').waitFor();
  assert.equal(await page.getByRole('alert').textContent(), 'Authentication required');
  await send(page, 'early');
  await page.getByText('1 prompt on hold').waitFor();
  await button(page, 'Use a key').click();
  await page.getByLabel('The key').fill('right-key');
  await audit(page);
  await composer(page).fill('kept');
  await button(page, 'Sign in').click();
  await answered(page, 'Heard.');
  assert.equal(await composer(page).inputValue(), 'kept');
});

browserTest('a session that only the agent has is imported, once', async ({ open, home }) => {
  const page = await open((await actorHub()).link);
  const offer = async () => {
    await page.getByRole('combobox', { name: 'Folder' }).fill(home.folder);
    await page.keyboard.press('Escape');
    await button(page, 'Import from the agent…').click();
  };
  await offer();
  await page.getByRole('option', { name: 'Begun <b>elsewhere</b>' }).click();
  await page.getByRole('heading', { name: 'Begun <b>elsewhere</b>' }).waitFor();
  await send(page, 'go on');
  await answered(page, 'Heard.');
  await button(page, 'New session').click();
  await offer();
  await page.getByText('that is not here already').waitFor();
});

sessionTest('actor', 'a call that gets no answer ends, keeps the draft, and says so clear of the panel', async ({ page }) => {
  await button(page, 'Runtime').click();
  await page.getByRole('heading', { name: 'Reach' }).waitFor();
  await page.clock.install();
  await page.route('**/api/prompt', () => {}, { times: 1 });
  await composer(page).fill('unheard');
  await Promise.all([page.waitForRequest('**/api/prompt'), button(page, 'Send').click()]);
  await page.clock.fastForward(30_000);
  const [toast, panel] = await Promise.all([page.locator('.toast', { hasText: 'no answer within 30 seconds' }).boundingBox(), page.locator('.panel').boundingBox()]);
  assert(toast && panel && toast.x + toast.width <= panel.x);
  await button(page, 'Send').click();
  await answered(page, 'Heard.');
});

sessionTest('actor', 'two sessions run at once, and each keeps its questions, its stop and its draft', async ({ page, folder, id }) => {
  await send(page, 'first', [{ until: 'go' }, asking('make first'), { until: 'end' }]);
  await composer(page).fill('for the first');
  const second = await startSession(page, { folder });
  await send(page, 'second', [{ until: 'never' }]);
  await listed(page, id).getByText('Working').waitFor();
  await page.evaluate(`document.hasFocus = () => false; window.told = [];
    window.Notification = class { static permission = 'granted'; static requestPermission = () => 'granted'; constructor(news) { told.push(news); } }`);
  await button(page, 'Notifications').click();
  writeFileSync(join(folder, 'go'), '');
  await listed(page, id).getByText('Needs you').waitFor();
  assert.deepEqual(await page.evaluate('told'), ['Your answer is needed']);
  assert.equal(await page.locator('#question').count(), 0);
  await button(page, 'Stop').click();
  await idle(page);

  await page.keyboard.press('Control+j');
  await button(page, 'Allow once').click();
  assert.equal(await composer(page).inputValue(), 'for the first');
  await listed(page, second).click();
  await page.getByText('The turn was stopped.').waitFor();
  writeFileSync(join(folder, 'end'), '');
  await listed(page, id).getByText('unread').waitFor();
  await listed(page, id).click();
  await listed(page, id).getByText('unread').waitFor({ state: 'detached' });
});

sessionTest('actor', 'two windows mark one session, which is found, exported, forked, handed over and deleted', async ({ page, id }) => {
  await send(page, 'talk', [{ say: 'About quokkas.' }]);
  await answered(page, 'quokkas');
  const other = await page.context().newPage();
  await other.goto(page.url());
  await command(page, 'rename');
  await page.getByRole('textbox', { name: 'Title' }).fill('Marsupials');
  await button(other, 'Session actions').click();
  await other.getByRole('menuitem', { name: 'Pin' }).click();
  await button(page, 'Rename').click();
  await other.locator('h2:text("Pinned") + ul', { hasText: 'Marsupials' }).waitFor();
  await other.close();

  await page.getByRole('searchbox').fill('quokkas');
  await listed(page, id).locator('mark').first().waitFor();
  await page.getByRole('searchbox').fill('');
  await command(page, 'export');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('option', { name: 'Markdown' }).click()]);
  assert.match(readFileSync(await download.path(), 'utf8'), /About quokkas/);

  await command(page, 'fork');
  await page.getByText(`fork of session ${id.slice(0, 8)}`).waitFor();
  await command(page, 'switch agent');
  await page.getByRole('option', { name: /^Demo/ }).click();
  await page.getByRole('dialog').getByText('Agent: About quokkas.').waitFor();
  await button(page, 'Switch').click();
  await page.getByText('Handed over from actor to demo').waitFor();

  await listed(page, id).click();
  await page.locator(`a[aria-current][href$="${id}"]`).waitFor();
  await page.getByText('Handed over').waitFor({ state: 'detached' });
  await answered(page, 'quokkas');
  await command(page, 'archive');
  await listed(page, id).waitFor({ state: 'detached' });
  await button(page, 'Show the archive').click();
  await listed(page, id).waitFor();
  await command(page, 'delete');
  await button(page, 'Delete').click();
  await page.getByText('Nothing is archived.').waitFor();
});

sessionTest('actor', 'changes are reviewed, reverted by file and undone, and the other panels tell the rest', async ({ page, folder }) => {
  const text = () => readFileSync(join(folder, 'a.txt'), 'utf8');
  await send(page, 'edit', [{ write: ['a.txt', 'new\n'] }, { write: ['b.txt', 'added\n'] }]);
  await button(page, 'Review').click();
  await page.locator('.panel .removed', { hasText: 'old' }).waitFor();
  await audit(page);
  await button(page, 'Revert b.txt').click();
  await button(page, 'Restore b.txt').waitFor();
  assert.deepEqual([text(), existsSync(join(folder, 'b.txt'))], ['new\n', false]);

  writeFileSync(join(folder, 'a.txt'), 'mine\n');
  await button(page, 'Undo turn').click();
  await page.getByRole('dialog').getByText('a.txt has changed since').waitFor();
  assert.equal(text(), 'mine\n');
  await button(page, 'Overwrite').click();
  await button(page, 'Redo turn').waitFor();
  assert.equal(text(), 'old\n');

  await page.getByRole('tab', { name: 'Activity' }).click();
  await page.locator('.acts .flagged', { hasText: 'a.txt' }).waitFor();
  await audit(page);
  await page.getByRole('tab', { name: 'Frames' }).click();
  await page.getByLabel('Filter').fill('from:client method:initialize');
  await page.locator('.frames li:only-child button').click();
  await page.locator('.frames pre', { hasText: '"protocolVersion": 1' }).waitFor();
}, (folder) => repository(folder, { 'a.txt': 'old\n' }));

sessionTest('actor', "undo lists what a command changed before it reverts it, and the user's own file stands apart", async ({ page, folder }) => {
  await send(page, 'edit', [{ write: ['a.txt', 'new\n'], byCommand: true }, { say: 'Waiting.' }, { until: 'mine.txt' }]);
  await page.getByText('Waiting.', { exact: true }).waitFor();
  writeFileSync(join(folder, 'mine.txt'), 'mine\n');
  await button(page, 'Review').click();
  await page.locator('.panel .head', { hasText: 'mine.txt' }).getByText("not known to be the agent's").waitFor();

  await button(page, 'Undo turn').click();
  await page.getByRole('dialog').getByText('? a.txt').waitFor();
  await audit(page);
  assert.equal(readFileSync(join(folder, 'a.txt'), 'utf8'), 'new\n');
  await page.getByRole('dialog').getByRole('button', { name: 'Revert' }).click();
  await button(page, 'Redo turn').waitFor();
  assert.deepEqual(['a.txt', 'mine.txt'].map((name) => readFileSync(join(folder, name), 'utf8')), ['old\n', 'mine\n']);
}, (folder) => repository(folder, { 'a.txt': 'old\n' }));

browserTest('work in a worktree comes back when it is merged', async ({ open, home }) => {
  const page = await open((await actorHub()).link);
  const folder = repository(home.workspace, { 'a.txt': 'old\n' });
  await startSession(page, { folder, worktree: true });
  await send(page, 'edit', [{ write: ['a.txt', 'new\n'] }]);
  await page.getByText('1 file changed').waitFor();
  await page.locator('.bar', { hasText: 'reins/' }).waitFor();
  assert.equal(readFileSync(join(folder, 'a.txt'), 'utf8'), 'old\n');
  await command(page, 'merge');
  await page.getByText(/^Brought 1 file back/).waitFor();
  assert.equal(readFileSync(join(folder, 'a.txt'), 'utf8'), 'new\n');
  await command(page, 'drop the');
  await button(page, 'Drop').click();
  await page.getByText('Dropped the worktree').waitFor();
});

browserTest('a worktree is set up once its script is accepted, reviewed, and merged through a conflict', async ({ open, home }) => {
  const page = await open((await actorHub()).link);
  const setup = 'echo installing; until [ -e "$REINS_ORIGIN/go" ]; do sleep 0.1; done\n';
  const folder = repository(home.workspace, { 'a.txt': 'old\n', '.reins/setup': setup });
  await page.getByRole('combobox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Escape');
  await page.getByLabel('Work in a worktree').check();
  await page.getByLabel('Branch', { exact: true }).fill('fix');
  await button(page, 'Start session').click();
  await page.getByRole('dialog').getByText('echo installing').waitFor();
  await audit(page);
  await button(page, 'Accept and run').click();
  await page.getByText('installing', { exact: true }).waitFor();
  await button(page, 'Stop the set-up').click();
  await page.getByText('The set-up was stopped').waitFor();

  writeFileSync(join(folder, 'go'), '');
  await button(page, 'Start session').click();
  await button(page, /^Approval mode/).waitFor();
  await send(page, 'edit', [{ write: ['a.txt', 'theirs\n'] }]);
  await page.getByText('1 file changed').waitFor();
  await idle(page);
  writeFileSync(join(folder, 'a.txt'), 'mine\n');
  await command(page, 'review the worktree');
  await page.getByRole('dialog').getByText('theirs').waitFor();
  await audit(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Merge' }).click();
  await page.getByRole('dialog').getByText(/mine\s+=======\s+theirs/).waitFor();
  await audit(page);
  await button(page, "Take the worktree's").click();
  await page.getByText(/^Brought 1 file back/).waitFor();
  assert.equal(readFileSync(join(folder, 'a.txt'), 'utf8'), 'theirs\n');
});

browserTest('a session of reins run is followed while it runs, and resumed afterwards', async ({ open }) => {
  const { link, home } = await actorHub();
  const page = await open(link);
  const run = home.start('run', '--agent', 'actor', `scripted ${JSON.stringify([{ say: 'One. ' }, { until: 'ran' }, { say: 'Two.' }])}`);
  await page.getByRole('link', { name: /^scripted.*Working/ }).click();
  await answered(page, 'One.');
  await composer(page).fill('too soon');
  await page.keyboard.press('Enter');
  await page.getByText('ends with its turn').waitFor();
  writeFileSync(join(home.workspace, 'ran'), '');
  await answered(page, 'Two.');
  assert.equal(await run.ended(), 0);
  await send(page, 'go on');
  await answered(page, 'Heard.');
  assert.equal(await page.locator('.row.user').count(), 2);
});

browserTest('a session of reins start is answered, prompted and closed in the page', async ({ open }) => {
  const { link, home } = await actorHub();
  const page = await open(link);
  const steps = [asking('make test'), { until: 'ran' }, { say: 'Passed.' }];
  const id = (await home.run('start', '--agent', 'actor', '--name', 'nightly', `tested ${JSON.stringify(steps)}`)).trim();
  await page.getByRole('link', { name: /^tested.*Needs you.*nightly/ }).click();
  await page.getByRole('button', { name: /allows once|^Allow once/ }).click();
  writeFileSync(join(home.workspace, 'ran'), '');
  await answered(page, 'Passed.');
  await send(page, 'go on');
  await answered(page, 'Heard.');
  assert.equal(JSON.parse(await home.run('wait', id, '--json'))[0].text, 'Heard.');
  await idle(page);
  // Other tests have live sessions on this hub.
  assert.ok((await home.run('ps', '--json')).includes(id));
  await command(page, 'Close and stop the agent');
  await until(async () => !(await home.run('ps', '--json')).includes(id), () => 'The session is still live.');
});

browserTest('a turn whose Reins was killed stays marked, before and after a resume', async ({ open }) => {
  const { link, home } = await actorHub();
  const page = await open(link);
  const run = home.start('run', '--agent', 'actor', `killed ${JSON.stringify([{ say: 'Half.' }, { until: 'never' }])}`);
  await page.getByRole('link', { name: /^killed.*Working/ }).click();
  await answered(page, 'Half.');
  const mark = page.getByText('This turn was cut off');
  assert.equal(await mark.count(), 0);
  run.kill();
  await mark.waitFor();
  await send(page, 'go on');
  await answered(page, 'Heard.');
  await page.reload();
  await mark.waitFor();
});

sessionTest('actor', 'a session of the page is a room, and a room is a session of the page', async ({ page, hub, id }) => {
  const url = `${hub.origin.replace('http', 'ws')}/acp`;
  assert.equal(await hub.home.run('run', '--no-save', '--url', url, '--room', id, 'from a peer'), 'Heard.\n');
  await page.locator('.row.user', { hasText: 'from a peer' }).waitFor();

  const peer = hub.home.start('run', '--no-save', '--url', url, '--room', 'stable', `stabled ${JSON.stringify([{ say: 'Hay.' }, { until: 'never' }])}`);
  await page.getByRole('link', { name: /^stabled.*Working/ }).click();
  await answered(page, 'Hay.');
  await button(page, 'Stop').click();
  assert.notEqual(await peer.ended(), 0);
  await send(page, 'ask', [asking('make hay')]);
  await button(page, 'Allow once').click();
  await answered(page, '"optionId":"yes"');
});
