// Reads the files that `reins run --trace` writes.

import { readFileSync } from 'node:fs';

/** @typedef {'client' | 'agent'} Side */
/** @typedef {{ from: Side, message: Record<string, any> }} Frame */

/**
 * The frames in wire order, without the trace's other records.
 * @param {string} file
 * @returns {Frame[]}
 */
export function readFrames(file) {
  const records = readFileSync(file, 'utf8').split('\n').filter(Boolean).map((line) => JSON.parse(line));
  return records.filter(({ from, message }) => (from === 'client' || from === 'agent') && message !== undefined);
}

/**
 * The params of each request or notification with this method.
 * @param {Frame[]} frames
 * @param {string} method
 */
export function paramsOf(frames, method) {
  return frames.filter(({ message }) => message.method === method).map(({ message }) => message.params);
}

/**
 * The version that the client offered and the one that the agent answered, on the last connection.
 * @param {Frame[]} frames
 * @returns {{ offered?: number, answered?: number }}
 */
export function handshake(frames) {
  const [request, ...rest] = frames.slice(frames.findLastIndex(({ message }) => message.method === 'initialize'));
  const reply = rest.find(({ from, message }) => (
    from === 'agent' && message.result && message.id === request.message.id));
  return { offered: request?.message.params?.protocolVersion, answered: reply?.message.result.protocolVersion };
}
