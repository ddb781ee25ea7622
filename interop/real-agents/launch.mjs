// The second half of run-agent: starts the fake model, prepares a HOME and runs the agent.
// The model server lives in this process, so it cannot outlive it, unless ACP_AGENT_MODEL_PORT names one that runs already.

import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AGENTS } from './agents.mjs';
import { startFakeModel } from './fake-model.mjs';
import { prepareHome } from './home.mjs';

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`run-agent: ${message}`);
  process.exit(2);
}

const [id, ...extraArgs] = process.argv.slice(2);
const { ACP_AGENTS_DIR, ACP_AGENT_HOME, ACP_AGENT_MODEL_PORT, ACP_AGENT_NO_AUTH } = process.env;
if (!Object.hasOwn(AGENTS, id)) fail(`usage: run-agent <${Object.keys(AGENTS).join('|')}> [agent arguments]`);
if (parseInt(process.versions.node, 10) < 22) fail('needs Node 22 or later; put it on PATH or set ACP_AGENT_NODE');
if (!ACP_AGENTS_DIR) fail('set ACP_AGENTS_DIR to the directory that install filled');

const agent = AGENTS[id];
const bin = resolve(ACP_AGENTS_DIR, agent.dir ?? '.', 'node_modules', '.bin');
const command = join(bin, agent.argv[0]);
if (!existsSync(command)) fail(`${command} is missing; run: install ${id}`);

const home = ACP_AGENT_HOME ? resolve(ACP_AGENT_HOME) : mkdtempSync(join(tmpdir(), `acp-${id}-`));
if (!ACP_AGENT_HOME) process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
mkdirSync(join(home, 'tmp'), { recursive: true });

const port = Number(ACP_AGENT_MODEL_PORT ?? (await startFakeModel()));
// In Reins's sandbox the proxy is the one way out.
const ofSandbox = Object.entries(process.env).filter(([name]) => process.env.REINS_SANDBOX && /_proxy$|^GIT_CONFIG_GLOBAL$/i.test(name));

const env = {
  HOME: home,
  TMPDIR: join(home, 'tmp'),
  PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
  SHELL: '/bin/bash',
  LANG: 'C.UTF-8',
  npm_config_offline: 'true', // some agents run npm by themselves
  ...Object.fromEntries(ofSandbox),
  ...prepareHome(id, home, port, ACP_AGENT_NO_AUTH !== '1'),
};

// The agent inherits stdio, so nothing stands between it and the client.
const child = spawn(command, [...agent.argv.slice(1), ...extraArgs], { env, stdio: 'inherit' });
for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(name, (signal) => child.kill(signal));
child.on('error', (error) => fail(error.message));
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
