// What the four model APIs have in common.

import { setTimeout as sleep } from 'node:timers/promises';

/** @import { Step } from './script.mjs' */

/**
 * A request, reduced to what the choice of a reply needs.
 * @typedef {object} Conversation
 * @property {{ user?: string, toolResult?: boolean }[]} history
 * @property {{ name: string, namespace?: string, schema?: { properties?: object } }[]} tools
 */

/** @typedef {Step & { call?: { id: string, name: string, namespace?: string, args: object | string } }} Reply */
/** @typedef {string | { type?: string, [field: string]: unknown }} ServerEvent */
/** @typedef {{ type?: string, text?: string }} Part */
/** @typedef {string | Part[] | undefined} Content */

/**
 * @template Body
 * @typedef {object} Api
 * @property {RegExp} matches the paths that it serves
 * @property {(body: Body) => Conversation} read
 * @property {(reply: Reply, model: string) => AsyncIterable<ServerEvent>} stream
 * @property {(reply: Reply, model: string) => object} whole for a request that does not stream, which agents send
 *   only as a side request
 */

// Ids stay unique when a stored session continues against a newly started server.
let lastId = Date.now();

/** @param {string} prefix */
export const nextId = (prefix) => `${prefix}_${(++lastId).toString(36)}`;

/**
 * @param {Content} content
 * @returns {Part[]}
 */
export const asParts = (content) => (typeof content === 'string' ? [{ text: content }] : content ?? []);

/**
 * @param {Content} content
 * @returns {Conversation['history']}
 */
export const userEntries = (content) => asParts(content).map((part) => ({ user: part.text }));

/** @param {string[]} [chunks] */
export const joined = (chunks = []) => chunks.join('');

/**
 * @param {string[]} [chunks]
 * @param {{ pauseMs?: number }} [pace]
 */
export async function* paced(chunks = [], { pauseMs = 15 } = {}) {
  for (const chunk of chunks) {
    yield chunk;
    await sleep(pauseMs);
  }
}
