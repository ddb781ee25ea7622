// Makes elements. Text reaches the page only as text nodes.

// eslint-disable-next-line no-control-regex -- These are what must be made visible.
const HIDDEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Spells out the characters that would hide or reorder their neighbours.
 * @param {string} text
 */
export const visible = (text) => text.replace(HIDDEN, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.map((child) => (typeof child === 'string' ? visible(child) : child)));
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

const MAX_MARKS = 500;

/**
 * The text, with what the search finds in it marked.
 * @param {string} text
 * @param {RegExp | null} search
 * @returns {(Node | string)[]}
 */
export function marked(text, search) {
  const parts = [];
  let rest = text;
  for (let found; parts.length < 2 * MAX_MARKS && (found = search?.exec(rest));) {
    parts.push(rest.slice(0, found.index), element('mark', '', found[0]));
    rest = rest.slice(found.index + found[0].length);
  }
  return [...parts, rest];
}

/** @param {number} count */
export const figure = (count) => count.toLocaleString('en');

/** @param {number} millis */
export function duration(millis) {
  if (millis < 1000) return `${millis} ms`;
  const seconds = Math.round(millis / 1000);
  if (seconds < 60) return `${(millis / 1000).toFixed(millis < 10_000 ? 2 : 1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
