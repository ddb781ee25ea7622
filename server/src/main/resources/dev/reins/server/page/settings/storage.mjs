import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { act, useCall } from '../link/call.mjs';
import { Button, Pending } from '../ui/controls.mjs';
import { confirm } from '../ui/dialogs.mjs';
import { toast } from '../ui/toasts.mjs';
import { counted } from '../ui/words.mjs';
import { Group, Options, Problem, size, Text } from './fields.mjs';
import { SectionForm } from './forms.mjs';

/** @import { Draft } from './draft.mjs' */
/** @import { Settings } from './types.mjs' */

const SNAPSHOTS = [
  { value: 'always', name: 'In every workspace' },
  { value: 'git', name: 'In git repositories' },
  { value: 'off', name: 'Nowhere', hint: 'Changes and undo then have nothing to go by.' },
];

/** @param {{count: number, snapshots: number}} outcome */
const pruned = ({ count, snapshots }) =>
  [(count || !snapshots) && counted(count, 'session'), snapshots && `the snapshots of ${counted(snapshots, 'session')}`].filter(Boolean).join(' and ');

/** Asks before it deletes. */
async function prune() {
  const plan = await act('settings.prune', {});
  if (!plan) return;
  const over = plan.excess ? ` Pinned and open sessions are ${size(plan.excess)} over the limit.` : '';
  if (!plan.count && !plan.snapshots) return toast(`There is nothing to delete.${over}`);
  const titles = [...plan.titles.map((/** @type {string} */ title) => title || 'Untitled'), ...(plan.count > plan.titles.length ? [`and ${plan.count - plan.titles.length} more`] : [])];
  const body = html`<p>This frees ${size(plan.freed)}, and cannot be undone.${over}</p>${plan.count > 0 && html`<p class="quoted">${titles.join('\n')}</p>`}`;
  if (!(await confirm({ title: `Delete ${pruned(plan)}?`, body, action: 'Delete', danger: true }))) return;
  const done = await act('settings.prune', { confirmed: plan.limits });
  if (done) toast(`Deleted ${pruned(done)}, which freed ${size(done.freed)}.`, { tone: 'good' });
}

/** @param {{settings: Settings, draft: Draft}} props */
export function Storage({ settings: { general }, draft }) {
  const [prunings, setPrunings] = useState(0);
  const { result, error } = useCall('settings.storage', {}, prunings);
  const limit = Number(general.values['storage.max_size_gb'] ?? 0) * 1024 ** 3;
  const limited = limit > 0 || 'storage.retention_days' in general.values;
  const pruneNow = () => (limited && !draft.dirty ? prune().then(() => setPrunings(prunings + 1)) : toast('Set a limit and save it first. Pruning deletes what is past the limits.'));
  return html`<${SectionForm} draft=${draft}>
    <${Group} title="In use" action=${html`<${Button} small icon="delete" onClick=${pruneNow}>Prune now<//>`}>
      ${result ? html`<${Use} ...${result} limit=${limit} />` : html`<${Pending} error=${error} />`}
    <//>
    <${Group} title="Limits" hint="Whenever a session opens, old ones past the age are deleted. For the size, snapshots go before any conversation. A pinned or open one stays.">
      <div class="columns">
        <${Text} draft=${draft} id="storage.max_size_gb" label="Size (GiB)" inputmode="decimal" placeholder="No limit" />
        <${Text} draft=${draft} id="storage.retention_days" label="Age (days)" inputmode="decimal" placeholder="No limit" />
      </div>
    <//>
    <${Group} title="Snapshots" hint="They show what a turn changed on the disk, and let you take it back.">
      <${Options} label="Where snapshots are taken" options=${SNAPSHOTS} value=${draft.value('snapshots.mode') ?? 'always'}
        onValue=${(/** @type {string} */ mode) => draft.set('snapshots.mode', mode, 'always')} />
      <${Problem} draft=${draft} id="snapshots.mode" />
      <div class="columns">
        <${Text} draft=${draft} id="snapshots.max_file_mb" label="Largest file covered (MiB)" inputmode="decimal" placeholder="20" />
        <${Text} draft=${draft} id="snapshots.max_untracked_mb" label="Untracked files in all (MiB)" inputmode="decimal" placeholder="64" />
      </div>
    <//>
  <//>`;
}

/** @param {{sessions: number, pinned: number, bytes: number, journals: number, folder: string, limit: number}} props */
function Use({ sessions, pinned, bytes, journals, folder, limit }) {
  const rest = Math.max(0, bytes - journals);
  /** @param {number} part */
  const share = (part) => ({ width: `${(100 * part) / Math.max(bytes, limit, 1)}%`, minWidth: part ? '3px' : 0 });
  return html`<div class="setting-rows storage-use">
    <p><strong>${size(bytes)}</strong> ${limit > 0 && `of ${size(limit)} `}in ${counted(sessions, 'session')}${pinned > 0 && `, ${pinned} pinned`}</p>
    <div class="storage-bar" aria-hidden="true"><span class="journals" style=${share(journals)} /><span class="snapshots" style=${share(rest)} /></div>
    <ul class="hint">
      <li class="journals">Conversations ${size(journals)}</li>
      <li class="snapshots">Snapshots and the rest ${size(rest)}</li>
    </ul>
    <code class="hint">${folder}</code>
  </div>`;
}
