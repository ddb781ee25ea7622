// The parts that forms are made of. Each control is bound to one field of a draft.

import { html } from 'htm/preact';
import { useId, useState } from 'preact/hooks';
import { useStore } from '../state/store.mjs';
import { Check, Field } from '../ui/controls.mjs';
import { offers, saveNow, settings } from './state.mjs';

/** @import { ComponentChildren } from 'preact' */
/** @import { Draft } from './draft.mjs' */
/** @import { Entry } from './types.mjs' */

/** @typedef {{draft: Draft, id: string, label: string, hint?: string, [attribute: string]: unknown}} Bound */

/** For text that is no prose. */
export const VERBATIM = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false };

/** @param {Bound & {code?: boolean, usual?: string}} props With `choices`, it is a select. */
export const Text = ({ draft, id, code, usual = '', ...rest }) =>
  html`<${Field} class=${code ? 'input code' : 'input'} ...${VERBATIM} value=${draft.value(id) ?? usual} error=${draft.error(id)}
    onValue=${(/** @type {string} */ value) => draft.set(id, value, usual)} ...${rest} />`;

/** @param {{draft: Draft, id: string}} props */
export const Problem = ({ draft, id }) => draft.error(id) && html`<p class="hint bad" tabindex="-1" data-problem>${draft.error(id)}</p>`;

/** @param {Bound & {usual?: boolean}} props */
export const Switch = ({ draft, id, usual = false, ...rest }) =>
  html`<div class="switch-row">
    <${Check} role="switch" checked=${draft.value(id) ?? usual} onValue=${(/** @type {boolean} */ on) => draft.set(id, on, usual)} ...${rest} />
    <${Problem} draft=${draft} id=${id} />
  </div>`;

/** @param {{label: string, value: string, options: {value: string, name: string, hint?: string}[], onValue: (value: string) => unknown}} props */
export function Options({ label, value, options, onValue }) {
  const name = useId();
  return html`<div class="setting-rows" role="radiogroup" aria-label=${label}>
    ${options.map(
      (option) => html`<${Check} type="radio" name=${name} label=${option.name} hint=${option.hint} checked=${option.value === value} onValue=${() => onValue(option.value)} />`,
    )}
  </div>`;
}

/** @param {{title: string, hint?: ComponentChildren, action?: ComponentChildren, children: ComponentChildren}} props */
export function Group({ title, hint, action, children }) {
  const id = useId();
  return html`<div class="setting-group" role="group" aria-labelledby=${id}>
    <div class="setting-head">
      <div><h3 id=${id} tabindex="-1">${title}</h3>${hint && html`<p class="hint">${hint}</p>`}</div>
      ${action}
    </div>
    ${children}
  </div>`;
}

/** @param {{title: ComponentChildren, detail?: ComponentChildren, children?: ComponentChildren}} props */
export const Row = ({ title, detail, children }) =>
  html`<li class="entry">
    <div class="entry-text"><div class="entry-title">${title}</div>${detail && html`<div class="hint">${detail}</div>`}</div>
    <div class="entry-actions">${children}</div>
  </li>`;

/** @param {{none: string, children: ComponentChildren[]}} props */
export const Rows = ({ none, children }) => (children.length ? html`<ul class="setting-rows">${children}</ul>` : html`<p class="setting-rows none">${none}</p>`);

/** Call it before the focused control goes away: the focus moves to the heading of its group. */
export function keepFocus() {
  document.activeElement?.closest('.setting-group')?.querySelector('h3')?.focus({ preventScroll: true });
}

/**
 * The agents that a field can name.
 * @param {string} none What naming none means.
 * @param {string | undefined} chosen
 */
export function useAgentChoices(none, chosen) {
  const own = useStore(settings).result?.agents?.map(({ name }) => name) ?? [];
  const listed = useStore(offers).result?.map(({ id }) => id) ?? [];
  const names = new Set([...own, ...listed, 'demo', ...(chosen ? [chosen] : [])]);
  return [{ value: '', name: none }, ...[...names].map((name) => ({ value: name, name }))];
}

/** @param {Bound & {none: string}} props */
export function AgentChoice({ none, ...rest }) {
  return html`<${Text} choices=${useAgentChoices(none, rest.draft.value(rest.id))} ...${rest} />`;
}

/**
 * A choice that is saved at once, and then shows what the file has.
 * @param {{general: Entry, id: string, value?: string, label: string, choices: object[]}} props
 */
export function DefaultChoice({ general, id, value = '', ...rest }) {
  const [chosen, setChosen] = useState(/** @type {string | undefined} */ (undefined));
  /** @param {string} name */
  const choose = async (name) => {
    setChosen(name);
    await saveNow('general', general, { [id]: name });
    setChosen((latest) => (latest === name ? undefined : latest));
  };
  return html`<div class="columns"><${Field} hint="For a new session that names none." value=${chosen ?? value} onValue=${choose} ...${rest} /></div>`;
}

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(Math.max(1, Math.floor(Math.log2(bytes || 1) / 10)), 3);
  return `${(bytes / 1024 ** power).toLocaleString('en', { maximumFractionDigits: 1 })} ${['KiB', 'MiB', 'GiB'][power - 1]}`;
}
