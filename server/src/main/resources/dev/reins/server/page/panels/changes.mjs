// What the turns did to the files, from the snapshots.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { Counts, Diffs } from '../conversation/diff.mjs';
import { useCall } from '../link/call.mjs';
import { rewind } from '../session/undo.mjs';
import { Button, Callout, Empty, Pending } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { Menu } from '../ui/menu.mjs';
import { counted } from '../ui/words.mjs';

/** @import { ChangedFile } from '../link/types.mjs' */

const OPEN_AT_FIRST = 8;

/** @param {number} turn */
const nameOf = (turn) => (turn ? `Turn ${turn}` : 'Whole session');

/** @param {import('./panel.mjs').Props} props */
export function Changes({ session, stamp, busy }) {
  const [chosen, choose] = useState(/** @type {number | undefined} */ (undefined));
  const [rewinds, setRewinds] = useState(0);
  const { result, error } = useCall('changes', { session, turn: chosen }, `${stamp} ${rewinds}`);
  if (!result) return html`<${Pending} error=${error} />`;
  const { turns, turn, size, more, files, others, caveats, off } = result;
  const warnings = caveats.map((text) => html`<${Callout} tone="warning">${text}<//>`);
  if (!turns.length) {
    return html`${warnings}<${Empty} icon="changes" title=${off ? 'No snapshots are taken here' : 'No changes yet'}>
      ${off ?? 'When a turn has changed files, you can review them here and take them back.'}
    <//>`;
  }

  /** @param {{path?: string, redo: boolean}} request */
  const perform = async (request) => {
    await rewind({ session, turn, ...request });
    setRewinds(rewinds + 1);
  };
  const redo = files.some((file) => file.reverted) && files.every((file) => file.reverted || file.note);
  const items = () => [0, ...turns.toReversed()].map((each) => ({ label: nameOf(each), checked: each === turn, run: () => choose(each) }));
  /**
   * @param {ChangedFile[]} list
   * @param {boolean} other
   */
  const rows = (list, other) =>
    list.map(
      (file, i) =>
        html`<${File} key="${turn} ${other} ${file.path}" args=${{ session, turn, path: file.path, other }} file=${file} stamp=${turn ? '' : stamp} open=${!other && i < OPEN_AT_FIRST}>
          ${turn > 0 &&
          !file.fixed &&
          html`<${Button} small icon=${file.reverted ? 'redo' : 'undo'} label="${file.reverted ? 'Restore' : 'Revert'} ${file.path}" inactive=${busy}
            onClick=${() => perform({ path: file.path, redo: file.reverted })} />`}
        <//>`,
    );
  return html`<div class="toolbar">
      <${Menu} small label="Changes of: ${nameOf(turn)}" items=${items}>${nameOf(turn)}<${Icon} name="down" /><//>
      <span class="hint">${size}</span>
      ${turn > 0 && files.length > 0 && html`<${Button} small icon=${redo ? 'redo' : 'undo'} inactive=${busy} onClick=${() => perform({ redo })}>${redo ? 'Redo turn' : 'Undo turn'}<//>`}
    </div>
    ${warnings}
    ${rows(files, false)}
    ${more > 0 && html`<p class="hint">And ${counted(more, 'more file')}, which <code>reins diff</code> prints.</p>`}
    ${others.length > 0 && html`<p class="hint">These changed meanwhile too. An undo of the turn leaves them.</p>`}
    ${rows(others, true)}`;
}

/** @param {{args: import('../link/call.mjs').Args<'changes.file'>, file: ChangedFile, stamp: string, open: boolean, children: unknown}} props */
function File({ args, file, stamp, open: atFirst, children }) {
  const [open, setOpen] = useState(atFirst);
  return html`<div class="box" data-reverted=${file.reverted || undefined}>
    <div class="head">
      <button aria-expanded=${open} title=${file.words} onClick=${() => setOpen(!open)}>
        <${Icon} name=${open ? 'down' : 'right'} /><span class="head-title code">${file.path}</span> <${Counts} ...${file} />
        ${(file.reverted || file.kind !== 'modified') && html` <span class="badge">${file.reverted ? 'reverted' : file.kind}</span>`}
        ${file.note && html` <span class="hint">${file.note}</span>`}
      </button>
      ${children}
    </div>
    ${open && html`<${Diff} args=${args} stamp=${stamp} />`}
  </div>`;
}

/** @param {{args: import('../link/call.mjs').Args<'changes.file'>, stamp: string}} props */
function Diff({ args, stamp }) {
  const { result, error } = useCall('changes.file', args, stamp);
  return result ? html`<${Diffs} files=${result.files} unnamed numbered />` : html`<p class="box-note">${error ?? 'Loading…'}</p>`;
}
