import { html } from 'htm/preact';
import { useStore } from '../state/store.mjs';
import { Button } from '../ui/controls.mjs';
import { Catalogue } from './catalogue.mjs';
import { Reviewer } from './side-agents.mjs';
import { itemsOf } from './draft.mjs';
import { DefaultChoice, Group, Row, Rows, Switch, Text, useAgentChoices } from './fields.mjs';
import { editEntry, EntryButtons } from './forms.mjs';
import { Reach, targetOf } from './reach.mjs';
import { Rules } from './rules.mjs';
import { SecretNotices } from './secrets.mjs';
import { offers } from './state.mjs';

/** @import { Draft } from './draft.mjs' */
/** @import { Kind } from './forms.mjs' */
/** @import { Entry, Offer, Settings } from './types.mjs' */

const WAYS = [
  { value: 'command', name: 'A command on this machine' },
  { value: 'url', name: 'A remote address' },
  { value: 'catalogue', name: "The catalogue's agent of this name" },
];
const PROTOCOLS = [
  { value: '1', name: 'ACP 1' },
  { value: '2', name: 'ACP 2, if the agent has it' },
];

const PROFILES = [
  { value: '', name: 'It speaks ACP' },
  { value: 'aider', name: 'A terminal program: aider' },
];

/** @type {Kind} */
const AGENT = { form: 'agents', noun: 'agent', Fields: AgentFields };

/** @param {{settings: Settings}} props */
export function Agents({ settings: { general, agents, defaultAgent, plaintext, offline } }) {
  const choices = useAgentChoices(defaultAgent && !general.values.default_agent ? 'The first of your agents' : 'None', defaultAgent);
  /** @param {Entry} entry */
  const row = (entry) =>
    html`<${Row} key=${entry.name} title=${html`${entry.name}${entry.name === defaultAgent && html`<span class="badge">Default</span>`}`}
      detail=${entry.values.type === 'catalogue' ? 'From the catalogue, with your own settings' : targetOf(entry)}>
      <${EntryButtons} kind=${AGENT} entry=${entry} />
    <//>`;
  /** @param {Offer} offer */
  const customise = ({ id, entry }) => editEntry(AGENT, entry, entry ? {} : { $name: id, type: 'catalogue' });
  return html`<${SecretNotices} plaintext=${plaintext} />
    <${DefaultChoice} general=${general} id="default_agent" label="Default agent" choices=${choices} value=${general.values.default_agent} />
    <${Group} title="Your agents" action=${html`<${Button} small icon="plus" onClick=${() => editEntry(AGENT, undefined, { type: 'command' })}>Add agent<//>`}>
      <${Rows} none="None yet. Add a command or an address of your own, or use one from below.">${agents.map(row)}<//>
    <//>
    <${Catalogue} offline=${offline} customise=${customise} />`;
}

/** @param {{draft: Draft}} props A profile of the user's own comes as its JSON, and is written only in the file. */
function Profile({ draft }) {
  const saved = draft.entry.values.terminal;
  const own = saved?.startsWith('{');
  const hint = own && 'terminal' in draft.changes ? 'Saving removes your own profile from the file.' : 'Reins types into a program that speaks no ACP, and reads its screen.';
  return html`<${Text} draft=${draft} id="terminal" label="Kind of program" hint=${hint}
    choices=${own ? [...PROFILES, { value: saved, name: 'A terminal program: your own profile, as the file describes it' }] : PROFILES} />`;
}

/** @param {{draft: Draft}} props */
function AgentFields({ draft }) {
  const renamed = draft.entry.name && draft.entry.values.type !== 'catalogue' && '$name' in draft.changes;
  const remote = draft.value('type') === 'url';
  const known = useStore(offers).result?.find(({ id }) => id === draft.value('$name'))?.variables ?? [];
  return html`<${Reach} draft=${draft} ways=${WAYS} nameHint=${renamed ? 'Its sessions and the settings that name it follow. Your scripts need the new name.' : undefined} />
    ${!remote && known.length > 0 && html`<p class="hint">This agent reads ${known.join(', ')}.</p>`}
    ${draft.value('type') === 'command' && html`<${Profile} draft=${draft} />`}
    <${Group} title="New sessions start with" hint="A template or a flag wins over these.">
      <div class="columns three">
        <${Text} draft=${draft} id="default_model" label="Model" />
        <${Text} draft=${draft} id="default_mode" label="Mode" />
        <${Text} draft=${draft} id="default_effort" label="Effort" />
      </div>
    <//>
    <details>
      <summary>Folder, protocol, rules and reviewer</summary>
      <div class="settings-fields">
        <div class="columns">
          ${!remote && html`<${Text} draft=${draft} id="cwd" label="Its process runs in" code placeholder="Where Reins was started" />`}
          <${Text} draft=${draft} id="protocol" label="Protocol" choices=${PROTOCOLS} usual="1" />
        </div>
        <div class="setting-rows">
          <${Switch} draft=${draft} id="local_workspace" usual=${!remote} label="Works on this machine's files" hint="Only then does Reins serve it files and terminals." />
        </div>
        <${Rules} list=${itemsOf(draft, 'permissions.rules')} hint="They are added to the general ones for this agent's sessions." />
        <${Group} title="Reviewer"><${Reviewer} draft=${draft} at="review_agent" nobody="The general reviewer" /><//>
      </div>
    </details>`;
}
