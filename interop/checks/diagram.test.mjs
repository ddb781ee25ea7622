// The parts of the sequence diagram's script that need no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isProblem, latency, parseFilter, piece, unpack } from '../../diagnostics/src/main/resources/dev/reins/diagnostics/diagram/frames.mjs';
import { framesOf, layOut } from '../../diagnostics/src/main/resources/dev/reins/diagnostics/diagram/rows.mjs';

/** @import { Packed } from '../../diagnostics/src/main/resources/dev/reins/diagnostics/diagram/frames.mjs' */

/** @type {(time: number, from: string, kind: string, method: string, request?: number) => Packed} */
const call = (time, from, kind, method, request = 0) => [time, from, kind, method, '', '1', 's', request, false, '', [], '{}', 2];

/** @type {(words: string) => Packed} */
const chunk = (words) => {
  const text = JSON.stringify({ params: { update: { content: { text: words } } } });
  return [20, 'agent', 'notification', 'session/update', 'agent_message_chunk', '', 's', 0, false, '', [], text, text.length];
};

const frames = unpack([
  call(10, 'client', 'request', 'session/prompt'),
  ...['a.c ', 'abc ', 'two words'].map(chunk),
  call(30, 'agent', 'request', 'fs/read_text_file'),
  chunk('alone'),
  call(52, 'agent', 'response', 'session/prompt', 1),
  chunk('late'),
]);

test('a request knows its response, and one that has none is a problem', () => {
  assert.equal(latency(frames[0]), 42);
  assert.deepEqual(frames.filter(isProblem).map(({ number }) => number), [5]);
  assert.deepEqual(frames.filter(({ agentBusy }) => !agentBusy).map(({ number }) => number), [8]);
});

test('a run folds into one row, and opens again', () => {
  const rows = layOut(frames, true, new Set());
  assert.deepEqual(rows.map(({ frame }) => frame.number), [1, 2, 5, 6, 7, 8]);
  assert.equal(framesOf(rows[1]).map(piece).join(''), 'a.c abc two words');
  assert.equal(layOut(frames, true, new Set([2])).length, frames.length);
  assert.equal(layOut(frames, false, new Set()).length, frames.length);
});

test('a filter is made of literal terms that all hold', () => {
  /** @param {string} query */
  const passing = (query) => frames.filter(parseFilter(query)).map(({ number }) => number);
  assert.deepEqual(passing('A.C'), [2]);
  assert.deepEqual(passing('"two words" kind:'), [4]);
  assert.deepEqual(passing('kind:req,resp -from:client'), [5, 7]);
  assert.deepEqual(passing('method:prompt id:1'), [1, 7]);
  assert.throws(() => parseFilter('from:nobody'), /takes client, agent, reins/);
});
