// What must hold of a rewind with a real agent: by a fork at its cursor, or by a briefing.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RUN_AGENT, versionOf } from './real-agents.mjs';
import { runner, WORK_IN_PROGRESS } from './undo.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

const AGENTS = [
  { agent: 'claude-next', protocols: [1, 2], forks: true },
  { agent: 'codex-next', protocols: [1, 2], forks: true },
  { agent: 'gemini', protocols: [1], forks: false },
];

/**
 * @param {string} agent
 * @param {boolean} forks
 * @returns {(trial: Trial) => Promise<string>}
 */
const rewound = (agent, forks) => async (trial) => {
  const log = join(trial.folder, 'model.jsonl');
  trial.env.FAKE_MODEL_LOG = log;
  runner(trial)('sh', ['-ec', WORK_IN_PROGRESS]);
  const flags = ['--approve', 'all', '--format', 'json'];
  const { session } = JSON.parse(await trial.reins([...flags, 'edit MARK-ONE', '--', RUN_AGENT, agent]));
  await trial.reins([...flags, '--continue', 'shell MARK-TWO']);
  assert(existsSync(join(trial.workspace, 'shell.txt')), 'turn 2 made no file');

  const result = JSON.parse(await trial.command(['rewind', '--offline', '--session', session, '--to', '2', '--json']));
  assert.deepEqual([result.prompt, result.briefed, result.files.paths], ['shell MARK-TWO', !forks, ['shell.txt']]);
  assert.deepEqual(['greeting.txt', 'shell.txt'].map((file) => existsSync(join(trial.workspace, file))), [true, false]);

  rmSync(log);
  assert.equal(JSON.parse(await trial.reins([...flags, '--continue', 'MARK-THREE'])).session, result.session);
  const requests = readFileSync(log, 'utf8').split('\n');
  assert(requests.some((request) => request.includes('MARK-ONE') && request.includes('MARK-THREE')), 'the model was not sent turn 1');
  assert(!requests.some((request) => request.includes('MARK-TWO')), 'the model was sent turn 2');
  assert.match(trial.sessions('export', session), /MARK-ONE[^]*MARK-TWO/);
  return forks ? 'cursor' : 'briefing';
};

/** @type {Suite[]} */
export const REWIND_SUITES = AGENTS.flatMap(({ agent, protocols, forks }) => protocols.map((protocol) => ({
  agent,
  version: versionOf(agent),
  protocol,
  ours: ['client'],
  checks: { rewind: rewound(agent, forks) },
})));
