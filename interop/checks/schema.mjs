// Checks frames against the schemas that the TypeScript SDK publishes.
//
// The root of the v1 schema takes any params as those of an extension, so each frame is checked against the
// definition for its own method.

import { createRequire } from 'node:module';
import formats from 'ajv-formats';
import { Ajv2020 } from 'ajv/dist/2020.js';

/** @import { Frame, Side } from './trace.mjs' */
/** @typedef {'Request' | 'Notification' | 'Response'} Kind */

const VERSIONS = [1, 2];
const UNSTABLE = new Set(['session/fork']);
const UNPUBLISHED = new Set(['_session/steering', 'session/set_model']);

// Not strict, because the schemas carry keywords of their own.
const ajv = new Ajv2020({ strict: false });
formats.default(ajv);
for (const bits of [16, 32, 64]) {
  ajv.addFormat(`uint${bits}`, { type: 'number', validate: (n) => Number.isInteger(n) && n >= 0 && n < 2 ** bits });
}

/** @type {Map<string, Record<string, { 'x-method'?: string, 'x-side'?: string }>>} */
const definitions = new Map();
for (const file of VERSIONS.flatMap((version) => [`v${version}/schema.json`, `v${version}/schema.unstable.json`])) {
  const { $defs } = createRequire(import.meta.url)(`@agentclientprotocol/sdk/schema/${file}`);
  definitions.set(file, $defs);
  ajv.addSchema({ $defs }, file);
}

/**
 * @param {string} file
 * @param {string} definition
 * @param {unknown} value
 */
function mismatch(file, definition, value) {
  if (ajv.validate(`${file}#/$defs/${definition}`, value)) return undefined;
  return `not a ${definition} of ${file}: ${ajv.errorsText(ajv.errors?.slice(0, 3), { dataVar: '' })}`;
}

/**
 * @param {number} version
 * @param {string} method
 * @param {Side} handler the side that the method is sent to
 * @param {Kind} kind
 * @param {unknown} payload the params or the result
 */
function payloadFault(version, method, handler, kind, payload) {
  if (UNPUBLISHED.has(method)) return undefined;
  const file = `v${version}/schema${UNSTABLE.has(method) ? '.unstable' : ''}.json`;
  const found = Object.entries(definitions.get(file) ?? {}).find(([name, { 'x-method': of, 'x-side': side }]) => (
    of === method && (side === handler || side === 'protocol') && name.endsWith(kind)));
  return found ? mismatch(file, found[0], payload) : `${file} has no ${kind} for ${method} on the ${handler}`;
}

/**
 * @param {number} version
 * @param {Frame} frame
 * @param {string | undefined} answers the method of the peer's open request with this frame's id
 */
function frameFault(version, { from, message }, answers) {
  const file = `v${version}/schema.json`;
  if (!VERSIONS.includes(version)) return 'not on a connection that offered a known version';
  if (message.jsonrpc !== '2.0') return 'not JSON-RPC 2.0';
  if (['method', 'result', 'error'].filter((key) => key in message).length !== 1) {
    return 'needs exactly one of method, result and error';
  }
  if ('method' in message) {
    const peer = from === 'client' ? 'agent' : 'client';
    if (!('id' in message)) return payloadFault(version, message.method, peer, 'Notification', message.params);
    return mismatch(file, 'RequestId', message.id)
      ?? payloadFault(version, message.method, peer, 'Request', message.params);
  }
  if (!answers) return 'answers no open request';
  if ('error' in message) return mismatch(file, 'Error', message.error);
  return payloadFault(version, answers, from, 'Response', message.result);
}

/**
 * One complaint for each of the sender's frames that the schema rejects. A connection starts at an `initialize`
 * request and is held to the version that this offers.
 * @param {Frame[]} frames of both sides, in wire order
 * @param {Side} sender
 * @returns {string[]}
 */
export function violations(frames, sender) {
  let version = 0;
  /** @type {Map<unknown, string>} the methods of the peer's unanswered requests, by id */
  const open = new Map();
  const found = [];
  for (const frame of frames) {
    const { from, message } = frame;
    if (from === 'client' && message.method === 'initialize') {
      version = message.params?.protocolVersion;
      open.clear();
    }
    if (from !== sender) {
      if ('method' in message && 'id' in message) open.set(message.id, message.method);
      continue;
    }
    const fault = frameFault(version, frame, open.get(message.id));
    if (fault) found.push(`${fault}: ${JSON.stringify(message).slice(0, 300)}`);
    if (!('method' in message)) open.delete(message.id);
  }
  return found;
}
