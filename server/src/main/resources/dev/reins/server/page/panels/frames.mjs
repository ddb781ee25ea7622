// The session's records as they crossed the wire, the latest first.

import { html } from 'htm/preact';
import { useEffect, useState } from 'preact/hooks';
import { Code } from '../conversation/code.mjs';
import { useCall } from '../link/call.mjs';
import { Button, Empty, Field, Pending } from '../ui/controls.mjs';
import { clock } from '../ui/words.mjs';

/** @import { FrameLine } from '../link/types.mjs' */

const ARROWS = { client: '→', agent: '←', reins: '·' };

/** @param {import('./panel.mjs').Props} props */
export function Frames({ session, stamp, busy }) {
  const [filter, setFilter] = useState('');
  const [before, setBefore] = useState(/** @type {number | undefined} */ (undefined));
  const [open, setOpen] = useState(0);
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = busy && !open ? setInterval(() => setTick(Date.now()), 1000) : 0;
    return () => clearInterval(timer);
  }, [busy, open]);
  const { result, error } = useCall('frames', { session, filter, before }, open ? '' : `${stamp} ${tick}`);
  const frames = result?.frames ?? [];
  /** @param {string} typed */
  const type = (typed) => {
    setFilter(typed);
    setBefore(undefined);
  };

  return html`<${Field} label="Filter" type="search" class="input code" placeholder="from:agent method:tool is:problem" spellcheck=${false} value=${filter} onValue=${type} error=${error} />
    ${before && html`<${Button} small onClick=${() => setBefore(undefined)}>Back to the latest<//>`}
    ${!result && !error && html`<${Pending} />`}
    ${result && !frames.length && html`<${Empty} icon="frames" title="No frame matches" />`}
    <ol class="frames">
      ${frames.toReversed().map(
        (frame) =>
          html`<li key=${frame.number} class=${frame.problem ? 'flagged' : undefined}>
            <button aria-expanded=${open === frame.number} onClick=${() => setOpen(open === frame.number ? 0 : frame.number)}>
              <span class="from-${frame.from}" role="img" aria-label="From ${frame.from}">${ARROWS[frame.from]}</span>
              <span class="frame-subject">${frame.subject || frame.kind}</span>
              <span class="frame-summary">${frame.kind === 'response' && '↩ '}${frame.summary}</span>
              <time>${frame.latencyMs === undefined ? frame.time && clock(frame.time) : `${frame.latencyMs} ms`}</time>
            </button>
            ${open === frame.number && html`<${Text} session=${session} frame=${frame} />`}
          </li>`,
      )}
    </ol>
    ${result?.more && frames.length > 0 && html`<${Button} small onClick=${() => setBefore(frames[0].number)}>Earlier frames<//>`}`;
}

/** @param {{session: string, frame: FrameLine}} props */
function Text({ session, frame: { number, kind, forgiven } }) {
  const { result, error } = useCall('frames.text', { session, number });
  return html`${forgiven.map((what) => html`<p class="hint warning">Forgiven: ${what}</p>`)}
  ${result ? html`<${Code} language="json" note="${kind} ${number}" pieces=${[result.text]} />` : html`<p class="hint">${error ?? 'Loading…'}</p>`}`;
}
