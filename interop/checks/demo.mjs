// Drives the demo agent through each kind of turn, for the frames that no real agent draws out of Reins.

import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { paramsOf } from './trace.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

const ATTACHMENTS = {
  'notes ü.txt': Buffer.from('Some text ✓\n'),
  'dot.png': Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  ),
  'data.bin': Buffer.from([0x00, 0xff, 0xfe, 0x80]),
};

/**
 * @param {string} word
 * @param {RegExp} mark matches a frame that shows that the turn got to its point
 * @param {{ exit?: number, flags?: string[] }} [how]
 * @returns {(trial: Trial) => Promise<void>}
 */
const plays = (word, mark, { exit, flags = [] } = {}) => async (trial) => {
  await trial.reins(['--demo', '--approve', 'all', ...flags, word], { exit });
  assert(trial.frames().some(({ message }) => mark.test(JSON.stringify(message))), `no frame matches ${mark}`);
  assert.deepEqual(readdirSync(trial.workspace), []);
};

/** @param {Trial} trial */
async function attachmentsAndOptions(trial) {
  const attach = Object.entries(ATTACHMENTS).flatMap(([name, bytes]) => {
    writeFileSync(join(trial.workspace, name), bytes);
    return ['--attach', join(trial.workspace, name)];
  });
  const options = ['--mode', 'plan', '--set', 'effort=high', '--set', 'thinking=false'];
  await trial.reins(['--demo', ...attach, ...options, 'hello']);

  const frames = trial.frames();
  /** @type {{ data?: string, resource?: { text?: string, blob?: string } }[]} */
  const blocks = paramsOf(frames, 'session/prompt').flatMap(({ prompt }) => prompt);
  const [text, image, binary] = Object.values(ATTACHMENTS);
  assert(blocks.some(({ resource }) => resource?.text === text.toString()), 'the text file was not embedded');
  assert(blocks.some(({ data }) => data === image.toString('base64')), 'the image was not sent');
  assert(blocks.some(({ resource }) => resource?.blob === binary.toString('base64')), 'the binary was not embedded');

  const set = paramsOf(frames, 'session/set_config_option').map(({ configId, value }) => [configId, value]);
  assert.deepEqual(Object.fromEntries(set), { mode: 'plan', effort: 'high', thinking: false });
}

/** @type {Suite[]} */
export const DEMO_SUITES = [1, 2].map((protocol) => ({
  agent: 'demo',
  version: 'built in',
  protocol,
  ours: ['client', 'agent'],
  checks: {
    hello: plays('hello', /mermaid/),
    permission: plays('permission', /"outcome":"selected"/),
    form: plays('form', /"result":\{"action":/),
    plan: plays('plan', /"sessionUpdate":"plan/),
    // On v2 the terminal is the agent's own.
    tools: plays('tools', protocol === 1 ? /"method":"terminal\/release"/ : /"terminal_output_chunk"/),
    subagent: plays('subagent', /"subagent_update"/),
    fail: plays('fail', /"code":-32603/, { exit: 1 }),
    slow: plays('slow', /"method":"session\/cancel"/, { exit: 4, flags: ['--timeout', '10'] }),
    'attachments, options': attachmentsAndOptions,
  },
}));
