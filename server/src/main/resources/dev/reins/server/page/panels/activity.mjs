// The audit trail: prompts, answers, tools, permissions and changes, in order.

import { html } from 'htm/preact';
import { useCall } from '../link/call.mjs';
import { Empty, Pending } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { clock, counted } from '../ui/words.mjs';

/** @type {Record<string, string>} */
const ICONS = { prompt: 'send', tool: 'tool', permission: 'shield', question: 'edit', host: 'sandbox', warning: 'warning', error: 'warning', end: 'done', change: 'changes', note: 'info' };

/** @param {string} reason */
const ending = (reason) => (reason === 'end_turn' ? 'Finished' : `Stopped: ${reason.replaceAll('_', ' ')}`);

/** @param {import('./panel.mjs').Props} props */
export function Activity({ session, stamp }) {
  const { result, error } = useCall('activity', { session }, stamp);
  if (!result) return html`<${Pending} error=${error} />`;
  const turns = [...Map.groupBy(result.acts, (act) => act.turn)];
  if (!turns.length) return html`<${Empty} icon="activity" title="Nothing has happened yet">Each prompt, answer, tool, permission and changed file will be listed here.<//>`;
  return html`${result.skipped > 0 && html`<p class="hint"><code>reins activity</code> also prints ${counted(result.skipped, 'earlier line')}.</p>`}
  ${turns.map(
    ([turn, acts]) =>
      html`<section key=${turn}>
        <h2 class="panel-heading">${turn ? `Turn ${turn}` : 'Before the first turn'}</h2>
        <ol class="acts">
          ${acts.map(
            ({ time, type, text, details, flagged, answer }) =>
              html`<li class=${flagged || type === 'error' ? 'flagged' : undefined}>
                <${Icon} name=${flagged ? 'warning' : ICONS[type]} />
                <span><span class="unseen">${type}: </span>${type === 'end' ? ending(text) : text} <span class="hint">${answer || details}</span></span>
                <time datetime=${time}>${clock(time)}</time>
              </li>`,
          )}
        </ol>
      </section>`,
  )}`;
}
