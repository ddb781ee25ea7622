// Draws the rows that are in view, and no others.

import { byId, duration, element, figure, marked } from './elements.mjs';
import { isUnanswered, latency, piece, subject } from './frames.mjs';
import { framesOf } from './rows.mjs';

/** @import { Frame } from './frames.mjs' */
/** @import { Row } from './rows.mjs' */

/**
 * @typedef {object} Scene
 * @property {Row[]} rows
 * @property {number} chosen the index of the selected row
 * @property {RegExp | null} search
 * @property {Set<Frame>} matches
 * @property {number} start the time from which others are counted
 */

const ROW_HEIGHT = 32;
/** Browsers limit an element's height, so a longer diagram scrolls faster instead. */
const MAX_HEIGHT = 8_000_000;
const PREVIEW_PIECES = 60;
const PREVIEW_CHARS = 200;

const viewport = byId('viewport');
const canvas = byId('canvas');

/**
 * How many pixels of the diagram pass for each that is scrolled.
 * @param {Row[]} rows
 */
function gearing(rows) {
  const height = rows.length * ROW_HEIGHT;
  return height <= MAX_HEIGHT ? 1 : (height - viewport.clientHeight) / (MAX_HEIGHT - viewport.clientHeight);
}

/** @param {Row[]} rows */
function resize(rows) {
  canvas.style.height = `${Math.min(rows.length * ROW_HEIGHT, MAX_HEIGHT)}px`;
}

export const rowsInView = () => Math.max(1, Math.floor(viewport.clientHeight / ROW_HEIGHT));

/**
 * Brings the selected row into view: to the edge after a step, and to the middle after a jump.
 * @param {Scene} scene
 */
export function reveal({ rows, chosen }) {
  resize(rows);
  const top = viewport.scrollTop * gearing(rows);
  const wanted = chosen * ROW_HEIGHT;
  const nearest = Math.min(wanted, Math.max(top, wanted + ROW_HEIGHT - viewport.clientHeight));
  const goal = Math.abs(nearest - top) > ROW_HEIGHT + 1 ? wanted - viewport.clientHeight / 2 : nearest;
  viewport.scrollTop = goal / gearing(rows);
}

/** @param {number} millis */
function clock(millis) {
  if (Math.abs(millis) < 3_600_000) return (millis / 1000).toFixed(3);
  return `${(millis / 3_600_000).toFixed(2)} h`;
}

/**
 * @param {Row} row
 * @param {RegExp | null} search
 */
function message(row, search) {
  const { frame, run } = row;
  const frames = framesOf(row);
  const crosses = !['stderr', 'noise', 'event'].includes(frame.kind);
  const summary = frames.length > 1
    ? frames.slice(0, PREVIEW_PIECES).map(piece).join('').slice(0, PREVIEW_CHARS)
    : frame.summary;
  const box = element('div', `message ${crosses ? 'arrow' : 'note'}`, element('span', 'subject', ...marked(subject(frame), search)));
  if (run?.frames[0] === frame) box.append(element('span', 'badge toggle', `${run.open ? '▾' : '▸'} ${figure(run.frames.length)}`));
  box.append(element('span', 'summary', ...marked(summary, search)));
  if (frame.forgiven.length > 0) box.append(element('span', 'badge warn', 'forgiven'));
  if (isUnanswered(frame)) box.append(element('span', 'badge warn', 'no response'));
  if (frame.id) box.append(element('span', 'badge', `id ${frame.id.slice(0, 12)}`));
  const waited = frame.kind === 'request' ? null : latency(frame);
  if (waited !== null) box.append(element('span', 'badge', duration(waited)));
  return box;
}

/**
 * @param {Scene} scene
 * @param {number} index
 */
function drawRow({ rows, chosen, search, matches, start }, index) {
  const row = rows[index];
  const { frame } = row;
  const selected = rows[chosen].frame;
  const [request, response] = selected.kind === 'request' ? [selected, selected.partner] : [selected.partner, selected];
  const asker = request && response && request.number <= frame.number && frame.number <= response.number && request.from;
  /** @type {(side: string, busy: boolean, lit: boolean) => HTMLElement} */
  const lifeline = (side, busy, lit) => element('span', `life ${side}${busy ? ' busy' : ''}${lit ? ' lit' : ''}`);
  const drawn = element(
    'div',
    `row ${frame.from} ${frame.kind}`,
    element('span', 'number', `${frame.number}`),
    element('span', 'time', frame.time === null ? '' : clock(frame.time - start)),
    lifeline('client', frame.clientBusy, asker === 'agent'),
    lifeline('agent', frame.agentBusy, asker === 'client'),
    message(row, search),
  );
  const marks = {
    chosen: index === chosen,
    paired: frame === selected.partner,
    problem: frame.problem,
    folded: row.run?.open === false,
    fresh: index > 0 && frame.kind === 'request' && frame.method === 'initialize',
    match: matches.size > 0 && framesOf(row).some((each) => matches.has(each)),
  };
  for (const [name, holds] of Object.entries(marks)) drawn.classList.toggle(name, holds);
  drawn.dataset.index = `${index}`;
  return Object.assign(drawn, {
    id: `row-${index}`,
    role: 'option',
    ariaSelected: `${index === chosen}`,
    ariaPosInSet: `${index + 1}`,
    ariaSetSize: `${rows.length}`,
  });
}

/** @param {Scene} scene */
export function draw(scene) {
  resize(scene.rows);
  const top = viewport.scrollTop * gearing(scene.rows);
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - rowsInView());
  const drawn = [];
  for (let index = first; index < Math.min(scene.rows.length, first + 3 * rowsInView() + 2); index++) {
    const row = drawRow(scene, index);
    row.style.top = `${Math.round(viewport.scrollTop + index * ROW_HEIGHT - top)}px`;
    drawn.push(row);
  }
  canvas.replaceChildren(...drawn);
  viewport.setAttribute('aria-activedescendant', `row-${scene.chosen}`);
}
