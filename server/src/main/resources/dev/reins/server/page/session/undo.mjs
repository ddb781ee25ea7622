// Undo and redo of a session's file changes, with the questions that come before them.

import { html } from 'htm/preact';
import { act } from '../link/call.mjs';
import { confirm } from '../ui/dialogs.mjs';
import { toast } from '../ui/toasts.mjs';

/** @import { Args } from '../link/call.mjs' */

/**
 * `/undo` and `/redo`, alone and with the number of a turn.
 * @param {string} session
 * @param {boolean} redo
 */
export const restoring = (session, redo) => ({
  run: () => restore({ session, redo }),
  /** @param {string} turn */
  take(turn) {
    if (!/^[1-9]\d*$/.test(turn)) throw new Error(`/${redo ? 'redo' : 'undo'} takes only the number of a turn. The Changes panel does single files.`);
    return restore({ session, redo, turn: Number(turn) });
  },
});

/**
 * Takes changes back or puts them back. It asks before it reverts what may not be the agent's, and before it overwrites later edits.
 * @param {Args<'undo'>} request
 * @returns {Promise<void>}
 */
export async function restore(request) {
  const outcome = await act('undo', request);
  if (!outcome) return;
  const seen = { ...request, turn: request.redo ? request.turn : outcome.turn, confirmed: true };
  if (outcome.status === 'unconfirmed') {
    const body = html`<p>${outcome.text}</p><p class="quoted code">${outcome.listing.join('\n')}</p>`;
    if (await confirm({ title: outcome.question, body, action: 'Revert', danger: true })) await restore(seen);
  } else if (outcome.status === 'conflicts') {
    if (await confirm({ title: 'Overwrite later changes?', body: outcome.text, action: 'Overwrite', danger: true })) await restore({ ...seen, force: true });
  } else {
    toast(outcome.caveats.length ? `${outcome.text.replace(/\.?$/, '.')} ${outcome.caveats.join(' ')}` : outcome.text);
  }
}
