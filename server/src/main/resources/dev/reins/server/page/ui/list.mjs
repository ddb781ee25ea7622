// Lists to choose from while the focus stays in a text field.

import { html } from 'htm/preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { Dialog, openDialog } from './dialogs.mjs';
import { withValue } from './controls.mjs';
import { Icon } from './icons.mjs';
import { excerpt, spellKeys } from './words.mjs';

/**
 * @typedef {object} Item Something to choose.
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [id] Another name that it can be typed by.
 * @property {string | null} [detail]
 * @property {string} [icon]
 * @property {string} [keys] Its shortcut, such as `Mod+K`.
 * @property {string | null} [group]
 * @property {boolean} [checked]
 * @property {boolean} [danger]
 */

const MOST_SHOWN = 100;
const MOST_NAMED = 8;

/** @param {{item: Item}} props */
export const ItemText = ({ item }) =>
  html`${item.icon && html`<${Icon} name=${item.icon} />`}
    <span class="item-text"><span>${item.label}</span>${item.detail && html` <span class="item-detail">${item.detail}</span>`}</span>
    ${item.keys && html`<kbd aria-hidden="true">${spellKeys(item.keys)}</kbd>`}`;

/**
 * Gives the list, the attributes of its field, and a listener that tells whether it has taken a key.
 * @param {string} label
 * @param {Item[]} items
 * @param {number} [start] The item that Enter takes at first; -1 for none.
 */
export function useList(label, items, start = 0) {
  const id = useId();
  const contents = items.map((item) => item.label).join('\n');
  const [moved, setMoved] = useState({ contents, at: start });
  const at = moved.contents === contents ? moved.at : start;
  useLayoutEffect(() => document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: 'nearest' }), [at]);

  /** @param {KeyboardEvent} event */
  const takes = (event) => {
    const step = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1 + items.length }[event.key];
    if (!items.length || event.isComposing) return false;
    if (step === undefined && (event.key !== 'Enter' || event.shiftKey || at < 0)) return false;
    event.preventDefault();
    setMoved({ contents, at: step === undefined ? start : step % items.length });
    if (step === undefined) items[at].run();
    return true;
  };

  const list =
    items.length > 0 &&
    html`<div id=${id} class="list" role="listbox" aria-label=${label} tabindex="-1" onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}>
      ${items.map(
        (item, i) =>
          html`${item.group && item.group !== items[i - 1]?.group && html`<div class="list-group" aria-hidden="true">${item.group}</div>`}
            <div id="${id}-${i}" class="item" role="option" aria-selected=${i === at} onClick=${item.run}>
              <${ItemText} item=${item} />${item.checked && html`<${Icon} name="check" />`}
            </div>`,
      )}
    </div>`;
  const field = {
    'aria-autocomplete': 'list',
    'aria-controls': list ? id : undefined,
    'aria-activedescendant': list && at >= 0 ? `${id}-${at}` : undefined,
  };
  return { list, field, takes, current: items[at] };
}

/** @param {{title: string, items: Item[], close: (chosen?: Item) => void}} props */
function Picker({ title, items, close }) {
  const [typed, setTyped] = useState('');
  const words = typed.normalize('NFKC').toLowerCase().split(/\s+/);
  const matches = items
    .filter((item) => words.every((word) => `${item.label} ${item.detail ?? ''} ${item.group ?? ''}`.normalize('NFKC').toLowerCase().includes(word)))
    .slice(0, MOST_SHOWN)
    .map((item) => ({ ...item, run: () => close(item) }));
  const { list, field, takes } = useList(title, matches);
  return html`<${Dialog} title=${title} kind="picker" onClose=${close}>
    <div class="picker-field">
      <${Icon} name="search" />
      <input role="combobox" aria-label=${title} aria-expanded=${Boolean(list)} placeholder=${title} autocomplete="off" spellcheck=${false}
        value=${typed} onInput=${withValue(setTyped)} onKeyDown=${takes} ...${field} />
    </div>
    ${list || html`<p class="picker-none" role="status">Nothing matches.</p>`}
  <//>`;
}

/**
 * Lets the user find one of many items by typing, and runs it.
 * @param {string} title
 * @param {Item[]} items
 */
export async function pick(title, items) {
  /** @type {Item | undefined} */
  const chosen = await openDialog((close) => html`<${Picker} title=${title} items=${items} close=${close} />`);
  await chosen?.run();
}

/**
 * Runs the item with the name that was typed. If that is only a part of a name, the user picks among those that have it.
 * @param {string} title
 * @param {Item[]} items
 * @param {string} typed
 * @throws {Error} If no item has it.
 */
export async function pickByName(title, items, typed) {
  const wanted = typed.toLowerCase();
  /** @param {(name: string) => boolean} fits */
  const those = (fits) => items.filter(({ id, label }) => [id, label].some((name) => name !== undefined && fits(name.toLowerCase())));
  const exact = those((name) => name === wanted);
  const near = exact.length ? exact : those((name) => name.includes(wanted));
  if (exact.length === 1) return exact[0].run();
  if (near.length) return pick(title, near);
  const names = items.slice(0, MOST_NAMED).map(({ label }) => label).join(', ');
  throw new Error(`${title}: there is no “${excerpt(typed)}”. The choices are ${names}${items.length > MOST_NAMED ? ' and more' : ''}.`);
}

/**
 * Both ways to run a command that chooses among items: alone, and with a name after it.
 * @param {string} title
 * @param {() => Item[]} items
 */
export const choosing = (title, items) => ({
  run: () => pick(title, items()),
  take: (/** @type {string} */ typed) => pickByName(title, items(), typed),
});
