// From a name to a real agent: a registry on loopback, and the real npx.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { AGENTS } from '../real-agents/agents.mjs';
import { REINS } from './trial.mjs';

/** @import { AddressInfo } from 'node:net' */
/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

const { packages: [PACKAGE], argv: [, ...ARGS], env: ENV, files: FILES = {} } = AGENTS.opencode;
const VERSION = PACKAGE.replace(/.*@/, '');
const ENTRY = {
  id: 'opencode',
  name: 'OpenCode',
  version: VERSION,
  description: 'The real one',
  distribution: { npx: { package: PACKAGE, args: ARGS, env: ENV } },
};

/**
 * @param {string} file
 * @param {string} text
 */
function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** The model's server cannot be closed, so it runs on a thread that does not keep this process alive. */
async function startModel() {
  const worker = new Worker(`
    const { parentPort, workerData } = require('node:worker_threads');
    import(workerData).then((model) => model.startFakeModel()).then((port) => parentPort.postMessage(port));
  `, { eval: true, workerData: import.meta.resolve('../real-agents/fake-model.mjs') });
  const [port] = await once(worker, 'message');
  worker.unref();
  return port;
}

/**
 * npx runs offline in the folder where the pinned package is installed. The agent shares the registry's network, so the
 * registry is also its proxy, and refuses every tunnel.
 * @param {Trial} trial
 * @param {string} site
 */
async function prepare(trial, site) {
  const home = join(trial.folder, 'agent-home');
  const port = await startModel();
  for (const [name, content] of Object.entries(FILES)) {
    write(join(home, name), JSON.stringify(content).replaceAll('{port}', `${port}`));
  }
  const agents = { opencode: { type: 'registry', cwd: process.env.ACP_AGENTS_DIR } };
  const reinsHome = join(trial.folder, 'reins-home');
  write(join(reinsHome, 'config.json'), JSON.stringify({ registry_url: `${site}/registry.json`, agents }));
  trial.env = {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: home,
    REINS_HOME: reinsHome,
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    http_proxy: site,
    https_proxy: site,
    no_proxy: '127.0.0.1,localhost',
  };
}

/** @param {Trial} trial */
async function startsFromTheRegistry(trial) {
  const server = createServer((request, response) => {
    response.writeHead(request.url === '/registry.json' ? 200 : 404).end(JSON.stringify({ agents: [ENTRY] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const args = ['--agent', 'opencode', '--format', 'json', 'hi'];
  try {
    await prepare(trial, `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`);
    /** @type {(...words: string[]) => Promise<any>} */
    const online = async (...words) => {
      const { stdout } = await promisify(execFile)(REINS, words, { env: trial.env, timeout: 120_000 });
      return JSON.parse(stdout);
    };
    assert.equal((await online('run', '--cwd', trial.workspace, ...args)).text, 'OK.');
    /** @type {{ id: string, source: string, version: string }[]} */
    const listed = await online('agents', '--json', '--offline');
    const { source, version } = listed.find(({ id }) => id === 'opencode') ?? {};
    assert.deepEqual({ source, version }, { source: 'registry', version: VERSION });
  } finally {
    server.close();
    server.closeAllConnections();
  }
  // The registry is gone: this start is from the cache.
  assert.equal(JSON.parse(await trial.reins(args)).text, 'OK.');
  assert(JSON.stringify(trial.frames()).includes(`"version":"${VERSION}"`), 'another version answered');
}

/** @type {Suite[]} */
export const REGISTRY_SUITES = [{
  agent: 'opencode',
  version: VERSION,
  protocol: 1,
  ours: ['client'],
  checks: { 'registry and npx': startsFromTheRegistry },
}];
