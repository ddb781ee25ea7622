// Going back to just before a prompt, in the conversation, the files or both.

import { html } from 'htm/preact';
import { act } from '../link/call.mjs';
import { editDraft } from '../state/drafts.mjs';
import { go } from '../state/place.mjs';
import { Button, Callout } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';
import { pick } from '../ui/list.mjs';
import { toast } from '../ui/toasts.mjs';

/** @import { Args, Result } from '../link/call.mjs' */

/** @param {{plan: Result<'rewind.plan'>, close: (target?: Args<'rewind'>['target']) => void}} props */
const RewindDialog = ({ plan: { turn, text, listing, caveats, conflicts, choices }, close }) =>
  html`<${Dialog} title="Rewind to just before turn ${turn}?" kind="wide" onClose=${close}>
    <div class="dialog-body stack">
      <p>The prompt returns to the draft. The conversation goes on in a new session, and this one stays as it is.</p>
      ${conflicts ? html`<${Callout} tone="warning">${text}<//>` : html`<p>${text}</p>`}
      ${listing.length > 0 && html`<pre class="quoted" tabindex="0">${listing.join('\n')}</pre>`}
      ${caveats.map((caveat) => html`<${Callout} tone="warning">${caveat}<//>`)}
    </div>
    <div class="actions">
      <${Button} autofocus onClick=${() => close()}>Cancel<//>
      ${choices.toReversed().map(
        ({ target, label }) =>
          html`<${Button} kind=${target === choices[0].target ? 'primary' : conflicts ? 'danger' : undefined} onClick=${() => close(target)}>${label}<//>`,
      )}
    </div>
  <//>`;

/** @param {Args<'rewind.plan'>} request A turn, or the row of a message. */
export async function rewind(request) {
  const plan = await act('rewind.plan', request);
  /** @type {Args<'rewind'>['target'] | undefined} */
  const target = plan && (await openDialog((close) => html`<${RewindDialog} plan=${plan} close=${close} />`));
  const done = plan && target && (await act('rewind', { session: request.session, turn: plan.turn, target, force: plan.conflicts }));
  if (!done) return;
  editDraft(done.session, ({ text, attachments }) => ({ text: `${done.text}\n${text}`.trim(), attachments: [...done.attachments, ...attachments] }));
  if (done.lost.length) toast(`Attach again: ${done.lost.join(', ')}.`);
  go('session', done.session);
}

/**
 * `/rewind`, alone and with the number of a turn.
 * @param {string} session
 */
export const rewinding = (session) => ({
  async run() {
    const prompts = (await act('rewind.prompts', { session }))?.prompts;
    const items = prompts?.map(({ turn, text }) => ({ label: `Turn ${turn}`, detail: text, run: () => rewind({ session, turn }) }));
    if (items) await (items.length ? pick('Rewind to just before', items) : toast('There is no prompt to go back to.'));
  },
  /** @param {string} turn */
  take(turn) {
    if (!/^[1-9]\d{0,8}$/.test(turn)) throw new Error('/rewind takes only the number of a turn.');
    return rewind({ session, turn: Number(turn) });
  },
});
