// The fields of the approval mode, the reviewer and the helper, which stand in the general settings and in entries.

import { html } from 'htm/preact';
import { useStore } from '../state/store.mjs';
import { Field } from '../ui/controls.mjs';
import { AgentChoice, Options, Problem, Switch, Text, useAgentChoices } from './fields.mjs';
import { settings } from './state.mjs';

/** @import { Draft } from './draft.mjs' */

/** @type {Record<string, string>} */
const MODES = { ask: 'Ask', reads: 'Reads', edits: 'Edits', review: 'Review', auto: 'Auto', all: 'All', none: 'None' };

/** @param {{draft: Draft}} props */
export function Mode({ draft }) {
  const modes = useStore(settings).result?.modes ?? [];
  return html`<${Options} label="Approval mode" value=${draft.value('permissions.mode') ?? 'ask'}
      options=${modes.map(({ id, grants }) => ({ value: id, name: MODES[id], hint: `${grants[0].toUpperCase()}${grants.slice(1)}.` }))}
      onValue=${(/** @type {string} */ mode) => draft.set('permissions.mode', mode, 'ask')} />
    <${Problem} draft=${draft} id="permissions.mode" />`;
}

/** @param {{draft: Draft, at: string, nobody?: string}} props `at` is where its fields are, and `nobody` who reviews if none is named. */
export function Reviewer({ draft, at, nobody = "The session's own agent" }) {
  const [agent, server, inline] = ['agent', 'mcp_server_name', 'mcp_server'].map((key) => `${at}.${key}`);
  const agents = useAgentChoices(nobody, draft.value(agent));
  const servers = useStore(settings).result?.servers ?? [];
  const choices = [
    ...agents.map(({ value, name }) => (value ? { value: `a${value}`, name: `Agent: ${name}` } : { value, name })),
    ...servers.map(({ name }) => ({ value: `s${name}`, name: `MCP server: ${name}` })),
    ...(draft.entry.values[inline] ? [{ value: 'i', name: 'Its own MCP server, as the file describes it' }] : []),
  ];
  const who = draft.value(agent) ? `a${draft.value(agent)}` : draft.value(server) ? `s${draft.value(server)}` : draft.value(inline) ? 'i' : '';
  /** @param {string} value */
  const choose = (value) => {
    draft.set(agent, value[0] === 'a' ? value.slice(1) : '');
    draft.set(server, value[0] === 's' ? value.slice(1) : '');
    draft.set(inline, value === 'i', false);
  };
  const byTool = /^[si]/.test(who);
  return html`<div class="setting-rows">
      <${Switch} draft=${draft} id="${at}.enabled" usual label="Use a reviewer" hint="When it is off, the mode Review leaves every request to you." />
    </div>
    <div class="columns">
      <${Field} label="Who reviews" choices=${choices} value=${who} onValue=${choose} error=${draft.error(agent) ?? draft.error(server) ?? draft.error(inline)} />
      <${Text} draft=${draft} id="${at}.model" label="Reviewer's model" placeholder="Its usual one" />
      ${byTool && html`<${Text} draft=${draft} id="${at}.tool_name" label="Server's tool" code placeholder="review_permission" />`}
      <${Text} draft=${draft} id="${at}.timeout_ms" label="Time for a verdict (ms)" inputmode="numeric" placeholder=${byTool ? '10000' : '30000'} />
    </div>`;
}

/** @param {{draft: Draft}} props */
export function Helper({ draft }) {
  const off = !draft.value('assistant_agent.enabled');
  return html`<div class="setting-rows">
      <${Switch} draft=${draft} id="assistant_agent.enabled" label="Use a helper" hint="It runs beside your sessions, and its prompts count towards your usage." />
      <${Switch} draft=${draft} id="assistant_agent.generate_session_titles" usual disabled=${off} label="Write titles" />
      <${Switch} draft=${draft} id="assistant_agent.summarize_turns" usual disabled=${off} label="Summarise turns" />
      <${Switch} draft=${draft} id="assistant_agent.collapse_execution_process" usual disabled=${off} label="Fold the steps of summarised turns"
        hint="The prompt, the answer and the summary stay in sight." />
    </div>
    <div class="columns">
      <${AgentChoice} draft=${draft} id="assistant_agent.agent" label="Helper's agent" none="The session's own agent" />
      <${Text} draft=${draft} id="assistant_agent.model" label="Helper's model" placeholder="Its usual one" />
      <${Text} draft=${draft} id="assistant_agent.timeout_ms" label="Time for an answer (ms)" inputmode="numeric" placeholder="30000" />
      <${Text} draft=${draft} id="assistant_agent.fallback_title_characters" label="Length of a working title" inputmode="numeric" placeholder="24"
        hint="This much of the first prompt, from 8 to 128 characters." />
    </div>`;
}
