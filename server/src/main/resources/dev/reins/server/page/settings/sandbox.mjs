// The fields of the sandbox, which stand in the general settings and in templates.

import { html } from 'htm/preact';
import { Field } from '../ui/controls.mjs';
import { Switch, VERBATIM } from './fields.mjs';
import { Folders } from './folders.mjs';
import { TextList } from './text-list.mjs';

/** @import { Draft, Items } from './draft.mjs' */

/** @param {{draft: Draft, listOf: (draft: Draft, id: string) => Items<string>}} props */
export const SandboxFields = ({ draft, listOf }) =>
  html`<div class="setting-rows">
      <${Switch} draft=${draft} id="sandbox.enabled" label="Run in a sandbox" hint="The approval mode Auto always does." />
    </div>
    <${Hosts} list=${listOf(draft, 'sandbox.hosts')} />
    <${Folders} title="Also readable" label="Path to read" list=${listOf(draft, 'sandbox.read')} hint="Beside the system and the programs on your PATH." />
    <${Folders} title="Also writable" label="Path to write" list=${listOf(draft, 'sandbox.write')} hint="Beside the workspace and the agent's own state." />`;

/** @param {{list: Items<string>}} props */
const Hosts = ({ list }) =>
  html`<${TextList} list=${list} title="Hosts" hint="These are reached with no question, as the agent's own are." none="No further hosts."
    action="Add host" itemOf=${(/** @type {string} */ typed) => typed.trim()}>
    <${Field} label="Host" class="input code" ...${VERBATIM} placeholder="example.com, *.example.com or localhost:5432" value=${list.typed} onValue=${list.type} />
  <//>`;
