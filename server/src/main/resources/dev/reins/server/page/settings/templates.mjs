import { html } from 'htm/preact';
import { useStore } from '../state/store.mjs';
import { Button, Check } from '../ui/controls.mjs';
import { counted } from '../ui/words.mjs';
import { Helper, Mode, Reviewer } from './side-agents.mjs';
import { itemsOf } from './draft.mjs';
import { AgentChoice, DefaultChoice, Group, Problem, Row, Rows, Switch, Text } from './fields.mjs';
import { Folders } from './folders.mjs';
import { editEntry, EntryButtons } from './forms.mjs';
import { Rules } from './rules.mjs';
import { SandboxFields } from './sandbox.mjs';
import { settings } from './state.mjs';

/** @import { Draft } from './draft.mjs' */
/** @import { Kind } from './forms.mjs' */
/** @import { Entry, Settings } from './types.mjs' */

/** @type {Kind} */
const TEMPLATE = { form: 'templates', noun: 'template', Fields: TemplateFields };

/** @param {{settings: Settings}} props */
export function Templates({ settings: { general, templates } }) {
  const usual = general.values.default_template ?? '';
  const choices = [{ value: '', name: 'None' }, ...templates.map(({ name, values }) => ({ value: name, name: values.name ?? name }))];
  /** @param {Entry} entry */
  const row = (entry) => {
    const { name, version, description, agent, model, mode, mcp_servers: servers, permissions } = entry.values;
    const title = html`${name ?? entry.name}<span class="hint">Version ${version ?? 1}</span>${entry.name === usual && html`<span class="badge">Default</span>`}`;
    const facts = [agent, model, mode, servers && counted(servers.length, 'MCP server'), permissions && 'own permissions'];
    return html`<${Row} key=${entry.name} title=${title} detail=${description ?? facts.filter(Boolean).join(' · ')}><${EntryButtons} kind=${TEMPLATE} entry=${entry} /><//>`;
  };
  return html`${templates.length > 0 && html`<${DefaultChoice} general=${general} id="default_template" label="Default template" choices=${choices} value=${usual} />`}
    <${Group} title="Your templates" action=${html`<${Button} small icon="plus" onClick=${() => editEntry(TEMPLATE, undefined)}>Add template<//>`}>
      <${Rows} none="None yet. A code review, say, might have one agent, no MCP server and the mode Reads.">${templates.map(row)}<//>
    <//>`;
}

/** @param {{draft: Draft}} props */
function TemplateFields({ draft }) {
  /** @param {string} id An object whose fields go with it. */
  const own = (id) => (/** @type {boolean} */ on) => {
    draft.drop((each) => each.startsWith(`${id}.`));
    draft.set(id, on, false);
  };
  return html`<div class="columns three">
      <${Text} draft=${draft} id="$name" label="Id" code hint="As --template takes it." />
      <${Text} draft=${draft} id="name" label="Name" />
      <${Text} draft=${draft} id="version" label="Version" inputmode="numeric" placeholder="1" />
    </div>
    <${Text} draft=${draft} id="description" label="Description" spellcheck />
    <div class="columns">
      <${AgentChoice} draft=${draft} id="agent" label="Agent" none="Chosen with each session" />
      <${Text} draft=${draft} id="model" label="Model" />
      <${Text} draft=${draft} id="mode" label="Agent's mode" />
      <${Text} draft=${draft} id="effort" label="Effort" />
    </div>
    <${ServerChoice} draft=${draft} />
    <${Folders} list=${itemsOf(draft, 'additional_directories')} hint="They are added to the general ones." />
    <${Group} title="Permissions">
      <div class="setting-rows">
        <${Switch} draft=${draft} id="permissions" onValue=${own('permissions')} label="Has its own permissions" hint="They replace the general ones, whose deny and ask rules still hold." />
      </div>
      ${draft.value('permissions') && html`<${Mode} draft=${draft} />`}
    <//>
    ${draft.value('permissions') &&
    html`<${Rules} list=${itemsOf(draft, 'permissions.rules')} />
      <${Group} title="Reviewer"><${Reviewer} draft=${draft} at="permissions.review_agent" /><//>`}
    <${Group} title="Sandbox" hint="Its lists are added to the general ones."><${SandboxFields} draft=${draft} listOf=${itemsOf} /><//>
    <${Group} title="Helper">
      <div class="setting-rows"><${Switch} draft=${draft} id="assistant_agent" onValue=${own('assistant_agent')} label="Has its own helper settings" /></div>
      ${draft.value('assistant_agent') && html`<${Helper} draft=${draft} />`}
    <//>`;
}

/** @param {{draft: Draft}} props */
function ServerChoice({ draft }) {
  const servers = useStore(settings).result?.servers ?? [];
  /** @type {string[] | undefined} */
  const chosen = draft.value('mcp_servers');
  /** @param {string[] | null} names */
  const choose = (names) => draft.set('mcp_servers', names, null);
  return html`<${Group} title="MCP servers">
    <div class="setting-rows">
      <div class="switch-row"><${Check} role="switch" label="Uses every server" checked=${!chosen} onValue=${(/** @type {boolean} */ on) => choose(on ? null : [])} /></div>
      ${chosen &&
      servers.map(
        ({ name, values }) =>
          html`<${Check} key=${name} label=${name} hint=${values.enabled ? undefined : 'It is switched off for all sessions.'} checked=${chosen.includes(name)}
            onValue=${(/** @type {boolean} */ on) => choose(on ? [...chosen, name] : chosen.filter((each) => each !== name))} />`,
      )}
    </div>
    <${Problem} draft=${draft} id="mcp_servers" />
  <//>`;
}
