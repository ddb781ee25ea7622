import assert from 'node:assert/strict';
import { test } from 'node:test';
import { violations } from './schema.mjs';

/** @import { Frame } from './trace.mjs' */

/** @type {(fields: object) => Frame} */
const client = (fields) => ({ from: 'client', message: { jsonrpc: '2.0', ...fields } });
/** @type {(fields: object) => Frame} */
const agent = (fields) => ({ from: 'agent', message: { jsonrpc: '2.0', ...fields } });
/** @type {(method: string, params: object) => Frame} */
const request = (method, params) => client({ id: 1, method, params });

const V1 = request('initialize', { protocolVersion: 1 });
const V2 = request('initialize', { protocolVersion: 2, info: { name: 'test', version: '1' } });
const READ = agent({ id: 1, method: 'fs/read_text_file', params: { sessionId: 's', path: '/a' } });
const CONTENT = client({ id: 1, result: { content: '' } });
const SET_MODE = request('session/set_mode', { sessionId: 's', modeId: 'plan' });

test('valid frames of every kind pass', () => {
  const frames = [
    V2,
    V1,
    SET_MODE,
    READ,
    CONTENT,
    agent({ id: 1, method: 'acme/ponder' }),
    client({ id: 1, error: { code: -32601, message: 'Method not found' } }),
    client({ method: 'session/cancel', params: { sessionId: 's' } }),
    client({ method: '$/cancel_request', params: { requestId: 1 } }),
    request('session/fork', { sessionId: 's', cwd: '/' }),
    request('_session/steering', {}),
    request('session/set_model', {}),
  ];
  assert.deepEqual(violations(frames, 'client'), []);
});

/** @type {[string, Frame[], RegExp][]} */
const REJECTED = [
  ['a request without a required field', [V1, request('session/new', { cwd: '/' })], /mcpServers/],
  ['a bad nested value', [V1, request('session/prompt', { sessionId: 's', prompt: [{ type: 'image' }] })], /prompt\/0/],
  ['a bad notification', [V1, client({ method: 'session/cancel', params: {} })], /sessionId/],
  ['a notification sent as a request', [V1, request('session/cancel', { sessionId: 's' })], /has no Request/],
  ["a method of the client's own", [V1, request('fs/read_text_file', READ.message.params)], /has no Request/],
  ['a bad fork', [V1, request('session/fork', {})], /ForkSessionRequest/],
  ['any other unstable method', [V1, request('providers/list', {})], /has no Request/],
  ['a v1 method on v2', [V1, V2, SET_MODE], /v2\/schema.json has no Request/],
  ['a v1 handshake that offers v2', [request('initialize', { protocolVersion: 2 })], /info/],
  ["another method's result", [V1, READ, client({ id: 1, result: { terminalId: 't' } })], /ReadTextFileResponse/],
  [
    'a number outside its format',
    [V1, agent({ id: 1, method: 'terminal/wait_for_exit' }), client({ id: 1, result: { exitCode: 2 ** 32 } })],
    /uint32/,
  ],
  ['a bad error', [V1, READ, client({ id: 1, error: { code: '1', message: '' } })], /not a Error/],
  ['an id of another type', [V1, READ, client({ id: '1', result: { content: '' } })], /no open request/],
  ['a second answer', [V1, READ, CONTENT, CONTENT], /no open request/],
  ['an answer from an earlier connection', [V1, READ, V1, CONTENT], /no open request/],
  ['a result with an error', [V1, READ, client({ ...CONTENT.message, error: {} })], /exactly one/],
  ['a bad id', [V1, client({ ...SET_MODE.message, id: 1.5 })], /RequestId/],
  ['another JSON-RPC version', [V1, client({ ...SET_MODE.message, jsonrpc: '1.0' })], /JSON-RPC/],
  ['a frame before the handshake', [SET_MODE], /known version/],
];

for (const [name, frames, complaint] of REJECTED) {
  test(`${name} is rejected`, () => {
    const found = violations(frames, 'client');
    assert.equal(found.length, 1, found.join('\n'));
    assert.match(found[0], complaint);
  });
}

test("the agent's frames are checked only when asked for", () => {
  const frames = [V1, agent({ id: 1, result: {} })];
  assert.deepEqual(violations(frames, 'client'), []);
  assert.match(violations(frames, 'agent').join(), /InitializeResponse/);
});
