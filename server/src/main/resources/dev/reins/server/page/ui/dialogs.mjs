import { html } from 'htm/preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { store, useStore } from '../state/store.mjs';
import { Button, Field, submitting } from './controls.mjs';

/** @import { ComponentChildren } from 'preact' */

const stack = store(/** @type {{content: ComponentChildren}[]} */ ([]));

/**
 * Shows a dialog until it calls `close`.
 * @template T
 * @param {(close: (outcome?: T) => void) => ComponentChildren} draw
 * @returns {Promise<T | undefined>} What it was closed with, once the focus is back where it was.
 */
export function openDialog(draw) {
  return new Promise((resolve) => {
    const shown = {
      content: draw((outcome) => {
        stack.set(stack.get().filter((each) => each !== shown));
        setTimeout(() => resolve(outcome));
      }),
    };
    stack.set([...stack.get(), shown]);
  });
}

export const Dialogs = () => useStore(stack).map((each) => html`<div key=${each}>${each.content}</div>`);

/**
 * Closes a dialog. Chromium gives the focus back to a text field without its caret, and the field then takes no typing
 * until it is focused anew. If what had the focus has gone, the message field gets it.
 * @param {HTMLDialogElement | null} dialog
 */
function shut(dialog) {
  if (!dialog?.open) return;
  dialog.close();
  const back = document.activeElement;
  if (back instanceof HTMLElement && back !== document.body && !dialog.contains(back)) {
    back.blur();
    back.focus({ preventScroll: true });
  } else if (!matchMedia('(pointer: coarse)').matches) {
    document.getElementById('message')?.focus();
  }
}

/**
 * A modal dialog. One of the kind `picker` shows no title.
 * @param {{title: string, kind?: 'wide' | 'full' | 'picker', onClose: () => void, children: ComponentChildren}} props
 */
export function Dialog({ title, kind, onClose, children }) {
  const id = useId();
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => shut(dialog);
  }, []);
  /** @param {Event} event */
  const outside = (event) => kind === 'picker' && event.target === element.current && onClose();
  /** A file input's cancel event bubbles up to here too. @param {Event} event */
  const cancel = (event) => event.target === element.current && shut(element.current);
  return html`<dialog ref=${element} class="dialog ${kind ?? ''}" aria-labelledby=${id} onCancel=${cancel} onClose=${() => onClose()} onClick=${outside}>
    <h2 id=${id} class=${kind === 'picker' ? 'unseen' : undefined}>${title}</h2>
    ${children}
  </dialog>`;
}

/**
 * Asks before something is done. The focus starts on Cancel.
 * @param {{title: string, body: ComponentChildren, action: string, danger?: boolean, wide?: boolean}} question
 * @returns {Promise<boolean | undefined>}
 */
export const confirm = ({ title, body, action, danger, wide }) =>
  openDialog(
    (close) =>
      html`<${Dialog} title=${title} kind=${wide ? 'wide' : undefined} onClose=${close}>
        <div class="dialog-body">${body}</div>
        <div class="actions">
          <${Button} autofocus onClick=${() => close()}>Cancel<//>
          <${Button} kind=${danger ? 'danger' : 'primary'} onClick=${() => close(true)}>${action}<//>
        </div>
      <//>`,
  );

/** @typedef {{title: string, label: string, value: string, action: string, hint?: string, rows?: number}} TextQuestion */

/** @param {TextQuestion & {close: (text?: string) => void}} props */
function TextDialog({ title, value, action, close, ...field }) {
  const [text, setText] = useState(value);
  return html`<${Dialog} title=${title} onClose=${close}>
    <form class="stack" onSubmit=${submitting(() => close(text))}>
      <${Field} ...${field} value=${text} onValue=${setText} onFocus=${(/** @type {any} */ event) => field.rows || event.target.select()} />
      <div class="actions">
        <${Button} onClick=${() => close()}>Cancel<//>
        <${Button} kind="primary" type="submit">${action}<//>
      </div>
    </form>
  <//>`;
}

/**
 * @param {TextQuestion} question
 * @returns {Promise<string | undefined>}
 */
export const askText = (question) => openDialog((close) => html`<${TextDialog} ...${question} close=${close} />`);
