// The two frames of a draft: a part of a section with its bar, and the dialog of one entry.

import { html } from 'htm/preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { store } from '../state/store.mjs';
import { Button, Callout, submitting } from '../ui/controls.mjs';
import { confirm, Dialog, openDialog } from '../ui/dialogs.mjs';
import { Spinner } from '../ui/icons.mjs';
import { toast } from '../ui/toasts.mjs';
import { CLEAN, useDraft } from './draft.mjs';
import { keepFocus } from './fields.mjs';
import { report, send } from './state.mjs';

/** @import { ComponentChildren, FunctionComponent } from 'preact' */
/** @import { Store } from '../state/store.mjs' */
/** @import { Draft, Unsaved } from './draft.mjs' */
/** @import { Entry, Form } from './types.mjs' */

/**
 * Takes the focus to the field that kept a draft from being saved, and shows a reason that no field does.
 * @param {{draft: Draft, onSaved: () => void, buttons: ComponentChildren, shown: boolean, children: ComponentChildren, [attribute: string]: unknown}} props
 */
function DraftForm({ draft, onSaved, buttons, shown, children, ...rest }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const [busy, setBusy] = useState(false);
  const [placed, setPlaced] = useState(true);
  useLayoutEffect(() => {
    const field = /** @type {HTMLElement | null | undefined} */ (draft.correction && form.current?.querySelector('[aria-invalid], [data-problem]'));
    setPlaced(!draft.correction || Boolean(field));
    field?.closest('details')?.setAttribute('open', '');
    field?.focus();
    field?.scrollIntoView({ block: 'center' });
  }, [draft.correction]);
  const save = async () => {
    if (busy) return;
    setBusy(true);
    if (await draft.save()) onSaved();
    setBusy(false);
  };
  return html`<form ref=${form} class="settings-form" novalidate onSubmit=${submitting(save)} ...${rest}>
    ${children}
    ${shown &&
    html`<div class="save-bar">
      ${!placed && draft.correction && html`<${Callout} tone="bad">${draft.correction.message}<//>`}
      <p role="status" class=${draft.correction ? 'bad' : 'faint'}>${draft.correction ? 'Not saved' : draft.dirty && 'Unsaved changes'}</p>
      ${buttons}
      <${Button} kind="primary" type="submit" inactive=${busy}>${busy && html`<${Spinner} />`}Save<//>
    </div>`}
  </form>`;
}

/** @type {Map<string, Store<Unsaved>>} */
const sections = new Map();

/**
 * A section's unsaved changes, which wait while another screen is shown.
 * @param {string} section
 */
export function unsavedIn(section) {
  const held = sections.get(section) ?? store(CLEAN);
  sections.set(section, held);
  return held;
}

/** @param {{draft: Draft, children: ComponentChildren}} props */
export function SectionForm({ draft, children }) {
  const leaveBar = () => document.activeElement?.matches('body, .save-bar *') && document.getElementById('section-title')?.focus({ preventScroll: true });
  const discard = () => {
    leaveBar();
    draft.discard();
  };
  const saved = () => {
    leaveBar();
    toast('Saved.', { tone: 'good' });
  };
  return html`<${DraftForm} draft=${draft} shown=${draft.dirty} onSaved=${saved} buttons=${html`<${Button} onClick=${discard}>Discard<//>`}>${children}<//>`;
}

/** @typedef {{form: Form, noun: string, Fields: FunctionComponent<{draft: Draft}>}} Kind */

/** @param {{kind: Kind, name?: string, start: Record<string, unknown>, close: () => void}} props */
function EntryDialog({ kind, name, start, close }) {
  const [held] = useState(() => store({ ...CLEAN, changes: start }));
  const draft = useDraft(kind.form, name, held);
  /** @param {KeyboardEvent} event */
  const guard = async (event) => {
    if (event.key !== 'Escape' || event.defaultPrevented || !draft.dirty || draft.changes === start) return;
    event.preventDefault();
    if (await confirm({ title: 'Discard your changes?', body: 'They have not been saved.', action: 'Discard', danger: true })) close();
  };
  return html`<${Dialog} title=${name ? `Edit ${name}` : `New ${kind.noun}`} kind="wide" onClose=${close}>
    <${DraftForm} draft=${draft} shown onSaved=${close} onKeyDown=${guard} buttons=${html`<${Button} onClick=${() => close()}>Cancel<//>`}>
      <div class="settings-fields"><${kind.Fields} draft=${draft} /></div>
    <//>
  <//>`;
}

/**
 * @param {Kind} kind
 * @param {string | undefined} name Undefined for a new entry.
 * @param {Record<string, unknown>} [start] The changes to begin with.
 */
export const editEntry = (kind, name, start = {}) =>
  void openDialog((close) => html`<${EntryDialog} kind=${kind} name=${name} start=${start} close=${close} />`);

/** @param {{kind: Kind, entry: Entry}} props */
export function EntryButtons({ kind, entry: { name, stamps } }) {
  const remove = async () => {
    const body = kind.form === 'templates' ? 'Its sessions are kept.' : 'The secrets that you entered for it here leave the keychain too, unless you undo this.';
    if (!(await confirm({ title: `Remove the ${kind.noun} ${name}?`, body, action: 'Remove', danger: true }))) return;
    keepFocus();
    report(await send({ form: kind.form, name, remove: true, seen: stamps }, `the ${kind.noun} ${name}`));
  };
  return html`<${Button} small icon="edit" label="Edit ${name}" onClick=${() => editEntry(kind, name)} />
    <${Button} small icon="delete" label="Remove ${name}" onClick=${remove} />`;
}
