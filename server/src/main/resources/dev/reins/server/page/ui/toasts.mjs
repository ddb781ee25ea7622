// Brief news: toasts for the eye, and announcements for a screen reader alone.

import { html } from 'htm/preact';
import { store, useStore } from '../state/store.mjs';
import { Icon } from './icons.mjs';

/** @typedef {{text: string, tone?: 'good' | 'bad', action?: {label: string, run: () => unknown}, undoes?: boolean}} Toast */

/** Of news, and again of offers to undo, so that neither pushes the other out. */
const MOST = 3;
const UNDO_MS = 15_000;
const RECHECK_MS = 2000;
const toasts = store(/** @type {Toast[]} */ ([]));
const announced = store({ text: '', count: 0 });

/** @param {Toast} gone */
const dismiss = (gone) => toasts.set(toasts.get().filter((each) => each !== gone));

/**
 * An offer to undo stays while the pointer or the focus is on the toasts, and while a dialog keeps it out of reach.
 * @param {Toast} shown
 */
function expire(shown) {
  if (shown.undoes && toasts.get().includes(shown) && document.querySelector('.toasts:is(:hover, :focus-within), dialog[open]')) setTimeout(() => expire(shown), RECHECK_MS);
  else dismiss(shown);
}

/**
 * @param {Toast} made
 * @param {number} millis
 */
function show(made, millis) {
  const others = toasts.get().filter((each) => made.undoes || each.text !== made.text);
  const crowded = others.filter((each) => each.undoes === made.undoes).slice(0, 1 - MOST);
  toasts.set([...others.filter((each) => !crowded.includes(each)), made]);
  setTimeout(() => expire(made), millis);
}

/**
 * @param {string} text
 * @param {Omit<Toast, 'text'>} [more]
 * @returns {undefined}
 */
export function toast(text, more = {}) {
  show({ text, ...more }, (more.tone === 'bad' || more.action ? 8000 : 3000) + 30 * text.length);
}

/**
 * Says what was deleted, with a button that takes it back.
 * @param {string} text Such as "Removed the rule X."
 * @param {() => unknown} undo It runs once at most, and reports its own failure.
 * @returns {undefined}
 */
export function offerUndo(text, undo) {
  show({ text, action: { label: 'Undo', run: undo }, undoes: true }, UNDO_MS);
}

/** @param {Toast} shown */
function runAction(shown) {
  if (!toasts.get().includes(shown)) return;
  dismiss(shown);
  shown.action?.run();
}

/** The offers to undo, the latest first, as commands for the keyboard. */
export const undoCommands = () =>
  toasts.get().filter((each) => each.undoes).reverse().map((each) => ({ label: `Undo: ${each.text}`, icon: 'undo', run: () => runAction(each) }));

/** @param {string} text */
export const announce = (text) => announced.set({ text, count: announced.get().count + 1 });

export function Toasts() {
  const { text, count } = useStore(announced);
  /** @param {Toast} each */
  const draw = (each) =>
    html`<div key=${each} class="toast ${each.tone ?? ''}">
      <${Icon} name=${each.tone === 'bad' ? 'warning' : each.tone === 'good' ? 'done' : 'info'} />
      <p>${each.text}</p>
      ${each.action && html`<button class="button small" onClick=${() => runAction(each)}>${each.action.label}</button>`}
      <button class="button quiet bare small" aria-label="Dismiss" onClick=${() => dismiss(each)}><${Icon} name="close" /></button>
    </div>`;
  return html`<div class="toasts" role="status" aria-atomic="false">${useStore(toasts).map(draw)}</div>
    <div class="unseen" aria-live="polite"><p key=${count}>${text}</p></div>`;
}
