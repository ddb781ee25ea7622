// The review of what the turns did to the files.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { Counts } from '../conversation/diff.mjs';
import { act, useCall } from '../link/call.mjs';
import { WaitingComments } from '../review/comments.mjs';
import { commitChanges } from '../review/commit.mjs';
import { ReviewLines } from '../review/lines.mjs';
import { reviewChanged, revise, revisions, sideBySide } from '../review/state.mjs';
import { isOwner, reviewActions } from '../session/actions.mjs';
import { restore } from '../session/undo.mjs';
import { narrow } from '../state/place.mjs';
import { useStore } from '../state/store.mjs';
import { Button, Callout, Empty, Pending } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { Menu } from '../ui/menu.mjs';
import { counted } from '../ui/words.mjs';

/** @import { ChangedFile, ListedScope } from '../link/types.mjs' */
/** @typedef {{session: string, scope: ListedScope, file: ChangedFile, other: boolean, stamp: string, busy: boolean}} FileProps */

const OPEN_AT_FIRST = 8;

/** @param {import('./panel.mjs').Props} props */
export function Changes({ session, stamp: sessionStamp, busy }) {
  const [chosen, choose] = useState(/** @type {string | undefined} */ (undefined));
  const stamp = `${sessionStamp} ${useStore(revisions)}`;
  const split = useStore(sideBySide);
  const small = useStore(narrow);
  const { result, error } = useCall('changes', { session, scope: chosen }, stamp);
  if (!result) return html`<${Pending} error=${error} />`;
  const { scopes, scope, size, more, files, others, caveats, off } = result;
  const warnings = caveats.map((text) => html`<${Callout} tone="warning">${text}<//>`);
  const comments = isOwner() && html`<${WaitingComments} session=${session} stamp=${stamp} />`;
  if (scopes.length === 1) {
    return html`${warnings}${comments}<${Empty} icon="changes" title=${off ? 'No snapshots are taken here' : 'No changes yet'}>
      ${off ?? 'When a turn has changed files, you can review them here and take them back.'}
    <//>`;
  }

  const redo = files.some((file) => file.reverted) && files.every((file) => file.reverted || file.note);
  const scopeItems = () =>
    scopes.toSorted((a, b) => Math.sign(a.turn) - Math.sign(b.turn)).map(({ key, title }) => ({ label: title, checked: key === scope.key, run: () => choose(key) }));
  /** @type {(list: ChangedFile[], other: boolean) => unknown} */
  const rows = (list, other) =>
    list.map(
      (file, i) =>
        html`<${File} key="${scope.key} ${other} ${file.path}" session=${session} scope=${scope} file=${file} other=${other} stamp=${stamp} busy=${busy}
          early=${!other && i < OPEN_AT_FIRST} />`,
    );
  return html`<div class="toolbar">
      <${Menu} small label="Changes of: ${scope.title}" items=${scopeItems}>${scope.title}<${Icon} name="down" /><//>
      <span class="hint">${size}</span>
      <div class="button-group">
        ${!small && html`<${Button} small icon="sidebar" label="Side by side" aria-pressed=${split} onClick=${() => sideBySide.set(!split)} />`}
        ${scope.turn > 0 && files.length > 0 &&
        html`<${Button} small icon=${redo ? 'redo' : 'undo'} inactive=${busy} onClick=${() => restore({ session, turn: scope.turn, redo }).finally(reviewChanged)}>
          ${redo ? 'Redo turn' : 'Undo turn'}<//>`}
        ${isOwner() &&
        html`<${Button} small icon="check" inactive=${busy} onClick=${() => void commitChanges(session)}>Commit…<//>
          <${Menu} small icon="more" label="Review actions" items=${() => reviewActions(session)} />`}
      </div>
    </div>
    ${warnings} ${comments} ${rows(files, false)}
    ${more > 0 && html`<p class="hint">And ${counted(more, 'more file')}, which <code>reins diff</code> prints.</p>`}
    ${others.length > 0 && html`<p class="hint">These changed meanwhile too. An undo of the turn leaves them, and so does a commit.</p>`}
    ${rows(others, true)}`;
}

/** @param {FileProps & {early: boolean}} props A file that comes `early` in the list starts open, unless it has been read. */
function File({ early, ...props }) {
  const { session, scope, file, other, busy } = props;
  const [toggled, setToggled] = useState({ version: file.version, open: early && !file.read });
  const open = toggled.version === file.version ? toggled.open : early;
  /** @param {boolean} on */
  const setOpen = (on) => setToggled({ version: file.version, open: on });
  const lines = { scope: scope.key, path: file.path, other, version: file.version };
  const toggleRevert = () =>
    file.byUndo
      ? restore({ session, turn: scope.turn, path: file.path, redo: file.reverted }).finally(reviewChanged)
      : revise('changes.decide', { session, lines, revert: !file.reverted });
  const toggleRead = async () => (await revise('changes.read', { session, lines, read: !file.read })) && setOpen(file.read);
  const badge = file.reverted ? 'reverted' : file.partlyReverted ? 'partly reverted' : file.kind === 'modified' ? '' : file.kind;
  return html`<div class="box" data-reverted=${file.reverted || undefined}>
    <div class="head">
      <button aria-expanded=${open} title=${file.words} onClick=${() => setOpen(!open)}>
        <${Icon} name=${open ? 'down' : 'right'} /><span class="head-title code">${file.path}</span> <${Counts} ...${file} />
        ${badge && html` <span class="badge">${badge}</span>`} ${file.note && html` <span class="hint">${file.note}</span>`}
      </button>
      ${!file.fixed && (file.byUndo || isOwner()) &&
      html`<${Button} small icon=${file.reverted ? 'redo' : 'undo'} label="${file.reverted ? 'Restore' : 'Revert'} ${file.path}" inactive=${busy} onClick=${toggleRevert} />`}
      ${isOwner() && html`<${Button} small icon=${file.read ? 'done' : 'ring'} label="Mark ${file.path} as read" aria-pressed=${file.read} onClick=${toggleRead} />`}
    </div>
    ${open && html`<${Diff} ...${props} />`}
  </div>`;
}

/** @param {FileProps} props */
function Diff({ session, scope, file: { path }, other, stamp, busy }) {
  const { result: diff, error } = useCall('changes.file', { session, scope: scope.key, path, other }, stamp);
  const split = useStore(sideBySide);
  const small = useStore(narrow);
  if (!diff) return html`<p class="box-note">${error ?? 'Loading…'}</p>`;
  /** @param {import('../review/lines.mjs').LineRange} range */
  const linesOf = ({ first, last }) => ({ scope: scope.key, path, other, version: diff.version, first, last });
  /** @type {import('../review/lines.mjs').LineCommands} */
  const commands = {
    decide: (range, revert) => revise('changes.decide', { session, lines: linesOf(range), revert }),
    comment: (range, text) => revise('comments.add', { session, lines: linesOf(range), text }),
    edit: (range) => act('changes.edit', { session, ...linesOf(range) }),
  };
  return html`<${ReviewLines} session=${session} path=${path} diff=${diff} split=${split && !small} busy=${busy} commands=${isOwner() ? commands : undefined} />`;
}
