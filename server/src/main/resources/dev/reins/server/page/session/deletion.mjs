// Deleting a session. It means the same wherever it is asked for, and the dialog follows the session while it is open.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { act, useCall } from '../link/call.mjs';
import { view } from '../link/view.mjs';
import { go, route } from '../state/place.mjs';
import { useStore } from '../state/store.mjs';
import { Button, Callout, Check } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';
import { offerUndo, toast } from '../ui/toasts.mjs';
import { excerpt } from '../ui/words.mjs';

/** @import { ListedSession } from '../link/types.mjs' */
/** @typedef {{stop: boolean, onAgent: boolean}} Deletion */

/** @param {{session: string}} props */
function StayingWorktree({ session }) {
  const { result } = useCall('worktree.staying', { session });
  return html`<p>${result?.text ?? 'Its worktree stays.'}</p>`;
}

/** @param {{row: ListedSession, close: (deletion?: Deletion) => void}} props */
function DeleteDialog({ row, close }) {
  const { title, state, live, deletable, branch } = useStore(view)?.sidebar?.rows[row.id] ?? { ...row, live: false, deletable: false };
  const [ticked, setTicked] = useState(false);
  const stop = Boolean(live) && (state === 'working' || state === 'waiting');
  const onAgent = ticked && Boolean(deletable);
  return html`<${Dialog} title="Delete this session?" onClose=${close}>
    <div class="dialog-body">
      <p><b>${title}</b></p>
      <p>${onAgent ? 'It goes from the agent and from the history.' : 'It goes from the history. The agent keeps its own copy.'}</p>
      ${branch && html`<${StayingWorktree} session=${row.id} />`}
      ${stop && html`<${Callout} tone="warning">Its turn is still running, and will be stopped.<//>`}
      ${deletable && html`<${Check} label="Delete the agent's own copy too" hint="That cannot be undone." checked=${ticked} onValue=${setTicked} />`}
    </div>
    <div class="actions">
      <${Button} autofocus onClick=${() => close()}>Cancel<//>
      <${Button} kind="danger" onClick=${() => close({ stop, onAgent })}>${stop ? 'Stop and delete' : 'Delete'}${onAgent && ' for good'}<//>
    </div>
  <//>`;
}

/** @param {ListedSession} row */
export async function deleteSession(row) {
  const session = row.id;
  /** @type {Deletion | undefined} */
  const deletion = await openDialog((close) => html`<${DeleteDialog} row=${row} close=${close} />`);
  if (!deletion || !(await act('delete', { session, ...deletion }))) return;
  const wasShown = route.get().detail === session;
  if (wasShown) go('new');
  if (deletion.onAgent) toast(`Deleted “${excerpt(row.title)}” for good.`);
  else offerUndo(`Deleted “${excerpt(row.title)}”.`, async () => (await act('delete.undo', { session })) && wasShown && go('session', session));
}
