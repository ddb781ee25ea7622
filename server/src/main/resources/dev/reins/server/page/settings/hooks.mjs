import { html } from 'htm/preact';
import { Button } from '../ui/controls.mjs';
import { Group, Row, Rows, Text } from './fields.mjs';
import { editEntry, EntryButtons } from './forms.mjs';
import { Command } from './reach.mjs';
import { SecretNotices } from './secrets.mjs';
import { Variables } from './variables.mjs';

/** @import { Kind } from './forms.mjs' */
/** @import { Entry, Settings } from './types.mjs' */

const EVENTS = [
  { event: 'turn_ended', title: 'When a turn ends', hint: 'For whatever reason. No turn waits for these.' },
  { event: 'needs_user', title: 'When a question waits for you', hint: 'A request for permission, a form or a page to open.' },
];

/** @type {Kind} */
const HOOK = {
  form: 'hooks',
  noun: 'hook',
  Fields: ({ draft }) =>
    html`<${Command} draft=${draft} />
      <${Variables} draft=${draft} id="env" />
      <div class="columns"><${Text} draft=${draft} id="timeout_ms" label="Time that it may run (ms)" inputmode="numeric" placeholder="10000" /></div>`,
};

/** @param {Entry} entry */
const row = (entry) =>
  html`<${Row} key=${entry.stamps['']} title=${html`<code>${[entry.values.command, ...entry.values.args].join(' ')}</code>`}><${EntryButtons} kind=${HOOK} entry=${entry} /><//>`;

/** @param {{settings: Settings}} props */
export const Hooks = ({ settings: { hooks, plaintext } }) =>
  html`<${SecretNotices} plaintext=${plaintext} />
    ${EVENTS.map(
      ({ event, title, hint }) =>
        html`<${Group} title=${title} hint=${hint} action=${html`<${Button} small icon="plus" onClick=${() => editEntry(HOOK, undefined, { event })}>Add hook<//>`}>
          <${Rows} none="Nothing runs.">${hooks.filter(({ name }) => name.startsWith(event)).map(row)}<//>
        <//>`,
    )}`;
