import { html } from 'htm/preact';
import { useCall } from '../link/call.mjs';
import { Folder } from '../start/screen.mjs';
import { folderOf } from './draft.mjs';
import { TextList } from './text-list.mjs';

/** @import { Items } from './draft.mjs' */

/** @param {string} folder */
const detailOf = (folder) => (/^[/~]/.test(folder) ? undefined : "From each session's workspace");

/** @param {{list: Items<string>, hint: string, title?: string, label?: string}} props */
export function Folders({ list, hint, label, title = 'Additional directories' }) {
  const { typed, type } = list;
  const { result } = useCall('folders', { typed });
  return html`<${TextList} list=${list} title=${title} hint=${hint} none="No further directories." action="Add folder" itemOf=${folderOf} detailOf=${detailOf}>
    <${Folder} label=${label} value=${typed} onValue=${type} folders=${typed ? (result?.folders ?? []) : []} />
  <//>`;
}
