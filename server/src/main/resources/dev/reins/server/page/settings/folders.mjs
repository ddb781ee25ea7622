import { html } from 'htm/preact';
import { useCall } from '../link/call.mjs';
import { Folder } from '../start/screen.mjs';
import { Button } from '../ui/controls.mjs';
import { folderOf } from './draft.mjs';
import { Group, keepFocus, Row, Rows } from './fields.mjs';
import { report } from './state.mjs';

/** @import { Items } from './draft.mjs' */

/** @param {{list: Items<string>, hint: string, title?: string}} props */
export function Folders({ list, hint, title = 'Additional directories' }) {
  const { typed, type } = list;
  const { result } = useCall('folders', { typed });
  const add = async () => {
    if (!typed.trim()) return;
    type('');
    const correction = await list.change({ add: folderOf(typed) });
    if (correction) type(typed);
    report(correction);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.defaultPrevented || !(event.target instanceof HTMLInputElement)) return;
    // The key that closes the list must not close a dialog as well.
    if (event.key === 'Escape' && event.target.ariaExpanded === 'true') event.preventDefault();
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  };
  /** @param {string} folder */
  const row = (folder) => {
    const remove = () => {
      keepFocus();
      return list.change({ remove: folder }).then(report);
    };
    return html`<${Row} key=${folder} title=${html`<code>${folder}</code>`} detail=${/^[/~]/.test(folder) ? undefined : "From each session's workspace"}>
      <${Button} small icon="delete" label="Remove ${folder}" onClick=${remove} />
    <//>`;
  };
  return html`<${Group} title=${title} hint=${hint}>
    <${Rows} none="No further directories.">${list.items.map(row)}<//>
    <div class="adder" onKeyDown=${key}>
      <${Folder} value=${typed} onValue=${type} folders=${typed ? (result?.folders ?? []) : []} />
      <${Button} inactive=${!typed.trim()} onClick=${add}>Add folder<//>
    </div>
    ${list.error && html`<p class="hint bad" tabindex="-1" data-problem>${list.error}</p>`}
  <//>`;
}
