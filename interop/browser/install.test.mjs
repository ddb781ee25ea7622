// An agent that has to be downloaded, from a registry on loopback.

import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { audit, browserTest } from './harness.mjs';
import { LAUNCHER, Running } from './home.mjs';
import { ACTOR, answered, button, send } from './workspace.mjs';

const PLATFORMS = ['linux-x86_64', 'linux-aarch64', 'darwin-x86_64', 'darwin-aarch64'];

/**
 * Starts a hub with this registry and these programs, and in its page a session with the agent of this name.
 * @param {import('node:http').Server} registry
 * @param {string} bin
 * @param {RegExp} name
 * @param {Pick<Parameters<Parameters<typeof browserTest>[1]>[0], 'home' | 'open'>} context
 */
async function startFrom(registry, bin, name, { home, open }) {
  await once(registry, 'listening');
  home.configure({ registry_url: `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (registry.address()).port}/registry.json` });
  const env = { ...home.env, PATH: bin + delimiter + home.env.PATH };
  const hub = new Running(spawn(LAUNCHER, ['serve', '--port', '0'], { cwd: home.workspace, env }));
  home.started.push(hub, { kill: () => registry.close().closeAllConnections() });

  const page = await open(`http${(await hub.says(/^ws(\S+)\/acp\n/))[1]}/?token=${home.token}`);
  await button(page, 'More agents').click();
  await page.getByRole('radio', { name }).check();
  await button(page, 'Start session').click();
  return page;
}

browserTest('a download shows its progress, and a prompt waits for it', async ({ home, open }) => {
  const bin = join(home.folder, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'agent'), `#!/bin/sh\nexec '${ACTOR.join("' '")}'\n`, { mode: 0o755 });
  writeFileSync(join(bin, 'ballast'), randomBytes(800_000));
  const archive = execFileSync('tar', ['-czf', '-', '-C', bin, '.']);
  // Reins would ask the real one for the latest versions.
  writeFileSync(join(bin, 'npm'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });

  let finish = () => {};
  const registry = createServer((request, response) => {
    if (request.url === '/agent.tar.gz') {
      response.writeHead(200, { 'Content-Length': archive.length }).write(archive.subarray(0, 400_000));
      finish = () => void response.end(archive.subarray(400_000));
      return;
    }
    const build = { archive: `http://${request.headers.host}/agent.tar.gz`, cmd: './agent' };
    const distribution = { binary: Object.fromEntries(PLATFORMS.map((platform) => [platform, build])) };
    response.end(JSON.stringify({ version: '1.0.0', agents: [{ id: 'native', name: 'Native', version: '1.2.3', description: '', distribution }] }));
  }).listen(0, '127.0.0.1');
  const page = await startFrom(registry, bin, /^Native/, { home, open });
  await page.getByText('Downloading native 1.2.3').waitFor();
  await page.getByText(/of 0\.8 MB/).waitFor();
  await send(page, 'early');
  await audit(page);
  finish();
  await answered(page, 'Heard.');
});

browserTest('an install by npm shows how far it has come', async ({ home, open }) => {
  const bin = join(home.folder, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'packed'), `#!/bin/sh\nexec '${ACTOR.join("' '")}'\n`, { mode: 0o755 });
  writeFileSync(join(bin, 'npm'), `#!/bin/sh -e
    test "$1" = install
    mkdir -p node_modules/packed node_modules/.bin
    head -c 2000000 /dev/zero >node_modules/packed/ballast
    until test -e '${bin}/finish'; do sleep 0.1; done
    echo '{"bin": "main"}' >node_modules/packed/package.json
    cp '${bin}/packed' node_modules/.bin
  `, { mode: 0o755 });
  const agents = [{ id: 'packed', name: 'Packed', version: '1.2.3', distribution: { npx: { package: 'packed' } } }];
  const registry = createServer((_, response) => response.end(JSON.stringify({ agents }))).listen(0, '127.0.0.1');
  const page = await startFrom(registry, bin, /^Packed/, { home, open });
  await page.getByText('Downloading packed 1.2.3').waitFor();
  await page.getByText('2.0 MB').waitFor();
  await send(page, 'early');
  writeFileSync(join(bin, 'finish'), '');
  await answered(page, 'Heard.');
});
