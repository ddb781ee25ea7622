// What the session runs with. Secrets are only counted.

import { html } from 'htm/preact';
import { useCall } from '../link/call.mjs';
import { Callout, Facts, Pending } from '../ui/controls.mjs';

/** @param {string[]} words */
const badges = (words) => (words.length ? html`<span class="badges">${words.map((word) => html`<span class="badge">${word}</span> `)}</span>` : 'none');

/**
 * @param {Record<string, number>} counts
 * @param {string} between
 */
const tally = (counts, between) => Object.entries(counts).map(([name, count]) => `${count}${between}${name}`).join(', ') || 'none';

/** @param {import('./panel.mjs').Props} props */
export function Runtime({ session, stamp, busy }) {
  const { result: known, error } = useCall('inventory', { session }, busy || stamp);
  if (!known) return html`<${Pending} error=${error} />`;
  const { agent } = known;
  const sections = {
    Agent: agent
      ? [
          ['Name', `${agent.name} ${agent.version}`],
          ['Protocol', `ACP v${agent.protocol}`],
          ['Capabilities', badges(agent.capabilities)],
          ['Sign-in', badges(agent.signIn)],
        ]
      : [['State', 'Not running']],
    Reach: [
      ['Reins serves', badges(known.providers)],
      ['MCP servers', badges(known.mcpServers.map(({ name, transport, leftOut }) => `${name} (${transport}${leftOut ? ', left out' : ''})`))],
      ['Directories', known.directories.join('\n') || 'only the workspace'],
      ['Secrets', tally(known.secrets, ' for ')],
    ],
    Permissions: [
      ['Approval', known.approval],
      ['Sandbox', known.sandbox],
      ['Rules', tally(known.rules, ' ')],
      ['Reviewer', known.reviewer ?? 'none'],
    ],
    Session: [
      ['Id', html`<code>${session}</code>`],
      ["Agent's id", known.agentSession ? html`<code>${known.agentSession}</code>` : 'not open'],
      ['Template', known.template ?? 'none'],
      ['Helper', known.helper ?? 'none'],
    ],
  };
  return html`${known.degraded.map((text) => html`<${Callout} tone="warning">${text}<//>`)}
  ${Object.entries(sections).map(([title, pairs]) => html`<section><h2 class="panel-heading">${title}</h2><${Facts} pairs=${pairs} /></section>`)}`;
}
