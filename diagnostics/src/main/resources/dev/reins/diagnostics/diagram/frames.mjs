// The frames of a recording, and the ways to choose among them. Nothing here touches the page.

/**
 * As DiagramPage.java writes a frame.
 * @typedef {[time: number | null, from: string, kind: string, method: string, update: string, id: string,
 *   session: string, request: number, problem: boolean, summary: string, forgiven: string[], text: string,
 *   length: number]} Packed
 */

/**
 * @typedef {object} Frame
 * @property {number} number from 1
 * @property {number | null} time
 * @property {string} from
 * @property {string} kind
 * @property {string} method
 * @property {string} update
 * @property {string} id
 * @property {string} session
 * @property {boolean} problem
 * @property {string} summary
 * @property {string[]} forgiven
 * @property {string} text
 * @property {number} length of the text before it was cut
 * @property {Frame | null} partner a request's response, or a response's request
 * @property {boolean} agentBusy whether the agent is working on a request
 * @property {boolean} clientBusy
 */

/** @typedef {(frame: Frame) => boolean} Test */

/** @type {Record<string, string[]>} */
const WORDS = {
  from: ['client', 'agent', 'reins'],
  kind: ['request', 'notification', 'response', 'error', 'noise', 'stderr', 'event'],
  is: ['problem', 'forgiven'],
};

/** @param {Packed[]} packed */
export function unpack(packed) {
  /** @type {Frame[]} */
  const frames = [];
  for (const [time, from, kind, method, update, id, session, request, problem, summary, forgiven, text, length] of packed) {
    const partner = frames[request - 1] ?? null;
    const frame = {
      number: frames.length + 1, time, from, kind, method, update, id, session, problem, summary, forgiven, text, length,
      partner, agentBusy: false, clientBusy: false,
    };
    if (partner) partner.partner = frame;
    frames.push(frame);
  }
  /** @type {Record<string, number>} the last frame that answers a request made so far, by who asked */
  const until = { client: 0, agent: 0 };
  for (const frame of frames) {
    if (frame.kind === 'request') until[frame.from] = Math.max(until[frame.from], frame.partner?.number ?? 0);
    frame.agentBusy = frame.number <= until.client;
    frame.clientBusy = frame.number <= until.agent;
  }
  return frames;
}

/**
 * The milliseconds between a frame and its partner, if both have times.
 * @param {Frame} frame
 */
export function latency({ time, partner }) {
  return time === null || !partner || partner.time === null ? null : Math.abs(time - partner.time);
}

/** @param {Frame} frame */
export const subject = (frame) => frame.update || frame.method || frame.kind;

/** @param {Frame} frame */
export const isUnanswered = (frame) => frame.kind === 'request' && !frame.partner;

/** @type {Test} */
export const isProblem = (frame) => frame.problem || isUnanswered(frame);

/**
 * Finds the text itself, in any case.
 * @param {string} text
 */
export const needle = (text) => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');

/**
 * @param {RegExp} pattern
 * @returns {Test}
 */
export const contains = (pattern) => (frame) => pattern.test(frame.text) || pattern.test(frame.method)
  || pattern.test(frame.summary) || frame.forgiven.some((what) => pattern.test(what));

/**
 * @param {string} key
 * @param {string} value
 * @returns {Test}
 */
function keyed(key, value) {
  const pattern = needle(value);
  if (key === 'method') return (frame) => pattern.test(frame.method) || pattern.test(frame.update);
  if (key === 'id') return (frame) => frame.id === value || frame.id === `"${value}"`;
  if (key === 'session') return (frame) => frame.session.startsWith(value);
  const word = WORDS[key].find((each) => each.startsWith(value.toLowerCase()));
  if (!word) throw new SyntaxError(`${key}: takes ${WORDS[key].join(', ')}`);
  if (key === 'is') return word === 'problem' ? isProblem : (frame) => frame.forgiven.length > 0;
  return key === 'from' ? (frame) => frame.from === word : (frame) => frame.kind === word;
}

/**
 * The terms are those of the inspector's filter. A value that cannot be is a SyntaxError.
 * @param {string} query
 * @returns {Test}
 */
export function parseFilter(query) {
  const tests = [...query.matchAll(/(-?)(?:"([^"]+)"(?!\S)|(\S+))/g)].map(([, minus, phrase, word]) => {
    const [, key, values] = /^(from|kind|method|id|session|is):(.*)/.exec(word ?? '') ?? [];
    const any = key
      ? values.split(',').filter(Boolean).map((value) => keyed(key, value))
      : [contains(needle(phrase ?? word))];
    /** @type {Test} */
    const holds = (frame) => any.length === 0 || any.some((test) => test(frame)) !== (minus === '-');
    return holds;
  });
  return (frame) => tests.every((test) => test(frame));
}

/**
 * What a frame adds to a run: a chunk's text, or a line of stderr.
 * @param {Frame} frame
 * @returns {string}
 */
export function piece(frame) {
  if (frame.kind === 'stderr') return `${frame.text}\n`;
  const content = frame.length === frame.text.length ? JSON.parse(frame.text).params?.update?.content : null;
  const text = content?.text ?? content?.content?.text;
  return typeof text === 'string' ? text : `${frame.summary}\n`;
}
