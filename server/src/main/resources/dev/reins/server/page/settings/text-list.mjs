// A setting that is a list of texts, with a field that adds one.

import { html } from 'htm/preact';
import { Button } from '../ui/controls.mjs';
import { Group, keepFocus, Row, Rows } from './fields.mjs';
import { report } from './state.mjs';

/** @import { Items } from './draft.mjs' */

/**
 * @param {object} props
 * @param {Items<string>} props.list
 * @param {string} props.title
 * @param {string} props.hint
 * @param {string} props.none What an empty list says.
 * @param {string} props.action The name of the button that adds.
 * @param {(typed: string) => string} props.itemOf
 * @param {(item: string) => string | undefined} [props.detailOf]
 * @param {unknown} props.children The field, whose text is the list's `typed`.
 */
export function TextList({ list, title, hint, none, action, itemOf, detailOf, children }) {
  const { typed, type } = list;
  const add = async () => {
    if (!typed.trim()) return;
    type('');
    const correction = await list.change({ add: itemOf(typed) });
    if (correction) type(typed);
    report(correction);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.defaultPrevented || !(event.target instanceof HTMLInputElement)) return;
    // The key that closes a field's suggestions must not close a dialog as well.
    if (event.key === 'Escape' && event.target.ariaExpanded === 'true') event.preventDefault();
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  };
  /** @param {string} item */
  const row = (item) => {
    const remove = () => {
      keepFocus();
      return list.change({ remove: item }).then(report);
    };
    return html`<${Row} key=${item} title=${html`<code>${item}</code>`} detail=${detailOf?.(item)}>
      <${Button} small icon="delete" label="Remove ${item}" onClick=${remove} />
    <//>`;
  };
  return html`<${Group} title=${title} hint=${hint}>
    <${Rows} none=${none}>${list.items.map(row)}<//>
    <div class="adder" onKeyDown=${key}>
      ${children}
      <${Button} inactive=${!typed.trim()} onClick=${add}>${action}<//>
    </div>
    ${list.error && html`<p class="hint bad" tabindex="-1" data-problem>${list.error}</p>`}
  <//>`;
}
