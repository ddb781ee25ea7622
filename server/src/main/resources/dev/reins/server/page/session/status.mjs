// How the session stands, above the composer: what it is doing, and what keeps it from going on.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { Counts } from '../conversation/diff.mjs';
import { act } from '../link/call.mjs';
import { reviewLatest } from '../state/place.mjs';
import { store, useStore } from '../state/store.mjs';
import { Button, Callout, CopyButton, Field, submitting } from '../ui/controls.mjs';
import { Spinner } from '../ui/icons.mjs';
import { counted, duration } from '../ui/words.mjs';
import { fork, isOwner } from './actions.mjs';
import { restore } from './undo.mjs';

/** @import { AuthMethodEnvironment, SessionProgress, ShownSession, SignInOffer } from '../link/types.mjs' */

/** @param {{session: ShownSession}} props */
export function Status({ session }) {
  const { seconds, silence, snapshot, download, changed } = session.progress ?? {};
  if (session.questions?.length) return null;
  if (download) return html`<${Installing} agent=${session.agent} download=${download} />`;
  if (session.state === 'starting' || session.state === 'working' || snapshot) {
    const steps = session.plan ?? [];
    const at = steps.findIndex((step) => step.status === 'in_progress');
    const words = snapshot ?? (session.state === 'starting' ? `Starting ${session.agent}` : at < 0 ? 'Working' : steps[at].text);
    const facts = [at >= 0 && `step ${at + 1} of ${steps.length}`, seconds && duration(seconds), silence && `silent for ${duration(silence)}`];
    return html`<p class="status"><${Spinner} /><span class="status-words">${words}</span><span>${facts.filter(Boolean).join(' · ')}</span></p>`;
  }
  return (
    changed &&
    html`<div class="status changed">
      <span class="status-words">${counted(changed.files, 'file')} changed</span><${Counts} ...${changed} />
      <${Button} kind="quiet" small icon="undo" onClick=${() => restore({ session: session.id })}>Undo<//>
      <${Button} small onClick=${reviewLatest}>Review<//>
    </div>`
  );
}

/** @param {{agent: string, download: NonNullable<SessionProgress['download']>}} props */
function Installing({ agent, download: { stage, version, bytes, total } }) {
  const words = stage === 'waiting' ? 'Waiting for another Reins to install' : stage === 'unpacking' ? 'Unpacking' : 'Downloading';
  /** @param {number} count */
  const megabytes = (count) => (count / 1e6).toFixed(1);
  return html`<p class="status">
    <span class="status-words">${words} ${agent} ${version}</span>
    <progress aria-label="Download" ...${stage === 'downloading' && total > 0 ? { value: bytes, max: total } : {}} />
    <span>${megabytes(bytes)}${total > 0 && ` of ${megabytes(total)}`} MB</span>
  </p>`;
}

const dismissed = store(/** @type {string[]} */ ([]));

/**
 * Such as a template that has changed. The Runtime panel keeps them once they are dismissed.
 * @param {{session: ShownSession}} props
 */
export function Shortfalls({ session: { id, shortfalls = [] } }) {
  const mark = JSON.stringify([id, shortfalls]);
  const marks = useStore(dismissed);
  if (marks.includes(mark) || !shortfalls.length) return null;
  return html`<${Callout} tone="warning">
    ${shortfalls.map((text) => html`<p>${text}</p>`)}
    <div class="actions"><${Button} small onClick=${() => dismissed.set([...marks, mark])}>Dismiss<//></div>
  <//>`;
}

/** @param {{session: ShownSession}} props */
export function Standing({ session: { id: session, phase, problem, signIn, owned, saved, entries } }) {
  if (signIn && (signIn.underWay || problem?.needsSignIn)) return html`<${SigningIn} session=${session} signIn=${signIn} why=${problem?.text} opened=${phase !== 'failed'} />`;
  if (phase === 'out_of_reach') {
    return html`<${Callout}>
      <p>This session is open in a Reins that is of another version, or does not answer. It is followed here, and you can go on with it once that has ended.</p>
      ${isOwner() && html`<div class="actions"><${Button} small icon="branch" onClick=${() => fork({ session })}>Go on in a fork<//></div>`}
    <//>`;
  }
  const down = phase === 'lost' || phase === 'failed';
  if (!problem && !down) return null;
  return html`<${Callout} tone="bad">
    <p>${problem?.text ?? 'The agent is not running.'}</p>
    ${problem?.stderr && html`<details><summary>The agent's last output</summary><pre class="quoted" tabindex="0">${problem.stderr}</pre></details>`}
    ${down && owned &&
    html`<div class="actions">
      <${Button} small onClick=${() => act('start', { session })}>${phase === 'lost' ? 'Restart and resume' : 'Try again'}<//>
      ${saved && entries > 0 && html`<${Button} small onClick=${() => fork({ session, context: true })}>Go on from a briefing<//>`}
    </div>`}
  <//>`;
}

/** @param {{session: string, signIn: SignInOffer, why?: string, opened: boolean}} props */
function SigningIn({ session, signIn: { command, methods, underWay }, why, opened }) {
  const cancel = html`<${Button} small onClick=${() => act('sign-in.cancel', { session })}>Cancel<//>`;
  return html`<section class="card" aria-label="Sign in">
    <h2 class="card-title">Sign in to the agent</h2>
    <div class="card-body" tabindex="0">
      ${underWay?.printed && html`<pre class="quoted">${underWay.printed}</pre>`}
      ${underWay?.wanted
        ? html`<${Variables} session=${session} wanted=${underWay.wanted}>${cancel}<//>`
        : underWay
          ? html`<div class="status"><${Spinner} /><span class="status-words">Waiting for the agent</span>${cancel}</div>`
          : html`<p class="hint" role="alert">${why}</p>
              <div class="actions leading">
                ${methods.map(({ id, name }) => html`<${Button} onClick=${() => act('sign-in', { session, method: id })}>${name}<//>`)}
              </div>
              <p>${methods.length ? 'Or run' : 'Run'} this in a terminal on the hub's machine, and then try again:</p>
              <div class="command"><code>${command}</code><${CopyButton} label="Copy the command" text=${() => command} /></div>
              <div class="actions leading"><${Button} small onClick=${() => act(opened ? 'queue.resume' : 'start', { session })}>Try again<//></div>`}
    </div>
  </section>`;
}

/** @param {{session: string, wanted: AuthMethodEnvironment, children: unknown}} props */
function Variables({ session, wanted, children }) {
  const [values, setValues] = useState(/** @type {Record<string, string>} */ ({}));
  return html`<form class="stack" onSubmit=${submitting(() => act('sign-in.enter', { session, values }))}>
    ${wanted.variables.map(
      ({ name, label, secret, optional }) =>
        html`<${Field} label=${label} type=${secret ? 'password' : 'text'} required=${!optional} autocomplete="off" hint=${wanted.link && `See ${wanted.link}`}
          value=${values[name] ?? ''} onValue=${(/** @type {string} */ value) => setValues({ ...values, [name]: value })} />`,
    )}
    <div class="actions leading"><${Button} small kind="primary" type="submit">Sign in<//>${children}</div>
  </form>`;
}
