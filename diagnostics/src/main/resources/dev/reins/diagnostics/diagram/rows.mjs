// The rows of the diagram: the frames that are shown, with runs folded.

/** @import { Frame } from './frames.mjs' */

/** @typedef {{ frames: Frame[], open: boolean }} Run */

/** @typedef {{ frame: Frame, run: Run | null }} Row a folded run is the row of its first frame */

const SHORTEST_RUN = 3;

/** @param {Frame} frame */
const streams = (frame) => !frame.problem && (frame.kind === 'stderr' || frame.update.endsWith('_chunk'));

/** @type {(a: Frame, b: Frame) => boolean} */
const alike = (a, b) => a.kind === b.kind && a.update === b.update && a.session === b.session && streams(b);

/**
 * @param {Frame[]} shown
 * @param {boolean} fold
 * @param {Set<number>} opened the first frames of the runs that are open
 */
export function layOut(shown, fold, opened) {
  /** @type {Row[]} */
  const rows = [];
  for (let start = 0, end = 1; start < shown.length; start = end++) {
    while (fold && end < shown.length && streams(shown[start]) && alike(shown[start], shown[end])) end++;
    const run = end - start < SHORTEST_RUN ? null : { frames: shown.slice(start, end), open: opened.has(shown[start].number) };
    for (let at = start; at < (run?.open === false ? start + 1 : end); at++) rows.push({ frame: shown[at], run });
  }
  return rows;
}

/**
 * The frames that a row stands for.
 * @param {Row} row
 */
export const framesOf = ({ frame, run }) => (run?.open === false ? run.frames : [frame]);

/**
 * The last index whose number is not above this one; -1 if there is none.
 * @param {number} count
 * @param {(index: number) => number} numberAt ascending
 * @param {number} number
 */
export function indexUpTo(count, numberAt, number) {
  let low = -1;
  for (let high = count; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (numberAt(middle) <= number) low = middle;
    else high = middle;
  }
  return low;
}
