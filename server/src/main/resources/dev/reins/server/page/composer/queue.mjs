import { html } from 'htm/preact';
import { act } from '../link/call.mjs';
import { editDraft } from '../state/drafts.mjs';
import { Button } from '../ui/controls.mjs';
import { askText } from '../ui/dialogs.mjs';
import { offerUndo } from '../ui/toasts.mjs';
import { counted, excerpt } from '../ui/words.mjs';

/** @import { QueueItem, ShownSession } from '../link/types.mjs' */

/**
 * If the prompt has gone out meanwhile, the new text goes to the draft. A refused one with a masked secret is asked for
 * again, since a draft would send the mask.
 * @param {string} session
 * @param {Pick<QueueItem, 'id' | 'text'>} queued
 */
async function edit(session, { id, text: value }) {
  const text = await askText({ title: 'Edit the waiting prompt', label: 'Prompt', value, action: 'Save', rows: 6 });
  if (text === undefined || (await act('queue.edit', { session, id, text }))) return;
  if (value.includes('***') && text.includes('***')) await edit(session, { id, text });
  else editDraft(session, (draft) => ({ text: `${text}\n${draft.text}`.trim() }));
}

/**
 * @param {string} session
 * @param {QueueItem} queued
 */
async function remove(session, { id, text }) {
  if (!(await act('queue.remove', { session, id }))) return;
  offerUndo(`Removed ${text.trim() ? `“${excerpt(text)}”` : 'a prompt'} from the queue.`, () => act('queue.restore', { session, id }));
}

/**
 * The prompts that wait for their turn. Those of a session that is not live have negative ids, and can only be sent.
 * @param {{session: ShownSession}} props
 */
export function Queue({ session: { id: session, queue, phase } }) {
  const held = queue.filter(({ state }) => state !== 'queued').length;
  const mixed = held > 0 && held < queue.length;
  const sendable = queue.some(({ state }) => state === 'held') && phase !== 'starting' && phase !== 'failed';
  return (
    queue.length > 0 &&
    html`<section class="queue" aria-label="Queue">
      <div class="queue-title">
        <span>${mixed ? `${counted(queue.length - held, 'prompt')} queued, ${held} on hold` : `${counted(queue.length, 'prompt')} ${held ? 'on hold' : 'queued'}`}</span>
        ${sendable && html`<${Button} small onClick=${() => act('queue.resume', { session })}>Send now<//>`}
      </div>
      <ol>
        ${queue.map(
          (queued, i) =>
            html`<li key=${queued.id}>
              <span class="queue-text">${queued.text.slice(0, 300)}</span>
              ${queued.attached > 0 && html`<span class="badge">${counted(queued.attached, 'file')}</span>`}
              ${mixed && queued.state === 'held' && html`<span class="badge">on hold</span>`}
              ${queued.state === 'unconfirmed' && html`<span class="badge warning">${queued.mayLackSecret ? 'edit *** to send' : 'may have arrived'}</span>`}
              ${i > 0 && queued.id >= 0 && html`<${Button} small icon="send" label="Move up" onClick=${() => act('queue.move', { session, id: queued.id, to: i - 1 })} />`}
              ${queued.id >= 0 &&
              html`<${Button} small icon="edit" label="Edit" onClick=${() => void edit(session, queued)} />
                <${Button} small icon="close" label="Remove" onClick=${() => remove(session, queued)} />`}
            </li>`,
        )}
      </ol>
    </section>`
  );
}
