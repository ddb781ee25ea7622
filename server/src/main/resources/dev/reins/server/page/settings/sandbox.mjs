// The fields of the sandbox, which stand in the general settings and in templates.

import { html } from 'htm/preact';
import { Button, Field } from '../ui/controls.mjs';
import { Group, keepFocus, Row, Rows, Switch, VERBATIM } from './fields.mjs';
import { Folders } from './folders.mjs';
import { report } from './state.mjs';

/** @import { Draft, Items } from './draft.mjs' */

/** @param {{draft: Draft, listOf: (draft: Draft, id: string) => Items<string>}} props */
export const SandboxFields = ({ draft, listOf }) =>
  html`<div class="setting-rows">
      <${Switch} draft=${draft} id="sandbox.enabled" label="Run in a sandbox" hint="The approval mode Auto always does." />
    </div>
    <${Hosts} list=${listOf(draft, 'sandbox.hosts')} />
    <${Folders} title="Also readable" list=${listOf(draft, 'sandbox.read')} hint="Beside the system and the programs on your PATH." />
    <${Folders} title="Also writable" list=${listOf(draft, 'sandbox.write')} hint="Beside the workspace and the agent's own state." />`;

/** @param {{list: Items<string>}} props */
function Hosts({ list }) {
  const { typed, type } = list;
  const add = async () => {
    if (!typed.trim()) return;
    type('');
    const correction = await list.change({ add: typed.trim() });
    if (correction) type(typed);
    report(correction);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  };
  /** @param {string} host */
  const row = (host) => {
    const remove = () => {
      keepFocus();
      return list.change({ remove: host }).then(report);
    };
    return html`<${Row} key=${host} title=${html`<code>${host}</code>`}><${Button} small icon="delete" label="Remove ${host}" onClick=${remove} /><//>`;
  };
  return html`<${Group} title="Hosts" hint="These are reached with no question, as the agent's own are.">
    <${Rows} none="No further hosts.">${list.items.map(row)}<//>
    <div class="adder">
      <${Field} label="Host" class="input code" ...${VERBATIM} placeholder="example.com, *.example.com or localhost:5432" value=${typed} onValue=${type} onKeyDown=${key} />
      <${Button} inactive=${!typed.trim()} onClick=${add}>Add host<//>
    </div>
    ${list.error && html`<p class="hint bad" tabindex="-1" data-problem>${list.error}</p>`}
  <//>`;
}
