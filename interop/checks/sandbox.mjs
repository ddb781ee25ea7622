// Real agents in the sandbox. Each is started under its own program's name, so that Reins gives it the state, the variables and the
// hosts that it has for a user, and reaches the model outside through the proxy.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AGENTS } from '../real-agents/agents.mjs';
import { prepareHome } from '../real-agents/home.mjs';
import { REAL_AGENT_SUITES, RUN_AGENT } from './real-agents.mjs';
import { paramsOf } from './trace.mjs';
import { REINS } from './trial.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

// Each run has a network of its own.
const MODEL_PORT = 18_080;
const KIT = dirname(RUN_AGENT);
const CHECKOUT = join(KIT, '../..');
const CACHE = /** @type {string} */ (process.env.RIG_CACHE);
const IS_ROOT = process.getuid?.() === 0;

/**
 * @param {Trial} trial
 * @param {object} sandbox
 */
export function writeSettings(trial, sandbox) {
  mkdirSync(join(trial.folder, 'reins-home'), { recursive: true });
  writeFileSync(join(trial.folder, 'reins-home/config.json'), JSON.stringify({ sandbox }));
}

/**
 * Sets a trial up, and gives the agent's command.
 * @param {Trial} trial
 * @param {string} agent
 * @param {boolean} asNobody
 */
function prepare(trial, agent, asNobody) {
  const home = join(trial.folder, 'agent-home');
  /** @type {[string, string][]} */
  const mounts = asNobody ? [[CHECKOUT, join(trial.folder, '../checkout')], [CACHE, join(trial.folder, '../cache')]] : [];
  /** @param {string} path */
  const seen = (path) => mounts.reduce((text, [from, to]) => text.replaceAll(from, to), path);
  Object.assign(trial.env, prepareHome(agent, home, MODEL_PORT, true), {
    HOME: home,
    ACP_AGENT_MODEL_PORT: `${MODEL_PORT}`,
    ACP_AGENTS_DIR: seen(join(CACHE, 'agents')),
    PATH: seen(process.env.PATH ?? ''),
  });
  for (const name of Object.keys(trial.env)) if (name.startsWith('XDG_')) delete trial.env[name];
  writeSettings(trial, { read: [seen(KIT), trial.env.ACP_AGENTS_DIR] });

  const program = join(trial.folder, 'bin', AGENTS[agent].argv[0]);
  mkdirSync(dirname(program));
  writeFileSync(program, `#!/bin/sh\nexec '${seen(RUN_AGENT)}' ${agent}\n`, { mode: 0o755 });
  execFileSync('git', ['init', '-q'], { cwd: trial.workspace });
  writeFileSync(join(trial.workspace, 'notes.txt'), 'Not committed\n');

  trial.launcher = [join(KIT, 'isolated'), process.execPath, join(KIT, 'with-model.mjs')];
  if (asNobody) {
    chmodSync(dirname(trial.folder), 0o755);
    trial.launcher.push(join(KIT, 'as-nobody'), trial.folder, ...mounts.flat(), '--');
  }
  trial.launcher.push(seen(REINS));
  return program;
}

/** @type {(agent: string, asNobody: boolean) => (trial: Trial) => Promise<string>} */
const editsAndResumes = (agent, asNobody) => async (trial) => {
  const flags = ['--approve', 'auto', '--format', 'json'];
  const first = JSON.parse(await trial.reins([...flags, 'edit', '--', prepare(trial, agent, asNobody)]));
  assert.equal(readFileSync(join(trial.workspace, 'greeting.txt'), 'utf8'), 'Hello from the fake model.\n');
  const second = JSON.parse(await trial.reins([...flags, '--continue', 'shell']));
  assert.equal(readFileSync(join(trial.workspace, 'shell.txt'), 'utf8'), 'two\n');
  assert.equal(paramsOf(trial.frames(), 'session/new').length, 0, 'the session was not resumed');
  assert.deepEqual([...first.declined, ...second.declined], []);
  assert.deepEqual(readdirSync(trial.workspace).sort(), ['.git', 'greeting.txt', 'notes.txt', 'shell.txt']);

  const audit = await trial.command(['activity', '--offline']);
  assert.match(audit, new RegExp(`host +Connect to (localhost|127.0.0.1):${MODEL_PORT}.*allowed`));
  return /:\d\d +permission /.test(audit) ? 'asks' : 'never asks';
};

/** @type {(trial: Trial) => Promise<void>} */
async function piCannotWrite(trial) {
  const own = prepare(trial, 'pi', false);
  writeSettings(trial, { read: [KIT, trial.env.ACP_AGENTS_DIR], write: [trial.env.HOME + '/.pi'], hosts: [`127.0.0.1:${MODEL_PORT}`] });
  // Under the second command it is known only once it has answered.
  for (const [mode, ...command] of [['none', own], ['reads', RUN_AGENT, 'pi']]) {
    await trial.reins(['--approve', mode, 'shell', '--', ...command]);
    assert.match(JSON.stringify(trial.frames()), /Read-only file system/);
  }
  await trial.reins(['--approve', 'none', '--no-sandbox', 'shell', '--', own], { exit: 2 });
  assert(!existsSync(join(trial.workspace, 'shell.txt')));
}

/** @type {Suite[]} */
export const SANDBOX_SUITES = REAL_AGENT_SUITES.filter(({ protocol }) => protocol === 1).map((suite) => ({
  ...suite,
  checks: {
    'auto, resumed': editsAndResumes(suite.agent, false),
    'as another user': IS_ROOT ? editsAndResumes(suite.agent, true) : null,
    'read-only': suite.agent === 'pi' ? piCannotWrite : null,
  },
}));
