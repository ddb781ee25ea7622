// What Reins must do with each real agent.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AGENTS } from '../real-agents/agents.mjs';
import { paramsOf } from './trace.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

export const RUN_AGENT = join(import.meta.dirname, '../real-agents/run-agent');

/** `declinedExit` is Reins's exit code for a turn whose tool was declined, or null for an agent that never asks. */
const EXPECTED = [
  { agent: 'claude', protocols: [1, 2], declinedExit: 0 },
  { agent: 'codex', protocols: [1, 2], declinedExit: 5 },
  { agent: 'gemini', protocols: [1], declinedExit: 0 },
  { agent: 'opencode', protocols: [1], declinedExit: 0 },
  { agent: 'qwen', protocols: [1], declinedExit: 0 },
  { agent: 'pi', protocols: [1], declinedExit: null },
];

/**
 * @param {string} agent
 * @param {number | null} declinedExit
 * @returns {Suite['checks']}
 */
function checks(agent, declinedExit) {
  /** @type {(approve: string, word: string) => string[]} */
  const args = (approve, word) => ['--approve', approve, '--format', 'json', word, '--', RUN_AGENT, agent];

  /** @type {(word: string, file: string, content: string) => (trial: Trial) => Promise<void>} */
  const creates = (word, file, content) => async (trial) => {
    const { text, declined } = JSON.parse(await trial.reins(args('all', word)));
    assert.equal(readFileSync(join(trial.workspace, file), 'utf8'), content);
    assert.match(text, /Done\./);
    assert.deepEqual(declined, []);
  };

  /** @type {(word: string) => Suite['checks'][string]} */
  const declines = (word) => (declinedExit === null ? null : async (trial) => {
    const { declined } = JSON.parse(await trial.reins(args('none', word), { exit: declinedExit }));
    assert.deepEqual(readdirSync(trial.workspace), []);
    assert(declined.length > 0, 'the output names nothing as declined');
  });

  return {
    edit: creates('edit', 'greeting.txt', 'Hello from the fake model.\n'),
    shell: creates('shell', 'shell.txt', 'two\n'),
    'edit declined': declines('edit'),
    'shell declined': declines('shell'),
    async 'Ctrl+C'(trial) {
      await trial.reins(args('all', 'sleep'), { exit: 130, interruptAt: 'sleep 60' });
      assert(paramsOf(trial.frames(), 'session/cancel').length > 0, 'the turn was not cancelled');
    },
  };
}

/** @type {(agent: string) => string} */
export const versionOf = (agent) => AGENTS[agent].packages[0].replace(/.*@/, '');

/** @type {Suite[]} */
export const REAL_AGENT_SUITES = EXPECTED.flatMap(({ agent, protocols, declinedExit }) => protocols.map((protocol) => ({
  agent,
  version: versionOf(agent),
  protocol,
  ours: ['client'],
  checks: checks(agent, declinedExit),
})));
