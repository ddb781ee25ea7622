// The comments that wait to go to the agent, and the agent that reviews.

import { html } from 'htm/preact';
import { useEffect } from 'preact/hooks';
import { act, useCall } from '../link/call.mjs';
import { cramped, panel } from '../state/place.mjs';
import { Button } from '../ui/controls.mjs';
import { askText } from '../ui/dialogs.mjs';
import { Spinner } from '../ui/icons.mjs';
import { toast } from '../ui/toasts.mjs';
import { counted } from '../ui/words.mjs';
import { reviewChanged, revise } from './state.mjs';

/** @import { ShownComment } from '../link/types.mjs' */

const REVIEW_POLL_MS = 1000;

/** @param {{session: string, comment: ShownComment, quoting?: boolean}} props `quoting` shows its code too. */
export function Comment({ session, comment: { id, place, state, gone, kept, code, text }, quoting }) {
  const reword = async () => {
    const words = await askText({ title: place, label: 'Comment', value: text, action: 'Keep', rows: 5 });
    if (words !== undefined) await revise('comments.keep', { session, id, text: words });
  };
  return html`<div class="comment" data-kept=${kept}>
    <div class="comment-head">
      <span class="hint"><span class="code">${place}</span>${state && html` · <span class=${gone ? 'warning' : undefined}>${state}</span>`}</span>
      ${!kept && html`<${Button} small icon="check" label="Keep the finding on ${place}" onClick=${() => revise('comments.keep', { session, id })}>Keep<//>`}
      <${Button} small icon="edit" label="Change the comment on ${place}" onClick=${reword} />
      <${Button} small icon="delete" label="Drop the comment on ${place}" onClick=${() => revise('comments.drop', { session, id })} />
    </div>
    ${(quoting || gone) && code.length > 0 && html`<pre class="quoted" tabindex="0">${code.join('\n')}</pre>`}
    <p dir="auto">${text}</p>
  </div>`;
}

/** @param {{session: string, stamp: string}} props */
export function WaitingComments({ session, stamp }) {
  const { result } = useCall('comments', { session }, stamp);
  const reviewing = result?.reviewing ?? undefined;
  useEffect(() => {
    const timer = reviewing === undefined ? undefined : setTimeout(reviewChanged, REVIEW_POLL_MS);
    return () => clearTimeout(timer);
  }, [result]);
  const comments = result?.comments ?? [];
  const kept = comments.filter((each) => each.kept).length;
  const send = async () => (await revise('comments.send', { session })) && cramped.get() && panel.set('');
  return html`${reviewing !== undefined &&
    html`<div class="toolbar" role="status">
      <${Spinner} /><span class="hint">An agent is reading the changes. ${reviewing}</span>
      <${Button} small onClick=${() => revise('review.stop', { session })}>Stop<//>
    </div>`}
    ${comments.length > 0 &&
    html`<section class="box waiting-comments" aria-label="Comments">
      <details open=${kept < comments.length}>
        <summary>${counted(comments.length, 'comment')}${kept < comments.length && `, ${comments.length - kept} to keep or drop`}</summary>
        ${comments.map((comment) => html`<${Comment} key=${comment.id} session=${session} comment=${comment} quoting />`)}
      </details>
      ${kept > 0 && html`<${Button} small kind="primary" icon="send" onClick=${send}>Send ${counted(kept, 'comment')}<//>`}
    </section>`}`;
}

/**
 * Has an agent review the session's changes.
 * @param {string} session
 * @param {string} [agent] Without one it is the session's own.
 */
export async function askForReview(session, agent) {
  const reviewed = act('review', { session, agent });
  panel.set('changes');
  const started = setTimeout(reviewChanged, REVIEW_POLL_MS / 4);
  const outcome = await reviewed;
  clearTimeout(started);
  reviewChanged();
  if (outcome) toast(outcome.text);
}
