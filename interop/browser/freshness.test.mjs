// What the page shows keeps up with what happens elsewhere.

import assert from 'node:assert/strict';
import { sessionTest } from './stage.mjs';
import { answered, button, command, idle, repository, send } from './workspace.mjs';

sessionTest('actor', 'search results follow new words, a running turn, a rename and a deletion', async ({ page, hub, id }) => {
  const hit = page.locator(`nav a[href$="${id}"]`);
  await page.getByRole('searchbox').fill('numbats');
  await page.getByText('No sessions match.').waitFor();
  await send(page, 'talk', [{ say: 'About numbats.' }, { until: 'never' }]);
  await hit.getByText('Working').waitFor();
  await button(page, 'Stop').click();
  await hit.getByText('Working').waitFor({ state: 'detached' });

  // An archived session is in no list but that of the search.
  await command(page, 'archive');
  await button(page, 'Resume').waitFor();
  await button(page, 'New session').click();
  await hub.home.run('sessions', 'rename', id, 'Renamed outside');
  await hit.getByText('Renamed outside').waitFor();
  await hub.home.run('sessions', 'forget', id);
  await page.getByText('No sessions match.').waitFor();
});

sessionTest('actor', 'Review opens the latest turn, and the changes of a saved session follow an undo', async ({ page, hub, id }) => {
  for (const name of ['one', 'two']) {
    await send(page, name, [{ write: [`${name}.txt`, 'new\n'] }, { say: name }]);
    await answered(page, name);
    await idle(page);
  }
  await button(page, 'Review').click();
  await button(page, 'Changes of: Turn 2').click();
  await page.getByRole('menuitemradio', { name: 'Turn 1' }).click();
  await button(page, 'Revert one.txt').waitFor();
  await send(page, 'three', [{ write: ['three.txt', 'new\n'] }, { say: 'three' }]);
  await answered(page, 'three');
  await button(page, 'Review').click();
  await button(page, 'Revert three.txt').waitFor();

  await command(page, 'close and stop');
  await button(page, 'Resume').waitFor();
  await hub.home.run('undo', '--session', id);
  await button(page, 'Restore three.txt').waitFor();
  await command(page, 'redo changes');
  await button(page, 'Revert three.txt').waitFor();
  assert.equal(await button(page, 'Undo turn').count(), 1);
}, (folder) => repository(folder, { 'a.txt': 'old\n' }));
