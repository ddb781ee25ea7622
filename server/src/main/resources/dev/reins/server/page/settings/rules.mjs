// Permission rules: their list, and the dialog that says what one would match while it is typed.

import { html } from 'htm/preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call, messageOf, useCall } from '../link/call.mjs';
import { Button, Callout, Field, submitting } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';
import { Group, keepFocus, Row, Rows, VERBATIM } from './fields.mjs';
import { report, ruleName } from './state.mjs';

/** @import { Items } from './draft.mjs' */
/** @import { Correction, Rule } from './types.mjs' */

const PARTS = /** @type {const} */ (['command', 'path', 'tool', 'kind']);
const EFFECTS = ['allow', 'ask', 'deny'].map((value) => ({ value, name: value[0].toUpperCase() + value.slice(1) }));
const KINDS = ['', 'read', 'edit', 'delete', 'move', 'search', 'execute', 'think', 'fetch', 'switch_mode', 'other'].map((value) => ({ value, name: value || 'Any' }));

/** @param {{list: Items<Rule>, hint: string}} props */
export function Rules({ list, hint }) {
  /** @param {Rule} [old] */
  const edit = async (old) => {
    const heading = document.activeElement?.closest('.setting-group')?.querySelector('h3');
    const save = (/** @type {Rule} */ rule) => list.change({ add: rule, remove: old });
    const saved = await openDialog((close) => html`<${RuleDialog} start=${old} save=${save} close=${close} />`);
    // The row whose button had the focus is gone.
    if (saved && old) heading?.focus({ preventScroll: true });
  };
  /** @param {Rule} rule */
  const row = (rule) => {
    const parts = PARTS.filter((part) => rule[part]);
    const name = ruleName(rule);
    const title = html`<span class="badge effect ${rule.effect}">${rule.effect}</span>
      ${parts.map((part) => html`<span><span class="faint">${part}</span> <code>${rule[part]}</code></span>`)}
      <span class="badge">${rule.project ? 'one project' : 'every project'}</span>`;
    const remove = () => {
      keepFocus();
      return list.change({ remove: rule }).then(report);
    };
    return html`<${Row} key=${JSON.stringify(rule)} title=${title} detail=${rule.words}>
      <${Button} small icon="edit" label="Edit the rule ${name}" onClick=${() => edit(rule)} />
      <${Button} small icon="delete" label="Remove the rule ${name}" onClick=${remove} />
    <//>`;
  };
  return html`<${Group} title="Rules" hint=${hint} action=${html`<${Button} small icon="plus" onClick=${() => edit()}>Add rule<//>`}>
    <${Rows} none="No rules. The approval mode alone decides.">${list.items.map(row)}<//>
    ${list.error && html`<p class="hint bad" tabindex="-1" data-problem>${list.error}</p>`}
  <//>`;
}

/** @param {{start?: Rule, save: (rule: Rule) => Promise<Correction | undefined>, close: (saved?: boolean) => void}} props */
function RuleDialog({ start, save, close }) {
  const [rule, setRule] = useState(start ?? { effect: 'allow' });
  const [refused, setRefused] = useState('');
  const [busy, setBusy] = useState(false);
  const shown = useRef(true);
  useEffect(() => () => void (shown.current = false), []);
  const { result } = useCall('settings.rule', rule);
  const blank = PARTS.every((part) => !rule[part]?.trim());
  /** @param {keyof Rule} part */
  const bound = (part) => ({
    value: rule[part] ?? '',
    onValue: (/** @type {string} */ value) => {
      setRefused('');
      setRule({ ...rule, [part]: value });
    },
  });
  const submit = async () => {
    if (busy) return;
    setBusy(true);
    const { words, correction } = await call('settings.rule', rule).catch((failure) => ({ words: undefined, correction: { field: '', message: messageOf(failure) } }));
    const refusal = words ? await save({ ...rule, words }) : correction;
    setBusy(false);
    if (!refusal) close(true);
    else if (shown.current) setRefused(refusal.message);
    else report(refusal);
  };
  const preview = blank ? 'Fill in one part or more. A rule matches what fits all of its parts.' : (result?.words ?? result?.correction?.message);
  return html`<${Dialog} title=${start ? 'Edit rule' : 'New rule'} onClose=${close}>
    <form class="stack" onSubmit=${submitting(submit)}>
      <${Field} label="Effect" choices=${EFFECTS} ...${bound('effect')} />
      <${Field} label="Command" class="input code" hint="Such as git status *" ...${VERBATIM} ...${bound('command')} />
      <${Field} label="Path" class="input code" hint="Such as src/** or **/.env" ...${VERBATIM} ...${bound('path')} />
      <div class="columns">
        <${Field} label="Tool" class="input code" ...${VERBATIM} ...${bound('tool')} />
        <${Field} label="Kind" choices=${KINDS} ...${bound('kind')} />
      </div>
      <${Field} label="Project" class="input code" hint="Its folder, such as ~/code/shop. Leave it empty for every project." ...${VERBATIM} ...${bound('project')} />
      <div role="status" class="rule-preview"><${Callout} tone=${refused ? 'bad' : !blank && result?.correction ? 'warning' : undefined}>${refused || preview}<//></div>
      <div class="actions">
        <${Button} onClick=${() => close()}>Cancel<//>
        <${Button} kind="primary" type="submit" inactive=${busy}>${start ? 'Change rule' : 'Add rule'}<//>
      </div>
    </form>
  <//>`;
}
