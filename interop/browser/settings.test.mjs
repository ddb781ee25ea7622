// The settings screen. The registry is a server on loopback.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Chat } from './chat.mjs';
import { audit, browserTest } from './harness.mjs';
import { LAUNCHER, Running, until } from './home.mjs';
import { contents, field, furnish, save, section } from './settings-screen.mjs';
import { asking } from './stage.mjs';
import { ACTOR, answered, button, command, composer, idle, send, startSession } from './workspace.mjs';

browserTest('a secret reaches the keychain and the agent, and is in no response, file or log', async ({ home, open }) => {
  const file = furnish(home);
  file.write('{\n  // Mine.\n  "mcpServers": { "notes": { "command": "notes", "disabled": true, "env": { "TOKEN": "hush-was-plain" } } }\n}\n');
  const hub = await home.serve('--demo');
  const page = await open('about:blank');
  /** @type {(string | Promise<string>)[]} */
  const received = [];
  page.on('requestfinished', (request) => received.push(request.response().then((response) => response?.text() ?? '').catch(() => '')));
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(String(payload))));
  await page.goto(hub.link);
  await button(page, 'Settings').click();

  await button(page, 'Add agent').click();
  await field(page, 'Name').fill('locked');
  await button(page, 'Save').click();
  await page.locator('[aria-invalid]:focus + .hint', { hasText: 'Enter the program' }).waitFor();
  await field(page, 'Command').fill('env');
  await field(page, 'Arguments').fill(['ACTOR_NEEDS_KEY=1', ...ACTOR].join('\n'));
  await button(page, 'Add variable').click();
  await page.keyboard.type('ACTOR_KEY');
  await field(page, 'Value').fill('right-key');
  await page.getByText('Folder, protocol, rules and reviewer').click();
  await audit(page);
  await save(page);

  await section(page, 'MCP servers');
  await button(page, 'Edit notes').click();
  await page.getByText('It moves to the keychain when you save').waitFor();
  await save(page);
  const keychain = join(home.folder, 'keychain');
  const kept = () => readdirSync(keychain).filter((name) => name.includes('.app-'));
  assert.deepEqual(kept().map((name) => readFileSync(join(keychain, name), 'utf8')).sort(), ['hush-was-plain', 'right-key']);
  assert.match(file.read(), /\/\/ Mine\.\n {2}"mcpServers"/);

  rmSync(join(keychain, kept().find((name) => name.startsWith('locked')) ?? ''));
  await page.reload();
  await button(page, 'Enter again: agents.locked.env.ACTOR_KEY').click();
  await page.getByLabel('Value for').fill('right-key');
  await save(page);
  await startSession(page, { agent: 'locked' });
  await send(page, 'Hello');
  await answered(page, 'Heard.');

  const responses = (await Promise.all(received)).join('\n');
  assert.match(responses, /ACTOR_KEY/);
  await page.close();
  await hub.process.stop();
  for (const text of [responses, hub.process.stdout, hub.process.stderr, ...contents(join(home.folder, 'reins-home'))]) {
    assert.doesNotMatch(text, /right-key|hush-was-plain/);
  }
});

browserTest('rules hold in a live session at once, and no window overwrites another or an editor', async ({ home, open }) => {
  const file = furnish(home);
  const { link } = await home.serve('--', ...ACTOR);
  const [page, other] = [await open(link), await open(link, { viewport: { width: 390, height: 844 }, colorScheme: 'dark' })];
  await startSession(page);
  await send(page, 'Push', [asking('git push')]);
  await button(page, 'Allow once').waitFor();

  await section(other, 'Permissions');
  await other.getByText('There is no settings file yet').waitFor();
  await button(other, 'Add rule').click();
  await field(other, 'Command').fill('Bash(git push');
  await other.getByText('does not end with its closing bracket').waitFor();
  await field(other, 'Effect').selectOption('deny');
  await field(other, 'Command').fill('git push');
  await other.getByText('Refuses a request that runs “git push” anywhere').waitFor();
  await audit(other);
  await other.keyboard.press('Enter');
  await answered(page, '"optionId":"no"');
  await idle(page);

  await section(page, 'Helper');
  await section(other, 'Helper');
  await field(page, "Helper's model").fill('first');
  await field(other, "Helper's model").fill('second');
  await field(other, 'Length of a working title').fill('3');
  await save(page);
  await button(other, 'Save').click();
  await other.getByText('It is now “first”').waitFor();
  await button(other, 'Save').click();
  await other.locator('[aria-invalid]:focus + .hint', { hasText: 'from 8 to 128' }).waitFor();
  await field(other, 'Length of a working title').fill('30');

  const good = file.read().replace('{', '{\n  "theirs": 1, // From an editor.');
  file.write('{ "agents": ');
  await other.getByText('The file ends too soon').waitFor();
  await audit(other);
  file.write(good);
  await save(other);
  assert.match(file.read(), /From an editor.*"git push".*"model": "second".*"fallback_title_characters": 30/s);
  await until(async () => (await field(page, "Helper's model").inputValue()) === 'second', () => 'The first window does not follow.');

  await section(page, 'Files and terminals');
  await page.getByRole('switch', { name: 'Run terminals' }).uncheck();
  await field(page, 'Folder').fill(home.folder);
  await field(page, 'Folder').press('Enter');
  await file.has(/additional_directories/);
  await save(page);
  await file.has(/"terminals": false/);

  await section(page, 'Templates');
  await button(page, 'Add template').click();
  await field(page, 'Id').fill('careful');
  await page.getByRole('switch', { name: 'Has its own permissions' }).check();
  await page.getByRole('radio', { name: /^None/ }).check();
  await audit(page);
  await save(page);
  await field(page, 'Default template').selectOption('careful');
  await file.has(/"default_template": "careful"/);
  await startSession(page);
  await send(page, 'Build', [asking('make')]);
  await answered(page, '"optionId":"no"');
});

browserTest('without a keychain the environment is offered, and storage is pruned once confirmed', async ({ home, open }) => {
  const file = furnish(home, { 'secret-tool': 'echo "secret-tool: Cannot autolaunch D-Bus" >&2; exit 1' });
  await home.run('run', '--demo', '/echo old');
  const page = await open((await home.serve('--demo')).link);
  await section(page, 'MCP servers');
  await page.getByText('No keychain works on this machine').waitFor();
  await button(page, 'Add server').click();
  await field(page, 'Name').fill('tickets');
  await field(page, 'Connection').selectOption('http');
  await field(page, 'Address').fill('http://127.0.0.1:9/mcp');
  await button(page, 'Add header').click();
  await page.keyboard.type('Authorization');
  await field(page, 'Kept in').selectOption('keychain');
  await field(page, 'Value').fill('hush');
  await button(page, 'Save').click();
  await page.getByRole('dialog').getByText('Cannot autolaunch D-Bus').waitFor();
  await field(page, 'Kept in').selectOption('env');
  await field(page, 'Variable').fill('Bearer ${env:TICKETS}');
  await save(page);
  await page.getByText('needs TICKETS, which is not set').waitFor();
  await page.getByRole('switch', { name: 'Use tickets' }).click();
  await file.has(/"Authorization": "Bearer \$\{env:TICKETS\}" \}, "disabled": true/);
  await page.getByRole('switch', { name: 'Use tickets', checked: false }).waitFor();

  await section(page, 'Storage');
  await page.getByText('in 1 session').waitFor();
  await field(page, 'Age (days)').fill('0.000001');
  await save(page);
  await button(page, 'Prune now').click();
  await page.getByRole('dialog', { name: 'Delete 1 session?' }).getByRole('button', { name: 'Delete' }).click();
  await page.getByText('in 0 sessions').waitFor();
});

browserTest('an agent that is found is added once, and an install shows its progress', async ({ home, open }) => {
  const file = furnish(home, { opencode: 'exit 0' });
  const half = `#!/bin/sh\n#${'x'.repeat(200_000)}\n`;
  const rest = Promise.withResolvers();
  const registry = createServer(async (request, response) => {
    if (request.url === '/tool') {
      response.writeHead(200, { 'Content-Length': 2 * half.length }).write(half);
      await rest.promise;
      return response.end(half);
    }
    const build = { archive: `http://${request.headers.host}/tool`, cmd: './tool' };
    const binary = Object.fromEntries(['linux-x86_64', 'linux-aarch64', 'darwin-x86_64', 'darwin-aarch64'].map((platform) => [platform, build]));
    response.end(JSON.stringify({ agents: [{ id: 'tool', name: 'Tool', version: '1.2.3', distribution: { binary } }] }));
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  home.started.push({ kill: () => registry.close().closeAllConnections() });
  const { port } = /** @type {import('node:net').AddressInfo} */ (registry.address());
  home.configure({ default_agent: 'tool', registry_url: `http://127.0.0.1:${port}/registry` });
  const hub = new Running(spawn(LAUNCHER, ['serve', '--port', '0'], { cwd: home.workspace, env: { ...home.env, no_proxy: '*' } }));
  home.started.push(hub);
  const page = await open(`http${(await hub.says(/^ws(\S+)\/acp\n/))[1]}/?token=${home.token}`);
  await section(page, 'Agents');

  await button(page, 'Add OpenCode').click();
  await button(page, 'Edit opencode').waitFor();
  await button(page, 'Add OpenCode').waitFor({ state: 'detached' });
  assert.deepEqual(Object.keys(JSON.parse(file.read()).agents), ['opencode']);

  await field(page, 'Search the catalogue').fill('tool');
  await button(page, 'Install Tool').click();
  await page.getByText(/KiB of 390.6 KiB/).waitFor();
  await audit(page);
  rest.resolve(undefined);
  await page.getByRole('listitem').filter({ hasText: '1.2.3' }).getByText('Installed').waitFor();
});

browserTest('a guest has no settings screen, and each of its calls is refused', async ({ home, open, tolerate }) => {
  tolerate(/status of 403/);
  furnish(home);
  const chat = new Chat(home, '--', ...ACTOR);
  await chat.shows(/Large/);
  const { link, origin, room } = await chat.share();
  const page = await open(link);
  await page.goto(`${origin}/#/settings`);
  await composer(page).waitFor();
  for (const name of ['', '.save', '.undo', '.rule', '.credentials', '.restore', '.migrate', '.offers', '.add', '.install', '.storage', '.prune']) {
    const status = await page.evaluate(([path, body]) => {
      const headers = { 'Reins-Browser-Token': JSON.parse(localStorage['reins.browser-token']) };
      return fetch(path, { method: 'POST', headers, body }).then((response) => response.status);
    }, [`/api/settings${name}`, JSON.stringify({ session: room })]);
    assert.equal(status, 403, name);
  }
});

browserTest('a hub starts on broken settings and says what is wrong, as it does of a lost secret and a changed template', async ({ open, home }) => {
  const file = furnish(home);
  const settings = (/** @type {object} */ more) => JSON.stringify({ default_template: 'calm', templates: { calm: { agent: 'demo' } }, ...more });
  file.write(settings({ mcp_servers: [{ name: 'notes', command: 'true', env: { KEY: '${secret:lost}' } }] }));
  const first = await home.serve();
  await first.process.says(/notes is left out.*KEY/);
  await first.process.stop();

  file.write('{\n  "agents": 7\n}');
  const page = await open((await home.serve()).link);
  await page.getByText('so no session can start').waitFor();
  await page.getByText(/config\.json.*2.*agents/).waitFor();
  await audit(page);
  file.write(settings({}));
  await startSession(page);
  assert.equal(await page.locator('.banner').count(), 0);

  await command(page, 'close and stop');
  await button(page, 'Resume').waitFor();
  file.write('{');
  await page.getByText('so the earlier settings hold').waitFor();
  file.write(settings({ templates: { calm: { agent: 'demo', version: 2 } } }));
  await page.locator('.banner').waitFor({ state: 'detached' });
  await button(page, 'Resume').click();
  await page.getByText('has changed since and is now version 2').waitFor();
});

browserTest('a session that could not start is tried again under the mended settings, and the default template can be turned down', async ({ open, home }) => {
  const configure = (/** @type {string} */ script) =>
    home.configure({ agents: { own: { command: ACTOR[0], args: [script] } }, default_template: 'calm', templates: { calm: { agent: 'demo' } } });
  configure('no-such-program');
  const page = await open((await home.serve()).link);
  await page.getByLabel('Template', { exact: true }).selectOption('None');
  await page.locator('[value=own]').check();
  await button(page, 'Start session').click();
  await button(page, 'Try again').waitFor();
  await send(page, 'early');
  await page.getByText('1 prompt on hold').waitFor();

  await button(page, 'Settings').click();
  await page.getByText('no-such-program').first().waitFor();
  configure(ACTOR[1]);
  await page.getByText(ACTOR[1]).first().waitFor();
  await page.goBack();
  await button(page, 'Try again').click();
  await answered(page, 'Heard.');
  assert.equal(await page.locator('.row.user').count(), 1);
  assert.equal(await page.locator('.column > .rows').evaluate((rows) => getComputedStyle(rows).borderTopWidth), '0px');
  await button(page, 'Activity').click();
  await page.getByRole('tabpanel').getByText('Heard.').waitFor();
  await send(page, 'more', [{ say: 'Second.' }]);
  await page.getByRole('tabpanel').getByText('Second.', { exact: true }).waitFor();
  await page.getByRole('tab', { name: 'Runtime' }).click();
  await page.locator('dt:text-is("Template") + dd:text-is("none")').waitFor();
});

browserTest('a hook from the screen runs, a terminal profile is kept, and a summary folds its turn until that is turned off', async ({ home, open }) => {
  const file = furnish(home);
  const own = '"terminal":{"prompt":"> $"}';
  file.write(`{"assistant_agent":{"enabled":true,"generate_session_titles":false},"agents":{"repl":{"command":"repl",${own}}}}`);
  const page = await open((await home.serve('--', ...ACTOR)).link);
  await section(page, 'Agents');
  await button(page, 'Edit repl').click();
  await field(page, 'Command').fill('other');
  await save(page);
  assert(file.read().includes(`"other",${own}`), file.read());
  await button(page, 'Edit repl').click();
  await field(page, 'Kind of program').selectOption('aider');
  await page.getByText('Saving removes your own profile').waitFor();
  await save(page);
  await file.has(/"terminal":"aider"/);

  await section(page, 'Hooks');
  await page.getByRole('group', { name: 'When a turn ends' }).getByRole('button', { name: 'Add hook' }).click();
  const events = join(home.folder, 'events');
  writeFileSync(events, '');
  await field(page, 'Command').fill('tee');
  await field(page, 'Arguments').fill(events);
  await save(page);
  await button(page, 'Edit turn_ended: tee').waitFor();
  await audit(page);

  const id = await startSession(page);
  await send(page, 'Work', [{ entries: 6 }]);
  await until(() => readFileSync(events, 'utf8').includes('"turn_ended"'), () => 'The hook did not run.');
  await button(page, '5 steps').waitFor();
  const rows = () => page.locator('.row').evaluateAll((all) => all.map((row) => row.classList[1]).join(' '));
  assert.equal(await rows(), 'user fold agent summary');
  await button(page, '5 steps').press('Enter');
  await page.locator('.fold [aria-expanded=true]:focus').waitFor();
  assert.equal(await rows(), 'user fold tool agent tool agent tool agent summary');
  await audit(page);

  await section(page, 'Helper');
  await page.getByLabel('Fold the steps').uncheck();
  await save(page);
  await page.evaluate((session) => void (location.hash = `#/session/${session}`), id);
  await answered(page, 'Entry 2 ');
  assert.equal(await rows(), 'user tool agent tool agent tool agent summary');
});

browserTest('a rule shows its project, and keeps it through an edit', async ({ home, open }) => {
  const file = furnish(home);
  file.write('{ "permissions": { "allow": [{ "command": "make", "project": "~/shop" }], "deny": ["Bash(git push:*)"] } }');
  const page = await open((await home.serve('--demo')).link);
  await section(page, 'Permissions');
  await page.getByText('It holds only in the project “~/shop”').waitFor();
  await page.getByText('Refuses a request that runs “git push” anywhere').waitFor();

  await button(page, 'Edit the rule allow make in ~/shop').click();
  await field(page, 'Command').fill('make test');
  await audit(page);
  await button(page, 'Change rule').click();
  await button(page, 'Edit the rule allow make test in ~/shop').waitFor();
  assert.deepEqual(JSON.parse(file.read()).permissions, { allow: [{ command: 'make test', project: '~/shop' }], deny: ['Bash(git push:*)'] });
});
