// What must hold of `reins batch` with three real agents, in a repository with work of the user's own.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RUN_AGENT } from './real-agents.mjs';
import { STATE, WORK_IN_PROGRESS } from './undo.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */
/** @typedef {{ id: string, agent: string, skipped: boolean, patch: { path: string, sha256: string } }} Result */

// Those that start fastest.
const AGENTS = ['claude', 'codex', 'pi'];
// Each task works in a folder of its own, so that all the patches apply together.
const TASKS = Array.from({ length: 12 }, (_, index) => ({
  id: `t${index}`,
  prompt: 'edit',
  agent: AGENTS[index % AGENTS.length],
  cwd: `workspace/t${index}`,
  check: 'grep Hello greeting.txt > by-product.txt',
}));

/** @param {Trial} trial */
async function twelveTasks(trial) {
  /** @type {(program: string, ...args: string[]) => string} */
  const run = (program, ...args) => execFileSync(program, args, { cwd: trial.workspace, encoding: 'utf8', stdio: 'pipe' });
  const state = () => run('sh', '-ec', `cksum .git/index; git worktree list; ${STATE}`);
  for (const { cwd } of TASKS) {
    mkdirSync(join(trial.folder, cwd));
    writeFileSync(join(trial.folder, cwd, 'README'), '');
  }
  run('sh', '-ec', WORK_IN_PROGRESS);
  const before = state();
  const [tasks, settings] = ['tasks.jsonl', 'config.json'].map((name) => join(trial.folder, name));
  const agents = Object.fromEntries(AGENTS.map((agent) => [agent, { command: RUN_AGENT, args: [agent] }]));
  writeFileSync(settings, JSON.stringify({ agents }));
  writeFileSync(tasks, TASKS.map((task) => JSON.stringify(task)).join('\n'));
  // Agents that run side by side each need a home.
  delete trial.env.ACP_AGENT_HOME;
  /** @type {() => Promise<Result[]>} */
  const batch = async () => (await trial.command(['batch', '--offline', tasks, '--jobs', '3', '--approve', 'all', '--config', settings]))
    .trimEnd().split('\n').map((line) => JSON.parse(line));

  const results = await batch();
  /** @type {(all: { id: string, agent: string }[]) => string[]} */
  const pairs = (all) => all.map(({ id, agent }) => `${id} ${agent}`).sort();
  assert.deepEqual(pairs(results), pairs(TASKS));
  assert.equal(state(), before);
  for (const { id, patch } of results) {
    assert.equal(createHash('sha256').update(readFileSync(patch.path)).digest('hex'), patch.sha256);
    assert.equal(run('git', 'apply', '--numstat', '--apply', patch.path), `1\t0\t${id}/greeting.txt\n`);
    assert.equal(readFileSync(join(trial.workspace, id, 'greeting.txt'), 'utf8'), 'Hello from the fake model.\n');
  }
  assert.deepEqual(pairs((await batch()).filter(({ skipped }) => skipped)), pairs(TASKS));
}

/** @type {Suite[]} */
export const BATCH_SUITES = [
  { agent: 'batch', version: AGENTS.join(', '), protocol: 1, ours: [], checks: { '12 tasks, 3 at a time': twelveTasks } },
];
