// The fields that agents and MCP servers share: a name, and a command or an address.

import { html } from 'htm/preact';
import { useStore } from '../state/store.mjs';
import { Button, Check, Field } from '../ui/controls.mjs';
import { Text, VERBATIM } from './fields.mjs';
import { credentials } from './state.mjs';
import { Variables } from './variables.mjs';

/** @import { Draft } from './draft.mjs' */
/** @import { Entry } from './types.mjs' */

/** @type {Record<string, string[]>} The fields that each way of reaching an entry has. */
const FIELDS = {
  command: ['command', 'args', 'terminal', 'env'],
  stdio: ['command', 'args', 'env'],
  catalogue: ['env'],
  url: ['url', 'plainUrl', 'headers'],
  http: ['url', 'plainUrl', 'headers'],
  sse: ['url', 'plainUrl', 'headers'],
};

/** @param {Entry} entry */
export const targetOf = ({ values: { type, command, args, url } }) =>
  FIELDS[type] ? html`<code>${FIELDS[type].includes('url') ? url : [command, ...args].join(' ')}</code>` : html`<span class="bad">Reins cannot use the type ${type}.</span>`;

/** @param {{draft: Draft, ways: {value: string, name: string}[], nameHint?: string}} props */
export function Reach({ draft, ways, nameHint }) {
  const type = draft.value('type');
  const has = FIELDS[type] ?? [];
  /** @param {string} way */
  const choose = (way) => {
    const unused = Object.values(FIELDS).flat().filter((id) => !FIELDS[way]?.includes(id));
    draft.drop((id) => unused.includes(id.split(/[.#]/)[0]));
    draft.set('type', way);
  };
  const before = draft.entry.values.type;
  const lost = (FIELDS[before] ?? []).some((id) => !has.includes(id));
  return html`<div class="columns">
      <${Text} draft=${draft} id="$name" label="Name" hint=${nameHint} />
      <${Field} label="Connection" value=${type} onValue=${choose} error=${draft.error('type')} hint=${lost ? 'Saving removes what only the old one used.' : undefined}
        choices=${ways.some(({ value }) => value === type) ? ways : [{ value: type, name: `${type} (not supported)` }, ...ways]} />
    </div>
    ${has.includes('command') && html`<${Command} draft=${draft} />`}
    ${has.includes('url') && html`<${Address} draft=${draft} />`}
    ${has.length > 0 && html`<${Variables} draft=${draft} id=${has.at(-1)} />`}`;
}

/** @param {{draft: Draft}} props */
export function Command({ draft }) {
  /** @type {string[]} */
  const args = draft.value('args') ?? [];
  const [program, ...words] = (draft.changes.command ?? '').trim().split(/\s+/);
  const split = () => {
    document.activeElement?.closest('.field')?.querySelector('input')?.focus();
    draft.set('command', program);
    draft.set('args', [...words, ...args], []);
  };
  /** @type {string[]} */
  const saved = draft.entry.values.args ?? [];
  const fixed = saved.some((word) => !word || word !== word.trim() || word.includes('\n'));
  const masked = saved.some((word) => word.includes('***'));
  return html`<${Text} draft=${draft} id="command" label="Command" code hint="The program alone, by its name or path. No shell runs it.">
      ${words.length > 0 && !fixed && !/["']/.test(draft.changes.command) && html`<div><${Button} small icon="down" onClick=${split}>Move what follows ${program} to the arguments<//></div>`}
    <//>
    <${Field} label="Arguments" class="input code" ...${VERBATIM} rows=${Math.min(Math.max(args.length, 2), 8)} readonly=${fixed} value=${args.join('\n')}
      hint=${fixed ? 'One is empty or has spaces or lines that this field would lose, so edit them in the file.' : `One on each line, with no quotes.${masked ? ' A *** keeps its saved value.' : ' They stand in the file, so put secrets in the environment.'}`}
      error=${draft.error('args')} onValue=${(/** @type {string} */ text) => draft.set('args', text ? text.split('\n') : [], [])} />`;
}

/** @param {{draft: Draft}} props */
function Address({ draft }) {
  const fault = useStore(credentials).result?.fault;
  const hint = fault
    ? 'For a password or a token in it, write ${env:NAME}.'
    : 'A password and the values of a query go to the keychain when you save. A *** keeps its saved value.';
  const secret = 'url' in draft.changes ? /[?@]/.test(draft.changes.url) : draft.entry.plainUrl;
  return html`<${Text} draft=${draft} id="url" label="Address" code inputmode="url" hint=${hint} />
    ${(secret || draft.changes.plainUrl) &&
    html`<${Check} label="Keep the whole address in the file, as plain text" checked=${Boolean(draft.changes.plainUrl)}
      onValue=${(/** @type {boolean} */ on) => draft.set('plainUrl', on, false)} />`}`;
}
