// What must hold of saved sessions and of sign-in with each real agent.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REAL_AGENT_SUITES, RUN_AGENT } from './real-agents.mjs';
import { optionsAtPrompt, paramsOf } from './trace.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

const FLAGS = { model: '--model', mode: '--mode', thought_level: '--effort' };
const PREFERRED = ['plan', 'sonnet', 'high'];
const EDITED = ['Writing the file.', 'Done.'];

/**
 * The messages in the export of the latest session, without reasoning.
 * @param {Trial} trial
 */
function exported(trial) {
  const [{ id }] = JSON.parse(trial.sessions('--json'));
  return trial.sessions('export', id, '--format', 'jsonl').trim().split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type, role }) => type === 'message' && role !== 'thought')
    .map(({ content }) => /** @type {string} */ (content[0].text).trim());
}

/**
 * @param {string} agent
 * @returns {Suite['checks']}
 */
function checks(agent) {
  const command = ['--', RUN_AGENT, agent];
  /** @type {(trial: Trial, ...args: string[]) => Promise<string>} */
  const answer = async (trial, ...args) => (await trial.reins(['--approve', 'all', ...args])).trim();
  /** @type {(trial: Trial) => string} */
  const prompted = (trial) => paramsOf(trial.frames(), 'session/prompt')[0].sessionId;

  return {
    async resume(trial) {
      const first = await answer(trial, 'hello', ...command);
      const session = prompted(trial);
      assert.equal(await answer(trial, '--continue', 'edit'), EDITED.join('\n\n'));
      assert.equal(prompted(trial), session);
      assert(existsSync(join(trial.workspace, 'greeting.txt')), 'the workspace was not inferred');
      assert.deepEqual(exported(trial), ['hello', first, 'edit', ...EDITED]);
    },
    async fork(trial) {
      const first = await answer(trial, 'hello', ...command);
      const session = prompted(trial);
      await answer(trial, '--continue', '--fork', 'again');
      assert.notEqual(prompted(trial), session);
      assert.deepEqual(exported(trial).slice(0, 3), ['hello', first, 'again']);
      return paramsOf(trial.frames(), 'session/fork').length > 0 ? 'native' : 'context';
    },
    async 'kill -9'(trial) {
      const streamed = await trial.killed(['slow', ...command], 30);
      assert(exported(trial).at(-1)?.startsWith(streamed.trim()), 'the export lacks what had streamed');
      await answer(trial, '--continue', 'edit');
      assert.deepEqual(exported(trial).slice(2), ['edit', ...EDITED]);
    },
    async options(trial) {
      await answer(trial, 'again', ...command);
      const usual = optionsAtPrompt(trial.frames());
      // The other model of these two has no effort to choose.
      if (['opencode', 'pi'].includes(agent)) delete usual.model;
      const chosen = Object.entries(FLAGS).flatMap(([category, flag]) => {
        const others = usual[category]?.offered.filter((value) => value !== usual[category].value) ?? [];
        return others.length === 0 ? [] : [{ category, flag, value: others.find((value) => PREFERRED.includes(value)) ?? others[0] }];
      });
      assert(chosen.length > 0, 'the agent offers nothing to choose');
      await trial.killed(['--continue', ...chosen.flatMap(({ flag, value }) => [flag, value]), 'slow'], 30);
      await answer(trial, '--continue', 'again');
      const now = optionsAtPrompt(trial.frames());
      assert.deepEqual(chosen.map(({ category }) => now[category]?.value), chosen.map(({ value }) => value));
      return chosen.map(({ flag }) => flag.slice(2)).join(', ');
    },
    // Without credentials OpenCode gives an ordinary error, which cannot be told from any other.
    'signed out': agent === 'opencode' ? null : async (trial) => {
      trial.env.ACP_AGENT_NO_AUTH = '1';
      const { error } = JSON.parse(await trial.reins(['--format', 'json', 'hello', ...command], { exit: 3 }));
      assert.match(error, /reins login -- /);
    },
  };
}

/** @type {Suite[]} */
export const HISTORY_SUITES = REAL_AGENT_SUITES.map((suite) => ({ ...suite, checks: checks(suite.agent) }));
