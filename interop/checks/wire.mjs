// What `reins check` finds of each real agent, and `reins tee` and `reins trace` on real traffic.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProcessTree } from './process-tree.mjs';
import { REAL_AGENT_SUITES, RUN_AGENT } from './real-agents.mjs';
import { violations } from './schema.mjs';
import { readFrames } from './trace.mjs';
import { REINS } from './trial.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */
/** @typedef {{ id: string, level: string, status: string, detail: string | null }} Rule */

/** @type {Record<string, string[]>} the rules that each agent is known to break */
const BROKEN = {
  'claude v2': ['load.marker'],
  'opencode v1': ['list.cursor'],
  'qwen v1': ['extension.names'],
  'pi v1': ['list.cursor'],
};

/**
 * @param {Trial} trial
 * @param {string} agent
 * @param {number} protocol
 */
async function check(trial, agent, protocol) {
  const flags = ['--offline', '--json', '--timeout', '3m', '--protocol', `${protocol}`];
  const trace = join(trial.folder, 'check.jsonl');
  const child = spawn(REINS, ['check', ...flags, '--trace', trace, '--', RUN_AGENT, agent], {
    env: trial.env,
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  });
  assert(child.pid, `cannot start ${REINS}`);
  const tree = new ProcessTree(child.pid);
  const output = text(child.stdout);
  try {
    while (child.exitCode === null && child.signalCode === null) {
      tree.scan();
      await sleep(200);
    }
    assert.deepEqual(tree.scan().map(({ argv }) => argv.join(' ')), [], 'processes outlived the check');
  } finally {
    tree.kill();
  }
  /** @type {{ protocol: number, rules: Rule[] }} */
  const report = JSON.parse(await output);
  const broken = report.rules.filter(({ status }) => status === 'broken');
  const held = report.rules.filter(({ status }) => status === 'holds').map(({ id }) => id);
  assert.equal(report.protocol, protocol);
  assert.deepEqual(broken.map(({ id }) => id), BROKEN[`${agent} v${protocol}`] ?? [], JSON.stringify(broken));
  assert.equal(child.exitCode, broken.some(({ level }) => level === 'MUST') ? 1 : 0);
  assert(['prompt.ends', 'cancel.reason', 'load.replay'].every((id) => held.includes(id)), `only ${held} hold`);

  // The last connection offers a version that has no schema. Its frames and the extension are left out.
  const frames = readFrames(trace);
  const last = frames.findLastIndex(({ message }) => message.method === 'initialize');
  const standard = frames.slice(0, last).filter(({ message }) => !message.method?.startsWith('_'));
  writeFileSync(join(trial.folder, 'trace.jsonl'), standard.map((frame) => JSON.stringify(frame)).join('\n'));
  return [`${held.length} hold`, ...broken.map(({ id, level }) => `breaks ${level} ${id}`)].join('; ');
}

/**
 * A turn through `reins tee` is recorded as its client saw it, and its redacted copy still passes the schema.
 * @param {Trial} trial
 * @param {string} agent
 */
async function tee(trial, agent) {
  const trace = join(trial.folder, 'tee.jsonl');
  await trial.reins(['--approve', 'all', 'edit', '--', REINS, 'tee', '--offline', '--trace', trace, '--', RUN_AGENT, agent]);
  assert.equal(readFileSync(join(trial.workspace, 'greeting.txt'), 'utf8'), 'Hello from the fake model.\n');
  for (const side of ['client', 'agent']) {
    const [seen, recorded] = [trial.frames(), readFrames(trace)].map((frames) => (
      frames.filter(({ from }) => from === side).map(({ message }) => message)));
    assert.deepEqual(recorded, seen);
  }

  const redacted = execFileSync(REINS, ['trace', '--offline', trace, '--redact'], { env: trial.env, encoding: 'utf8' });
  for (const word of ['greeting', 'fake model', trial.folder]) assert(!redacted.includes(word), `"${word}" is left`);
  const copy = join(trial.folder, 'redacted.jsonl');
  writeFileSync(copy, redacted);
  for (const side of /** @type {const} */ (['client', 'agent'])) {
    assert.equal(violations(readFrames(copy), side).length, violations(readFrames(trace), side).length);
  }
}

/** @type {Suite[]} */
export const WIRE_SUITES = REAL_AGENT_SUITES.map(({ agent, version, protocol }) => ({
  agent,
  version,
  protocol,
  ours: ['client'],
  checks: {
    'reins check': (trial) => check(trial, agent, protocol),
    'tee, redact': agent === 'claude' ? (trial) => tee(trial, agent) : null,
  },
}));
