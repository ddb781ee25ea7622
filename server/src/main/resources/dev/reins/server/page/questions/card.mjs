// The oldest open question. Its card never takes the focus, and takes no answer until typing and clicking have paused.

import { html } from 'htm/preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { focusComposer } from '../composer/composer.mjs';
import { Diffs } from '../conversation/diff.mjs';
import { Markdown } from '../conversation/markdown.mjs';
import { act } from '../link/call.mjs';
import { Button, Callout, Facts, memo } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { Menu } from '../ui/menu.mjs';
import { toast } from '../ui/toasts.mjs';
import { spellKeys } from '../ui/words.mjs';
import { Form } from './form.mjs';

/** @import { PermissionCard, QuestionCard, ShownSession, UrlCard } from '../link/types.mjs' */
/** @import { Args, Result } from '../link/call.mjs' */
/** @typedef {Omit<Args<'answer'>, 'session' | 'question'>} Reply */
/** @template Q @typedef {{question: Q, session: string, armed: boolean, answer: (reply: Reply) => Promise<Result<'answer'> | undefined>}} Props */

const PAUSE_MS = 600;

/** @param {{session: ShownSession}} props */
export function Questions({ session: { id, agent, questions = [] } }) {
  const [first] = questions;
  return first && html`<${Card} key=${first.id} question=${first} session=${id} agent=${agent} count=${questions.length} />`;
}

function useArming() {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    if (armed) return;
    let timer = 0;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => setArmed(true), PAUSE_MS);
    };
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown']) addEventListener(type, wait, { capture: true, signal: listening.signal });
    wait();
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [armed]);
  return armed;
}

const Card = memo((/** @type {{question: QuestionCard, session: string, agent: string, count: number}} */ { question, session, agent, count }) => {
  const armed = useArming();
  useLayoutEffect(() => () => void (document.activeElement?.closest('#question') && focusComposer()), []);
  /** @param {Reply} reply */
  const answer = (reply) => act('answer', { session, question: question.id, ...reply });
  const Body = { permission: Permission, form: Form, url: Address }[question.kind];
  return html`<section id="question" class="card asking" aria-labelledby="question-title" tabindex="-1">
    <div class="card-title">
      <${Icon} name=${{ permission: 'shield', form: 'edit', url: 'fetch' }[question.kind]} />
      <h2 id="question-title">${agent} asks ${question.asks}</h2>
      ${count > 1 && html`<span class="badge">1 of ${count}</span>`}<kbd title="Go to the question">${spellKeys('Mod+J')}</kbd>
    </div>
    <${Body} question=${question} session=${session} armed=${armed} answer=${answer} />
  </section>`;
});

/** @param {Props<PermissionCard>} props */
function Permission({ question, session, armed, answer }) {
  const { command, reason, paths, files, input, notes, plan, options, rules, ruleReach } = question;
  /** @param {boolean} everywhere */
  const itemsFor = (everywhere) => {
    const where = everywhere ? ruleReach.everywhere : ruleReach.project;
    /** @param {string} rule */
    const save = async (rule) => (await act('rule', { session, question: question.id, rule, everywhere })) && toast(`Saved for ${where}: ${rule}`, { tone: 'good' });
    return rules.map(({ rule, text, reach }) => ({
      label: everywhere ? `Everywhere: ${text}` : text,
      detail: everywhere ? `It holds for ${where}.` : `${reach} It holds for ${where}.`,
      group: where,
      run: () => save(rule),
    }));
  };
  const ruleItems = () => [...itemsFor(false), ...itemsFor(true)];
  return html`<div class="card-body" tabindex="0">
      ${plan.length > 0 && html`<${Markdown} blocks=${plan} />`}
      ${command && html`<pre class="command">${command}</pre>`}
      ${reason && html`<${Callout} tone="warning">${reason}<//>`}
      ${paths.map(({ path, outside }) => html`<p><code>${path}</code> ${outside && html`<span class="badge warning">outside the workspace</span>`}</p>`)}
      ${files.length > 0 && html`<div class="box"><${Diffs} files=${files} /></div>`}
      ${input.length > 0 && html`<${Facts} code pairs=${input} />`}
      ${notes.map((note) => html`<p class="note">${note}</p>`)}
    </div>
    <div class="actions leading">
      ${options.map(
        ({ id, name, effect, once }) =>
          html`<${Button} kind=${once ? 'primary' : undefined} inactive=${!armed} onClick=${() => answer({ answer: 'choose', option: id })}>
            <span>${name}${effect && html` <small>${effect}</small>`}</span>
          <//>`,
      )}
      ${rules.length > 0 && html`<${Menu} label="Allow and save a rule" inactive=${!armed} items=${ruleItems}>Allow and save a rule<${Icon} name="down" /><//>`}
      <${Button} kind="quiet" inactive=${!armed} onClick=${() => answer({ answer: 'cancel' })}>Dismiss<//>
    </div>`;
}

/** @param {Props<UrlCard>} props */
function Address({ question: { notes, address, href, host, warnings }, armed, answer }) {
  const visit = () => {
    open(href, '_blank', 'noopener,noreferrer');
    return answer({ answer: 'accept' });
  };
  return html`<div class="card-body" tabindex="0">
      ${host && html`<p class="host">${host}</p>`}
      <pre class="command">${address}</pre>
      ${warnings.map((warning) => html`<${Callout} tone="warning">${warning}<//>`)}
      ${notes.map((note) => html`<p class="note">${note}</p>`)}
    </div>
    <div class="actions leading">
      ${href && html`<${Button} kind="primary" inactive=${!armed} onClick=${visit}>Open the page<//>`}
      <${Button} inactive=${!armed} onClick=${() => answer({ answer: 'decline' })}>Decline<//>
      <${Button} kind="quiet" inactive=${!armed} onClick=${() => answer({ answer: 'cancel' })}>Dismiss<//>
    </div>`;
}
