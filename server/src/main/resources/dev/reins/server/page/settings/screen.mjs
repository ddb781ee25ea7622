// The settings: a list of sections, and the one that is open.

import { html } from 'htm/preact';
import { useEffect } from 'preact/hooks';
import { Bar } from '../shell/bar.mjs';
import { addressOf } from '../state/place.mjs';
import { useStore } from '../state/store.mjs';
import { Callout, CopyButton, Pending } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { counted } from '../ui/words.mjs';
import { Agents } from './agents.mjs';
import { useDraft } from './draft.mjs';
import { unsavedIn } from './forms.mjs';
import { Access, HelperSection, Permissions, ReviewerSection, SandboxSection } from './general.mjs';
import { Hooks } from './hooks.mjs';
import { Servers } from './servers.mjs';
import { credentials, offers, settings, usePolling } from './state.mjs';
import { Storage } from './storage.mjs';
import { Templates } from './templates.mjs';

/** @import { Settings } from './types.mjs' */

await new Promise((onload, onerror) => {
  document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/styles/settings.css', onload, onerror }));
});

const SECTIONS = [
  { id: 'agents', name: 'Agents', icon: 'agent', Body: Agents, lead: 'The coding agents that sessions can run.' },
  { id: 'servers', name: 'MCP servers', icon: 'tool', Body: Servers, lead: 'Tools that each new session hands to its agent.' },
  { id: 'access', name: 'Files and terminals', icon: 'folder', Body: Access, lead: 'What the agent of a new session can reach through Reins.' },
  { id: 'permissions', name: 'Permissions', icon: 'shield', Body: Permissions, lead: 'What is granted without asking you, and what never is.' },
  { id: 'sandbox', name: 'Sandbox', icon: 'sandbox', Body: SandboxSection, lead: 'What a confined agent can reach, whether or not it asks.' },
  { id: 'reviewer', name: 'Reviewer', icon: 'read', Body: ReviewerSection, lead: 'In the mode Review it grants what it judges low in risk, and leaves the rest to you.' },
  { id: 'helper', name: 'Helper', icon: 'think', Body: HelperSection, lead: 'An agent that names your sessions and sums up their turns.' },
  { id: 'hooks', name: 'Hooks', icon: 'bell', Body: Hooks, lead: 'Commands that run when something happens in a new session. Each gets the event as JSON on its stdin.' },
  { id: 'templates', name: 'Templates', icon: 'plan', Body: Templates, lead: 'Recipes for new sessions.' },
  { id: 'storage', name: 'Storage', icon: 'archive', Body: Storage, lead: 'Saved sessions and their snapshots.' },
];

/** @typedef {(typeof SECTIONS)[number]} Section */

/** @param {{detail: string}} props The detail is a section's id. */
export function SettingsScreen({ detail }) {
  const { result, error } = useStore(settings);
  const section = SECTIONS.find(({ id }) => id === detail) ?? SECTIONS[0];
  usePolling(settings.load, 2000);
  useEffect(() => {
    if (!result || result.mistake) return;
    credentials.load();
    offers.load();
  }, [result?.revision]);
  useEffect(() => document.querySelector('.settings-nav [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' }), [section, Boolean(result)]);

  const body = !result
    ? html`<${Pending} error=${error} />`
    : result.mistake
      ? html`<div class="page"><${Broken} settings=${result} /></div>`
      : html`<div class="settings-layout">
          <nav class="settings-nav" aria-label="Settings">${SECTIONS.map((each) => html`<${SectionLink} key=${each.id} section=${each} current=${each === section} />`)}</nav>
          <div class="page" key=${section.id}><${OpenSection} section=${section} settings=${result} /></div>
        </div>`;
  return html`<section class="screen settings"><${Bar} title="Settings" />${body}</section>`;
}

/** @param {{section: Section, current: boolean}} props */
function SectionLink({ section: { id, name, icon }, current }) {
  const unsaved = Object.keys(useStore(unsavedIn(id)).changes).length > 0;
  return html`<a href=${addressOf('settings', id)} aria-current=${current ? 'page' : undefined}>
    <${Icon} name=${icon} />${name}${unsaved && html`<span class="unsaved" title="Unsaved changes"><span class="unseen">, with unsaved changes</span></span>`}
  </a>`;
}

/** @param {{section: Section, settings: Settings}} props */
function OpenSection({ section: { id, name, lead, Body }, settings: shown }) {
  const draft = useDraft('general', '', unsavedIn(id));
  const { file, exists, writable, warnings } = shown;
  return html`<div class="settings-column">
    <div><h2 id="section-title" tabindex="-1">${name}</h2><p class="lead">${lead}</p></div>
    ${!writable && html`<${Callout} tone="warning">The settings file is read-only, so nothing can be saved here.<//>`}
    <${Body} settings=${shown} draft=${draft} />
    <div class="settings-file">
      <p class="hint">${exists ? 'Kept in' : 'There is no settings file yet. Your first change makes'} <code>${file}</code></p>
      ${warnings.length > 0 &&
      html`<details>
        <summary class="warning">${counted(warnings.length, 'warning')} about this file</summary>
        <ul class="hint">${warnings.map((warning) => html`<li>${warning}</li>`)}</ul>
      </details>`}
    </div>
  </div>`;
}

/** @param {{settings: Settings}} props */
const Broken = ({ settings: { file, mistake } }) =>
  html`<div class="settings-column">
    <div>
      <h2>The settings file cannot be read</h2>
      <p class="lead">Reins leaves it as it is.</p>
    </div>
    <${Callout} tone="bad">${mistake}<//>
    <div class="notice"><code>${file}</code><${CopyButton} label="Copy the path" text=${() => file} /></div>
    <p class="faint">Put it right in an editor. This screen follows as soon as you save.</p>
  </div>`;
