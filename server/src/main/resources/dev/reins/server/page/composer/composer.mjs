import { html } from 'htm/preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { act } from '../link/call.mjs';
import { setWatch } from '../link/view.mjs';
import { isBusy } from '../session/actions.mjs';
import { draftOf, editDraft } from '../state/drafts.mjs';
import { matching, useStore } from '../state/store.mjs';
import { Button } from '../ui/controls.mjs';
import { useList } from '../ui/list.mjs';
import { spellKeys } from '../ui/words.mjs';
import { Attachments, useAttaching } from './attachments.mjs';
import { Options, Usage } from './options.mjs';
import { copyUnfolded, editText, foldPaste, keepLabelsWhole, Pastes, unfolded } from './pastes.mjs';
import { forAgent, runOwnCommand } from './slash.mjs';
import { useSuggestions } from './suggestions.mjs';

/** @import { ShownSession } from '../link/types.mjs' */
/** @import { Draft } from '../state/drafts.mjs' */

/** A keyboard on the screen has no Shift+Enter, and opens whenever the field has the focus. */
const touch = matching('(pointer: coarse)');

const field = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById('message'));

export const focusComposer = () => touch.get() || field()?.focus();

/** By session, the draft that is on its way, and those that were sent off behind it. @type {Map<string, {draft: Draft, steer: boolean}[]>} */
const sending = new Map();

/**
 * What has been added to a draft since a part of it was sent.
 * @param {Draft} draft
 * @param {Draft} sent
 */
const beyond = ({ text, attachments }, sent) => ({
  text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
  attachments: attachments.filter(({ id }) => !sent.attachments.some((each) => each.id === id)),
});

/**
 * @param {ShownSession} session
 * @param {boolean} steer
 */
async function send(session, steer) {
  const draft = draftOf(session.id).get();
  focusComposer();
  if (runOwnCommand(session, unfolded(draft), draft)) return;
  const line = sending.get(session.id) ?? [];
  if (line.push({ draft, steer }) > 1) return;
  sending.set(session.id, line);
  while (line.length && (await deliver(session, line[0]))) {
    const [sent] = line.splice(0, 1);
    for (const each of line) each.draft = { ...each.draft, ...beyond(each.draft, sent.draft) };
  }
  sending.delete(session.id);
}

/**
 * The draft stays until the hub has it, and what was typed meanwhile stays for good.
 * @param {ShownSession} shown
 * @param {{draft: Draft, steer: boolean}} request
 * @returns {Promise<boolean>} False if it failed.
 */
async function deliver(shown, { draft, steer }) {
  const session = shown.id;
  const { text, attachments } = draft;
  if (!text.trim() && !attachments.length) return true;
  // A second try would have the key of the draft as it is now.
  const kept = draftOf(session).get();
  const { key } = kept.text === text ? kept : draft;
  if (!(await act('prompt', { session, text: forAgent(shown, unfolded(draft)), attachments: attachments.map(({ id }) => id), key, steer }))) return false;
  setWatch({ from: null });
  editDraft(session, (now) => beyond(now, draft));
  return true;
}

/** @param {{session: ShownSession}} props */
export function Composer({ session }) {
  const draft = useStore(draftOf(session.id));
  const { text, attachments } = draft;
  const [caret, setCaret] = useState(0);
  const [dismissed, setDismissed] = useState('');
  const attaching = useAttaching(session.id);
  const busy = isBusy(session);
  const filled = Boolean(text.trim() || attachments.length);
  const ready = filled && !attaching.pending.length;
  useLayoutEffect(() => void (document.activeElement?.matches('input, dialog *') || focusComposer()), [session.id]);

  const read = () => {
    const { value = '', selectionStart = 0 } = field() ?? {};
    if (value !== draftOf(session.id).get().text) editText(session.id, value);
    setCaret(selectionStart);
  };
  const suggestions = useSuggestions(session, text, caret, (start, end, insert) => {
    field()?.setRangeText(insert, start, end, 'end');
    read();
  });
  const { list, field: listed, takes, current } = useList('Suggestions', dismissed === text ? [] : suggestions);

  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.isComposing || event.keyCode === 229 || takes(event)) return;
    if (event.key === 'Tab' && !event.shiftKey && current) current.run();
    else if (event.key === 'Escape' && list) setDismissed(text);
    else if (event.key === 'Escape' && busy && !event.repeat) act('stop', { session: session.id });
    else if (event.key !== 'Enter' || event.shiftKey || (touch.get() && !event.metaKey && !event.ctrlKey)) return;
    else if (!attaching.pending.length) send(session, event.metaKey || event.ctrlKey);
    event.preventDefault();
  };

  /** @param {ClipboardEvent} event */
  const paste = (event) => {
    attaching.paste(event);
    foldPaste(event, draft);
  };
  /** @param {ClipboardEvent} event */
  const copy = (event) => copyUnfolded(event, draft);

  const hint = busy ? 'Queue a message' : session.phase === 'saved' ? 'Send a message to resume this session' : `Message ${session.agent}`;
  return html`<div class="composer" data-dropping=${attaching.dropping || undefined}>
    ${list && html`<div class="dropdown above">${list}</div>`}
    <${Attachments} session=${session.id} attachments=${attachments} pending=${attaching.pending} />
    <${Pastes} session=${session.id} draft=${draft} />
    <div class="growing" data-text=${text.slice(0, 4000)}>
      <textarea id="message" rows="1" dir="auto" aria-label="Message" placeholder=${hint} value=${text}
        onInput=${read} onKeyUp=${read} onClick=${read} onKeyDown=${key} onPaste=${paste} onCopy=${copy} onCut=${copy}
        onBeforeInput=${(/** @type {InputEvent} */ event) => keepLabelsWhole(event, draft)} ...${listed} />
    </div>
    <div class="composer-bar">
      <div class="composer-options">
        <${Button} small icon="attach" label="Attach files" onClick=${() => document.getElementById('files')?.click()} />
        <input id="files" type="file" multiple hidden onChange=${attaching.choose} />
        <${Options} session=${session} />
      </div>
      <${Usage} usage=${session.usage} cost=${session.cost} />
      ${busy && filled && session.steerable &&
      html`<${Button} small title="Add this to the running turn (${spellKeys('Mod+Enter')})" inactive=${!ready} onClick=${() => send(session, true)}>Steer<//>`}
      ${busy && html`<${Button} key="stop" kind="danger" icon="stop" label="Stop" onClick=${() => act('stop', { session: session.id })} />`}
      ${(!busy || filled) && html`<${Button} key="send" kind="primary" icon="send" label=${busy ? 'Queue' : 'Send'} inactive=${!ready} onClick=${() => send(session, false)} />`}
    </div>
  </div>`;
}
