// A session's worktree: reviewing, merging and dropping it, and the ways out of a conflict.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { Diffs } from '../conversation/diff.mjs';
import { act, useCall } from '../link/call.mjs';
import { go } from '../state/place.mjs';
import { Button, Check, Pending } from '../ui/controls.mjs';
import { confirm, Dialog, openDialog } from '../ui/dialogs.mjs';
import { toast } from '../ui/toasts.mjs';
import { counted } from '../ui/words.mjs';

/** @import { Args, Result } from '../link/call.mjs' */
/** @typedef {Args<'worktree.merge'>} MergeRequest */
/** @typedef {'agent' | 'ours' | 'theirs' | 'markers'} WayOut */

/** @param {{session: string, close: (request?: MergeRequest) => void}} props */
function ReviewDialog({ session, close }) {
  const { result, error } = useCall('worktree.review', { session });
  const [commits, setCommits] = useState(false);
  const [ignored, setIgnored] = useState(false);
  return html`<${Dialog} title="Unmerged work" kind="wide" onClose=${close}>
    <div class="dialog-body">
      ${result
        ? html`<p>The worktree holds ${result.size} that your folder lacks.</p>
            <${Diffs} files=${result.files} numbered />
            ${result.commits > 0 &&
            html`<${Check} label="Keep its ${counted(result.commits, 'commit')}" hint="They go on your branch. Otherwise all comes as uncommitted changes."
              checked=${commits} onValue=${setCommits} />`}
            ${result.ignored.length > 0 &&
            html`<${Check} label="Bring its ignored files too" hint=${result.ignored.join(', ')} checked=${ignored} onValue=${setIgnored} />`}`
        : html`<${Pending} error=${error} />`}
    </div>
    <div class="actions">
      <${Button} autofocus onClick=${() => close()}>Close<//>
      <${Button} kind="primary" inactive=${!result} onClick=${() => close({ session, commits, ignored })}>Merge<//>
    </div>
  <//>`;
}

/** @param {string} session */
export async function reviewWorktree(session) {
  /** @type {MergeRequest | undefined} */
  const request = await openDialog((close) => html`<${ReviewDialog} session=${session} close=${close} />`);
  if (request) await mergeWorktree(request);
}

/** @param {{outcome: Result<'worktree.merge'>, commits?: boolean, close: (way?: WayOut) => void}} props */
const ConflictDialog = ({ outcome, commits, close }) =>
  html`<${Dialog} title="How shall the conflict be settled?" kind="wide" onClose=${close}>
    <div class="dialog-body">
      <p>${outcome.text} You can also combine the lines yourself, in either place, and merge again.</p>
      <pre class="quoted" tabindex="0">${outcome.lines}</pre>
    </div>
    <div class="actions">
      <${Button} autofocus onClick=${() => close()}>Cancel<//>
      ${!commits && html`<${Button} onClick=${() => close('markers')}>Write markers<//>`}
      <${Button} onClick=${() => close('ours')}>Keep mine<//>
      <${Button} onClick=${() => close('theirs')}>Take the worktree's<//>
      <${Button} kind="primary" onClick=${() => close('agent')}>Ask the agent<//>
    </div>
  <//>`;

/** @param {MergeRequest} request */
export async function mergeWorktree(request) {
  const outcome = await act('worktree.merge', request);
  if (!outcome) return;
  if (!outcome.conflicts) return void toast(outcome.text, { tone: 'good' });
  /** @type {WayOut | undefined} */
  const way = await openDialog((close) => html`<${ConflictDialog} outcome=${outcome} commits=${request.commits} close=${close} />`);
  if (way === 'agent') await askAgent(request);
  else if (way) await mergeWorktree({ ...request, resolution: way });
}

/** @param {MergeRequest} request */
async function askAgent(request) {
  const outcome = await act('worktree.ask', request);
  if (!outcome) return;
  go('session', request.session);
  toast(outcome.conflicts ? 'The agent has the conflict. Merge again when it is done.' : outcome.text);
}

/** @param {string} session */
export async function dropWorktree(session) {
  const loss = await act('worktree.loss', { session });
  const body = html`<p>${loss?.text ?? 'All its work has been brought back.'}</p><p>The session goes on in the original folder. ${loss?.generated}</p>`;
  if (!loss || !(await confirm({ title: 'Drop this worktree?', body, action: 'Drop', danger: true }))) return;
  if (await act('worktree.drop', { session, force: Boolean(loss.text) })) toast('Dropped the worktree and its branch.', { tone: 'good' });
}
