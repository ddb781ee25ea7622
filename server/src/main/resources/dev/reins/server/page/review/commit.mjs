// Committing a session's kept changes, and opening a pull request.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { act, call, messageOf, useCall } from '../link/call.mjs';
import { Button, Callout, Check, Field, Pending, submitting } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';
import { toast } from '../ui/toasts.mjs';

/** @import { Result } from '../link/call.mjs' */
/** @import { CommitRow } from '../link/types.mjs' */

/** A message that was written and not committed comes back the next time. @type {Map<string, string>} */
const unused = new Map();

/** @param {string[]} texts */
const warnings = (texts) => texts.map((text) => html`<${Callout} tone="warning">${text}<//>`);

/** @param {{session: string, given?: string, close: () => void}} props */
function CommitDialog({ session, given, close }) {
  const [includeMine, setIncludeMine] = useState(false);
  const [left, setLeft] = useState(/** @type {CommitRow[]} */ ([]));
  const [tries, setTries] = useState(0);
  const [typed, setTyped] = useState(given ?? unused.get(session));
  const [failure, setFailure] = useState(/** @type {{text: string, output?: string} | undefined} */ (undefined));
  const except = left.flatMap((file) => file.paths);
  const { result: plan, error } = useCall('commit.plan', { session, includeMine, except }, tries);
  const message = typed ?? plan?.message ?? '';
  const ready = Boolean(plan?.files.length && message.trim());

  const commit = async () => {
    if (!plan || !ready) return;
    setFailure(undefined);
    const outcome = await call('commit', { session, id: plan.id, includeMine, except, message }).catch((cause) => ({ committed: false, text: messageOf(cause), output: '' }));
    if (outcome.committed) {
      unused.delete(session);
      toast(outcome.text, { tone: 'good' });
      close();
    } else {
      setFailure(outcome);
      setTries(tries + 1);
    }
  };
  /** @param {string} text */
  const type = (text) => {
    unused.set(session, text);
    setTyped(text);
  };
  const ask = async () => (await act('commit.ask', { session, output: failure?.output ?? '' })) && close();

  const rows = [...left, ...(plan?.files ?? []).filter((file) => !except.includes(file.paths[0]))]
    .toSorted((a, b) => a.paths[0].localeCompare(b.paths[0]))
    .map(
      (file) =>
        html`<${Check} key=${file.paths[0]} label=${file.text} checked=${!left.includes(file)}
          onValue=${(/** @type {boolean} */ on) => setLeft(on ? left.filter((each) => each !== file) : [...left, file])} />`,
    );

  return html`<${Dialog} title=${plan?.files.length ? `Commit ${plan.summary}` : 'Commit'} kind="wide" onClose=${close}>
    <div class="dialog-body stack">
      ${!plan && html`<${Pending} error=${error} />`}
      ${plan &&
      html`${rows.length > 0 ? html`<div class="commit-files" role="group" aria-label="Files">${rows}</div>` : !plan.mixed && html`<p>The session has no uncommitted change.</p>`}
        ${plan.inferred && html`<p class="hint">${plan.inferred}</p>`}
        ${warnings(plan.caveats)}
        ${plan.mixed && html`<${Check} label="Include my changes to those files" hint="${plan.mixed} Otherwise they are left out." checked=${includeMine} onValue=${setIncludeMine} />`}
        ${plan.files.length > 0 &&
        html`<${Field} label="Message" rows="6" value=${message} onValue=${type} hint="Your other work, staged or not, stays as it is." />`}`}
      ${failure && html`<${Callout} tone="bad">${failure.text}<//>${failure.output && html`<pre class="quoted" tabindex="0">${failure.output}</pre>`}`}
    </div>
    <div class="actions">
      <${Button} autofocus onClick=${() => close()}>Cancel<//>
      ${failure?.output && html`<${Button} icon="send" onClick=${ask}>Have the agent fix it<//>`}
      <${Button} kind="primary" inactive=${!ready} onClick=${commit}>Commit<//>
    </div>
  <//>`;
}

/**
 * @param {string} session
 * @param {string} [message]
 */
export const commitChanges = (session, message) => openDialog((close) => html`<${CommitDialog} session=${session} given=${message} close=${close} />`);

/** @param {{outcome: Result<'pr'>}} props */
const Pushed = ({ outcome: { opened, url, problem, text } }) =>
  html`<p>${text}</p>
    ${problem && html`<${Callout} tone="bad">${problem}<//>`}
    ${url && html`<p><a href=${url} target="_blank" rel="noopener noreferrer">${opened ? 'Show the pull request' : 'Open the pull request there'}</a></p>`}`;

/** @param {{session: string, close: () => void}} props */
function PullRequestDialog({ session, close }) {
  const [names, setNames] = useState(/** @type {{branch?: string, base?: string}} */ ({}));
  const [typed, setTyped] = useState(/** @type {{branch?: string, base?: string, title?: string, body?: string}} */ ({}));
  const [outcome, setOutcome] = useState(/** @type {Result<'pr'> | undefined} */ (undefined));
  const [failure, setFailure] = useState('');
  const { result: plan, error } = useCall('pr.plan', { session, ...names }, failure);
  const shown = { branch: '', base: '', title: '', body: '', ...plan, ...typed };
  const ready = Boolean(plan && plan.branch === (shown.branch || plan.branch) && plan.base === (shown.base || plan.base) && shown.title.trim());

  const open = async () => {
    if (!plan || !ready) return;
    setFailure('');
    const { id, branch, base } = plan;
    await call('pr', { session, id, branch, base, title: shown.title, body: shown.body }).then(setOutcome, (cause) => setFailure(messageOf(cause)));
  };
  /** @param {keyof typeof typed} name */
  const field = (name) => ({ value: shown[name], onValue: (/** @type {string} */ text) => setTyped({ ...typed, [name]: text }) });
  const replan = () => setNames({ branch: typed.branch || undefined, base: typed.base || undefined });

  return html`<${Dialog} title="Open a pull request" kind="wide" onClose=${close}>
    <form class="dialog-body stack" onSubmit=${submitting(replan)}>
      ${outcome
        ? html`<${Pushed} outcome=${outcome} />`
        : html`${plan ? html`<pre class="quoted" tabindex="0">${plan.steps.join('\n')}</pre>${warnings(plan.caveats)}` : error ? html`<${Callout} tone="bad">${error}<//>` : html`<${Pending} />`}
          ${(plan || error) &&
          html`<div class="field-pair"><${Field} label="Branch" ...${field('branch')} onChange=${replan} /><${Field} label="Into" ...${field('base')} onChange=${replan} /></div>`}
          ${plan?.opens && html`<${Field} label="Title" ...${field('title')} /><${Field} label="Description" rows="4" ...${field('body')} />`}
          ${failure && html`<${Callout} tone="bad"><p class="lines">${failure}</p><//>`}`}
    </form>
    <div class="actions">
      <${Button} autofocus onClick=${() => close()}>${outcome ? 'Close' : 'Cancel'}<//>
      ${!outcome && html`<${Button} kind="primary" inactive=${!ready} onClick=${open}>${plan?.opens === false ? 'Push' : 'Push and open it'}<//>`}
    </div>
  <//>`;
}

/** @param {string} session */
export const openPullRequest = (session) => openDialog((close) => html`<${PullRequestDialog} session=${session} close=${close} />`);
