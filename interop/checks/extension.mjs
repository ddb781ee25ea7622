// Real agents call a method of a Java application through MCP.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REAL_AGENT_SUITES, RUN_AGENT } from './real-agents.mjs';
import { paramsOf } from './trace.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

const BUILDS = join(import.meta.dirname, '../../target/launcher');
const APP = join(import.meta.dirname, 'ExtensionApp.java');
const ISOLATED = join(RUN_AGENT, '../isolated');

/**
 * @param {string} agent
 * @param {number} protocol
 * @param {string[]} further arguments for the application
 * @returns {(trial: Trial) => Promise<string>}
 */
const callsTheExtension = (agent, protocol, ...further) => async (trial) => {
  const [build, jdk] = readFileSync(join(BUILDS, 'current'), 'utf8').split('\n');
  const java = [join(jdk, 'bin/java'), '-XX:TieredStopAtLevel=1', '-cp', join(BUILDS, build, '*')];
  const modelLog = join(trial.folder, 'agent-home/model.jsonl');
  trial.env.FAKE_MODEL_LOG = modelLog;
  const output = await trial.program(ISOLATED, [...java, APP, trial.folder, `${protocol}`, RUN_AGENT, agent, ...further]);
  const { calls, greeting, commandLines } = JSON.parse(output);
  assert.deepEqual(calls, [{ name: 'Ada' }]);
  assert(readFileSync(modelLog, 'utf8').includes(greeting), 'the result did not reach the model');
  assert(commandLines.join().includes(agent), "the agent's processes were not seen");
  assert(!/Bearer \w{64}/.test(commandLines.join()), 'the token is in a command line');
  return paramsOf(trial.frames(), 'session/new')[0].mcpServers[0].type === 'http' ? 'HTTP' : 'relay';
};

/**
 * Pi connects to none of a session's MCP servers.
 * @type {Suite[]}
 */
export const EXTENSION_SUITES = REAL_AGENT_SUITES
  .filter(({ agent, protocol }) => agent !== 'pi' && (protocol === 1 || agent === 'codex'))
  .map((suite) => ({
    ...suite,
    checks: {
      'calls an extension': callsTheExtension(suite.agent, suite.protocol),
      'from a sandbox': callsTheExtension(suite.agent, suite.protocol, 'sandbox'),
    },
  }));
