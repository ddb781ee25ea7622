// A new worktree's set-up: accepting the repository's own script, and following whichever runs.

import { html } from 'htm/preact';
import { useEffect, useState } from 'preact/hooks';
import { act, call, useCall } from '../link/call.mjs';
import { Button } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';

/** @import { Args } from '../link/call.mjs' */

const POLL_MS = 400;

/**
 * Asks about the repository's set-up file, if it has one that was not accepted.
 * @param {Args<'worktree.setup'>} source
 * @returns {Promise<boolean>} Whether to go on.
 */
export async function settleSetupFile(source) {
  const { introduction, text, digest } = await call('worktree.setup', source);
  if (!digest) return true;
  /** @type {'accept' | 'skip' | undefined} */
  const answer = await openDialog(
    (close) =>
      html`<${Dialog} title="Run this repository's set-up?" kind="wide" onClose=${close}>
        <div class="dialog-body">
          <p>${introduction} If you accept it, it also runs in later worktrees, until its text changes.</p>
          <pre class="quoted" tabindex="0">${text}</pre>
        </div>
        <div class="actions">
          <${Button} autofocus onClick=${() => close()}>Cancel<//>
          <${Button} onClick=${() => close('skip')}>Go on without it<//>
          <${Button} kind="primary" onClick=${() => close('accept')}>Accept and run<//>
        </div>
      <//>`,
  );
  if (answer === 'accept') await call('worktree.accept', { ...source, digest });
  return Boolean(answer);
}

/** @param {{setupKey: string}} props The key that the `create` call was given. */
export function SetupProgress({ setupKey: key }) {
  const [polls, setPolls] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setPolls((count) => count + 1), POLL_MS);
    return () => clearInterval(timer);
  }, []);
  const { result } = useCall('worktree.progress', { key }, polls);
  if (!result?.step) return null;
  return html`<div class="stack">
    <p role="status">${result.step}</p>
    ${result.lines.length > 0 && html`<pre class="quoted" tabindex="0">${result.lines.join('\n')}</pre>`}
    <div class="actions leading"><${Button} small icon="stop" onClick=${() => act('worktree.stop', { key })}>Stop the set-up<//></div>
  </div>`;
}
