// The page's state, and what the controls and keys do to it.

import { showDetail, textOf } from './detail.mjs';
import { draw, reveal, rowsInView } from './diagram.mjs';
import { byId, duration, figure, inputById, visible } from './elements.mjs';
import { contains, isProblem, needle, parseFilter, unpack } from './frames.mjs';
import { framesOf, indexUpTo, layOut } from './rows.mjs';

/** @import { Scene } from './diagram.mjs' */
/** @import { Frame, Test } from './frames.mjs' */

const blocks = [...document.querySelectorAll('script.frames')];
const all = unpack(blocks.flatMap((block) => JSON.parse(block.textContent ?? '')));
blocks.forEach((block) => block.remove());
const times = all.flatMap(({ time }) => time ?? []);

/** @type {Scene} */
const scene = { rows: [], chosen: 0, search: null, matches: new Set(), start: times[0] ?? 0 };
/** @type {Set<number>} */
const opened = new Set();
/** @type {Frame[]} */
let shown = [];
/** @type {Frame[]} those of `shown` that the search finds */
let found = [];
/** The frame that was last gone to. A filter may hide it for a while. */
let current = 1;

const chosenRow = () => scene.rows.at(scene.chosen);

/** @type {(frames: Frame[], number: number) => number} */
const frameUpTo = (frames, number) => indexUpTo(frames.length, (at) => frames[at].number, number);

function show() {
  scene.chosen = Math.max(0, indexUpTo(scene.rows.length, (at) => scene.rows[at].frame.number, current));
  const match = frameUpTo(found, current);
  const place = found[match]?.number === current ? `${figure(match + 1)} of ` : '';
  byId('matches').textContent = scene.search ? place + figure(found.length) : '';
  reveal(scene);
  draw(scene);
  showDetail(chosenRow(), scene.search, { pair, toggle, copy });
}

function arrange() {
  scene.rows = layOut(shown, inputById('fold').checked, opened);
  show();
}

function search() {
  const { value } = inputById('find');
  scene.search = value ? needle(value) : null;
  found = scene.search ? shown.filter(contains(scene.search)) : [];
  scene.matches = new Set(found);
}

function filter() {
  /** @type {Test} */
  let test = () => false;
  let mistake = '';
  try {
    test = parseFilter(inputById('filter').value);
  } catch (error) {
    mistake = /** @type {SyntaxError} */ (error).message;
  }
  const hidden = ['notification', 'stderr'].filter((kind) => !inputById(kind).checked);
  const problems = inputById('problems').checked;
  shown = all.filter((frame) => !hidden.includes(frame.kind) && (!problems || isProblem(frame)) && test(frame));
  inputById('filter').setCustomValidity(mistake);
  const part = shown.length < all.length ? `${figure(shown.length)} of ` : '';
  const span = times.length > 1 ? ` in ${duration(times[times.length - 1] - times[0])}` : '';
  byId('count').textContent = `${part}${figure(all.length)} ${all.length === 1 ? 'frame' : 'frames'}${span}`;
  byId('empty').hidden = shown.length > 0;
  byId('empty').textContent = mistake || (all.length > 0 ? 'No frame passes the filter.' : 'The recording holds no frames.');
  search();
  arrange();
}

/**
 * Selects a frame, and first opens the run or lifts the filter that hides it.
 * @param {Frame | null | undefined} frame
 */
function goTo(frame) {
  if (!frame) return;
  current = frame.number;
  if (shown[frameUpTo(shown, current)] !== frame) {
    inputById('filter').value = '';
    for (const id of ['notification', 'stderr', 'problems']) inputById(id).checked = id !== 'problems';
    filter();
  }
  const { run, frame: head } = scene.rows[indexUpTo(scene.rows.length, (at) => scene.rows[at].frame.number, current)];
  if (run?.open === false && head !== frame) {
    opened.add(head.number);
    arrange();
  } else {
    show();
  }
}

/** @param {number} index */
function select(index) {
  goTo(scene.rows[Math.max(0, Math.min(index, scene.rows.length - 1))]?.frame);
}

/**
 * Goes to the next or the previous of these, round the ends.
 * @param {Frame[]} frames
 * @param {1 | -1} direction
 */
function step(frames, direction) {
  const index = direction > 0 ? frameUpTo(frames, current) + 1 : frameUpTo(frames, current - 1);
  goTo(frames.at(index % frames.length));
}

function pair() {
  goTo(chosenRow()?.frame.partner);
}

/** @param {unknown} [open] true or false for one way only */
function toggle(open) {
  const run = chosenRow()?.run;
  if (!run || run.open === open) return;
  current = run.frames[0].number;
  if (!opened.delete(current)) opened.add(current);
  arrange();
}

async function copy() {
  const row = chosenRow();
  if (!row) return;
  const button = byId('copy');
  try {
    await navigator.clipboard.writeText(textOf(row));
    button.textContent = framesOf(row).length > 1 ? 'Copied the text' : 'Copied';
  } catch {
    button.textContent = 'The browser refused to copy';
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
}

/** @param {string} id */
function edit(id) {
  inputById(id).focus();
  inputById(id).select();
}

/** @type {Record<string, () => unknown>} the keys that a control would take for itself */
const MOVES = {
  ArrowDown: () => select(scene.chosen + 1),
  ArrowUp: () => select(scene.chosen - 1),
  PageDown: () => select(scene.chosen + rowsInView()),
  PageUp: () => select(scene.chosen - rowsInView()),
  Home: () => select(0),
  End: () => select(Infinity),
  ArrowRight: () => toggle(true),
  ArrowLeft: () => toggle(false),
  Enter: toggle,
};

/** @type {Record<string, () => unknown>} */
const LETTERS = {
  j: MOVES.ArrowDown,
  k: MOVES.ArrowUp,
  p: pair,
  c: copy,
  t: switchTheme,
  n: () => step(found, 1),
  N: () => step(found, -1),
  e: () => step(shown.filter(isProblem), 1),
  E: () => step(shown.filter(isProblem), -1),
  f: () => edit('filter'),
  '/': () => edit('find'),
  '?': () => byId('help').togglePopover(),
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionOf({ key, target, shiftKey }) {
  if (target === byId('find') && key === 'Enter') return () => step(found, shiftKey ? -1 : 1);
  if (target === byId('find') || target === byId('filter')) {
    return ['Escape', 'Enter', 'ArrowDown'].includes(key) ? () => byId('viewport').focus() : undefined;
  }
  return LETTERS[key] ?? (target === byId('viewport') || target === document.body ? MOVES[key] : undefined);
}

document.addEventListener('keydown', (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey || event.isComposing ? undefined : actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  }
});
byId('viewport').addEventListener('click', ({ target, detail: clicks }) => {
  const clicked = /** @type {HTMLElement} */ (target);
  const row = clicked.closest('.row');
  if (!(row instanceof HTMLElement)) return;
  select(Number(row.dataset.index));
  if (clicked.matches('.toggle') ? clicks < 2 : clicks === 2) toggle();
});
byId('viewport').addEventListener('scroll', () => draw(scene));
new ResizeObserver(() => draw(scene)).observe(byId('viewport'));
for (const id of ['filter', 'notification', 'stderr', 'problems']) byId(id).addEventListener('input', filter);
byId('fold').addEventListener('input', arrange);
byId('find').addEventListener('input', () => {
  search();
  if (found.length > 0) goTo(found[(frameUpTo(found, current - 1) + 1) % found.length]);
  else show();
});
byId('theme').addEventListener('click', switchTheme);

const followLink = () => goTo(all[Number(location.hash.slice(1)) - 1]);
addEventListener('hashchange', followLink);

document.title = visible(JSON.parse(byId('name').textContent ?? ''));
byId('title').textContent = document.title;
document.documentElement.classList.toggle('timeless', times.length === 0);
byId('problem-count').textContent = `Problems (${figure(all.filter(isProblem).length)})`;
for (const side of ['client', 'agent']) {
  const hello = all.find((frame) => frame.from === side && frame.method === 'initialize' && frame.kind !== 'error');
  const name = hello?.summary.split(' · ').slice(1).join(' ');
  if (name) byId(side).append(visible(`: ${name}`));
}
filter();
followLink();
byId('viewport').focus();
