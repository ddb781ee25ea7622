// From a name to a real agent: the real npm, with the agent registry and npm's own on loopback.

import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, createReadStream, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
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
 * Packs the installed agent again, as it is published: a stub, which its install script replaces by the program from a
 * second package. Gives the file for each path of npm's registry.
 * @param {string} folder
 * @param {string} site
 */
function publish(folder, site) {
  const modules = join(process.env.ACP_AGENTS_DIR ?? '', 'node_modules');
  const build = readdirSync(modules).filter((name) => /^opencode-(linux|darwin)-/.test(name)).sort().at(-1) ?? '';
  cpSync(join(modules, 'opencode-ai'), join(folder, 'opencode-ai'), { recursive: true, filter: (file) => !file.endsWith('.exe') });
  write(join(folder, 'opencode-ai/bin/opencode.exe'), 'The install script has not run.');
  /** @type {Map<string | undefined, string>} */
  const files = new Map();
  for (const [name, parent] of [['opencode-ai', folder], [build, modules]]) {
    const manifest = JSON.parse(readFileSync(join(parent, name, 'package.json'), 'utf8'));
    const versions = { [manifest.version]: { ...manifest, dist: { tarball: `${site}/${name}.tar` } } };
    write(join(folder, `${name}.json`), JSON.stringify({ name, versions }));
    execFileSync('tar', ['-cf', join(folder, `${name}.tar`), '-C', parent, name]);
    files.set(`/${name}`, join(folder, `${name}.json`)).set(`/${name}.tar`, join(folder, `${name}.tar`));
  }
  return files;
}

/**
 * Reins's home lies in a project that npm must not see, and only the user's .npmrc names npm's registry. The agent shares the
 * registry's network, so the registry is also its proxy, and refuses every tunnel.
 * @param {Trial} trial
 * @param {string} site
 */
async function prepare(trial, site) {
  const home = join(trial.folder, 'agent-home');
  const port = await startModel();
  for (const [name, content] of Object.entries(FILES)) {
    write(join(home, name), JSON.stringify(content).replaceAll('{port}', `${port}`));
  }
  write(join(home, '.npmrc'), `registry=${site}/\n`);
  write(join(trial.folder, '.npmrc'), `registry=${site}/of-the-project/\n`);
  const devEngines = { packageManager: { name: 'pnpm', version: '^11.0.0' } };
  write(join(trial.folder, 'package.json'), JSON.stringify({ name: 'project', workspaces: ['**'], devEngines }));
  const reinsHome = join(trial.folder, 'reins-home');
  write(join(reinsHome, 'config.json'), JSON.stringify({ registry_url: `${site}/registry.json` }));
  trial.env = {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: home,
    REINS_HOME: reinsHome,
    http_proxy: site,
    https_proxy: site,
    no_proxy: '127.0.0.1,localhost',
  };
}

/** @param {Trial} trial */
async function startsFromTheRegistry(trial) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  const args = ['--agent', 'opencode', '--format', 'json', 'hi'];
  try {
    const packages = publish(join(trial.folder, 'published'), site);
    server.on('request', (request, response) => {
      const file = packages.get(request.url);
      if (file) createReadStream(file).pipe(response);
      else response.writeHead(request.url === '/registry.json' ? 200 : 404).end(JSON.stringify({ agents: [ENTRY] }));
    });
    await prepare(trial, site);
    /** @type {(...words: string[]) => Promise<any>} */
    const online = async (...words) => {
      const { stdout } = await promisify(execFile)(REINS, words, { cwd: trial.folder, env: trial.env, timeout: 120_000 });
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
  // Both registries are gone: this start is from the cache.
  assert.equal(JSON.parse(await trial.reins(args)).text, 'OK.');
  assert(JSON.stringify(trial.frames()).includes(`"version":"${VERSION}"`), 'another version answered');
}

/** @type {Suite[]} */
export const REGISTRY_SUITES = [{
  agent: 'opencode',
  version: VERSION,
  protocol: 1,
  ours: ['client'],
  checks: { 'registry and npm': startsFromTheRegistry },
}];
