// Long pastes. A label stands for each in the message field, where it is edited as one character, until the draft is sent.

import { html } from 'htm/preact';
import { draftOf, editDraft } from '../state/drafts.mjs';
import { Button } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { offerUndo } from '../ui/toasts.mjs';
import { counted } from '../ui/words.mjs';

/** @import { Draft, Paste } from '../state/drafts.mjs' */

const LABEL = /\[Paste (\d+): [\d,]+ \w+\]/g;
const MOST_LINES = 10;
const MOST_CHARS = 1000;
const MOST_REMEMBERED = 20;

/** The latest pastes of this window, for a label that Ctrl+Z brings back. @type {Paste[]} */
let recent = [];

/** @param {Paste} paste */
const nameOf = ({ label }) => label.slice(1, label.indexOf(':'));

/**
 * The text with each paste in the place of its label.
 * @param {Pick<Draft, 'text' | 'pastes'>} draft
 */
export const unfolded = ({ text, pastes = [] }) => text.replace(LABEL, (label) => pastes.find((each) => each.label === label)?.text ?? label);

/** @param {Paste[]} pastes */
function remember(pastes) {
  recent = [...recent.filter(({ label }) => !pastes.some((each) => each.label === label)), ...pastes].slice(-MOST_REMEMBERED);
}

/**
 * Takes an edit of the field into the draft. A paste whose label has gone can be put back.
 * @param {string} session
 * @param {string} text
 */
export function editText(session, text) {
  const { text: before, pastes = [] } = draftOf(session).get();
  remember(pastes);
  editDraft(session, () => ({ text, pastes: recent.filter((each) => pastes.includes(each) || text.includes(each.label)) }));
  for (const paste of pastes.filter(({ label }) => before.includes(label) && !text.includes(label))) {
    const at = before.indexOf(paste.label);
    offerUndo(`Removed ${nameOf(paste)}.`, () =>
      editDraft(session, (now) => (now.text.includes(paste.label) ? {} : { text: now.text.slice(0, at) + paste.label + now.text.slice(at), pastes: [...(now.pastes ?? []), paste] })),
    );
  }
}

/**
 * Puts a label in the field if the paste is long. It goes in as typing does, which keeps the browser's undo working.
 * @param {ClipboardEvent} event
 * @param {Draft} draft
 */
export function foldPaste(event, draft) {
  const text = (event.clipboardData?.getData('text/plain') ?? '').replace(/\r\n?/g, '\n');
  const lines = text.trimEnd().split('\n').length;
  if (event.defaultPrevented || (lines <= MOST_LINES && text.length <= MOST_CHARS)) return;
  const used = [draft.text, ...[...recent, ...(draft.pastes ?? [])].map(({ label }) => label)].join().matchAll(LABEL);
  const number = 1 + [...used].reduce((most, match) => Math.max(most, Number(match[1].slice(0, 9))), 0);
  const label = `[Paste ${number}: ${lines > 1 ? counted(lines, 'line') : counted(text.length, 'character')}]`;
  remember([{ label, text }]);
  keepLabelsWhole({ target: event.target, inputType: 'insertFromPaste' }, draft);
  if (document.execCommand('insertText', false, label)) event.preventDefault();
}

/**
 * Before an edit, widens the selection to each label that the edit would cut into.
 * @param {Pick<InputEvent, 'target' | 'inputType'>} event
 * @param {Draft} draft
 */
export function keepLabelsWhole({ target, inputType }, { pastes = [] }) {
  if (!pastes.length || inputType.startsWith('history')) return;
  const field = /** @type {HTMLTextAreaElement} */ (target);
  for (const { 0: label, index: from } of field.value.matchAll(LABEL)) {
    if (!pastes.some((each) => each.label === label)) continue;
    const { selectionStart: start, selectionEnd: end, value } = field;
    const to = from + label.length;
    /** Deleting a word also takes the spaces before it. @param {string} between */
    const reaches = (between) => start === end && (inputType.startsWith('deleteWord') ? !between.trim() : !between);
    const backward = inputType.endsWith('Backward') && start >= to && reaches(value.slice(to, start));
    const forward = inputType.endsWith('Forward') && end <= from && reaches(value.slice(end, from));
    if (!backward && !forward && (end <= from || start >= to)) continue;
    if (start === end && !inputType.startsWith('delete')) field.setSelectionRange(to, to);
    else field.setSelectionRange(Math.min(start, from), Math.max(end, to));
  }
}

/**
 * A label that is copied or cut gives its text.
 * @param {ClipboardEvent} event
 * @param {Draft} draft
 */
export function copyUnfolded(event, { pastes }) {
  const { value, selectionStart, selectionEnd } = /** @type {HTMLTextAreaElement} */ (event.target);
  const selected = value.slice(selectionStart, selectionEnd);
  const text = unfolded({ text: selected, pastes });
  if (text === selected) return;
  event.preventDefault();
  event.clipboardData?.setData('text/plain', text);
  if (event.type === 'cut') document.execCommand('delete');
}

/** @param {{session: string, draft: Draft}} props */
export function Pastes({ session, draft: { text, pastes = [] } }) {
  /** @param {Paste} paste */
  const chip = (paste) => {
    const folded = text.includes(paste.label);
    const [from, to] = folded ? [paste.label, paste.text] : [paste.text, paste.label];
    const flip = () => editDraft(session, (now) => ({ text: now.text.replace(from, () => to) }));
    const action = folded ? 'Unfold' : 'Fold';
    return html`<li key=${paste.label} class="chip" title=${paste.text.slice(0, 500)}>
      <${Icon} name="read" /><span>${paste.label.slice(1, -1)}</span>
      <${Button} kind="quiet" small label="${action} ${nameOf(paste)}" onClick=${flip}>${action}<//>
      ${folded && html`<${Button} small icon="close" label="Remove ${nameOf(paste)}" onClick=${() => editText(session, text.replaceAll(paste.label, ''))} />`}
    </li>`;
  };
  return pastes.length > 0 && html`<ul class="media" aria-label="Pastes">${pastes.map(chip)}</ul>`;
}
