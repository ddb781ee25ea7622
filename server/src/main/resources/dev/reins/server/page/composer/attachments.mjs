// Files that are picked, dropped or pasted. Each goes to the hub at once, and the draft keeps its id.

import { html } from 'htm/preact';
import { useEffect, useState } from 'preact/hooks';
import { call, messageOf } from '../link/call.mjs';
import { editDraft } from '../state/drafts.mjs';
import { Button } from '../ui/controls.mjs';
import { Icon, Spinner } from '../ui/icons.mjs';
import { offerUndo, toast } from '../ui/toasts.mjs';

const MAX_BYTES = 20 * 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    if (file.size > MAX_BYTES) throw new Error(`Cannot attach ${file.name}: it is larger than the limit of 20 MiB. Name its path in the prompt instead.`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:([^]*,)?/, ''));
    reader.onerror = () => reject(new Error(`Cannot attach ${file.name}: it is a folder, or cannot be read.`));
    reader.readAsDataURL(file);
  });

/** @param {string} session */
export function useAttaching(session) {
  const [pending, setPending] = useState(/** @type {File[]} */ ([]));
  const [dropping, setDropping] = useState(false);

  /** @param {FileList | null | undefined} list */
  const attach = async (list) => {
    const files = [...(list ?? [])];
    setPending((before) => [...before, ...files]);
    for (const file of files) {
      try {
        const { id } = await call('attach', { session, name: file.name, data: await base64(file) });
        editDraft(session, ({ attachments }) => ({ attachments: [...attachments, { id, name: file.name }] }));
      } catch (failure) {
        toast(messageOf(failure), { tone: 'bad' });
      }
      setPending((before) => before.filter((each) => each !== file));
    }
  };

  useEffect(() => {
    /** @param {DragEvent} event */
    const drag = (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDropping(event.type === 'dragover');
      if (event.type === 'drop') attach(event.dataTransfer.files);
    };
    const listening = new AbortController();
    for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) addEventListener(type, drag, { signal: listening.signal });
    return () => listening.abort();
  }, [session]);

  return {
    pending,
    dropping,
    /** Office programs put a picture of copied text beside it. @param {ClipboardEvent} event */
    paste(event) {
      const data = event.clipboardData;
      if (!data?.files.length || (data.types.includes('text/html') && data.getData('text/plain'))) return;
      event.preventDefault();
      attach(data.files);
    },
    /** @param {Event} event */
    choose(event) {
      const input = /** @type {HTMLInputElement} */ (event.target);
      attach(input.files);
      input.value = '';
    },
  };
}

/** @param {{session: string, attachments: {id: string, name: string}[], pending: File[]}} props */
export function Attachments({ session, attachments, pending }) {
  /** @param {number} at */
  const remove = (at) => {
    const gone = attachments[at];
    editDraft(session, (draft) => ({ attachments: draft.attachments.filter(({ id }) => id !== gone.id) }));
    offerUndo(`Removed the attachment ${gone.name}.`, () => editDraft(session, (draft) => ({ attachments: draft.attachments.toSpliced(at, 0, gone) })));
  };
  return (
    attachments.length + pending.length > 0 &&
    html`<ul class="media" aria-label="Attachments">
      ${attachments.map(
        ({ id, name }, i) =>
          html`<li key=${id} class="chip"><${Icon} name="file" /><span>${name}</span><${Button} small icon="close" label="Remove ${name}" onClick=${() => remove(i)} /></li>`,
      )}
      ${pending.map(({ name }) => html`<li class="chip"><${Spinner} /><span>${name}</span></li>`)}
    </ul>`
  );
}
