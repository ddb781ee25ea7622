// The agent's options, the approval mode, and how full the context is.

import { html } from 'htm/preact';
import { act } from '../link/call.mjs';
import { view } from '../link/view.mjs';
import { Button } from '../ui/controls.mjs';
import { confirm } from '../ui/dialogs.mjs';
import { Icon } from '../ui/icons.mjs';
import { pick } from '../ui/list.mjs';
import { Menu } from '../ui/menu.mjs';
import { compact } from '../ui/words.mjs';

/** @import { Choice, OptionControl, ShownSession } from '../link/types.mjs' */

/** More choices than this are found by typing. */
const MOST_IN_MENU = 12;
const PROMINENT = ['mode', 'model', 'thought_level'];
/** @type {Choice[]} */
const SWITCH = [{ value: 'true', name: 'On' }, { value: 'false', name: 'Off' }];
const APPROVALS = [
  { mode: 'ask', label: 'Ask first', detail: 'Grants only what your allow rules do' },
  { mode: 'reads', label: 'Allow reads', detail: 'Also reads and searches inside the workspace' },
  { mode: 'edits', label: 'Allow edits', detail: 'Reads, and edits inside the workspace' },
  { mode: 'review', label: 'Auto-review', detail: 'Reads, and what the reviewer judges low risk' },
  { mode: 'auto', label: 'Auto', detail: 'Whatever stays inside the sandbox' },
  { mode: 'all', label: 'Allow all', detail: 'Everything that no deny or ask rule matches' },
  { mode: 'none', label: 'Refuse all', detail: 'Grants nothing, and asks nobody' },
];

/**
 * @param {string} session
 * @param {OptionControl} option
 */
export const optionItems = (session, option) =>
  (option.choices ?? SWITCH).map(({ value, name, description, group }) => ({
    id: value,
    label: name,
    detail: description,
    group,
    checked: value === option.value,
    run: () => act('option', { session, id: option.id, value }),
  }));

/** @param {ShownSession} session */
export const approvalItems = ({ id: session, approval, sandbox }) =>
  APPROVALS.filter(({ mode }) => mode !== 'auto' || sandbox !== 'off').map(({ mode, label, detail }) => ({
    id: mode,
    label,
    detail,
    checked: mode === approval,
    async run() {
      const body = 'The agent will run commands and change files without asking, starting with any request that waits now. Your deny and ask rules still hold.';
      if (mode !== 'all' || (await confirm({ title: 'Allow everything in this session?', body, action: 'Allow all', danger: true }))) {
        await act('approve', { session, mode });
      }
    },
  }));

/** @param {OptionControl} option */
const valueOf = (option) => optionItems('', option).find((item) => item.checked)?.label ?? option.value;

/** @param {{session: ShownSession}} props */
export function Options({ session }) {
  const { id, options = [], approval, sandbox } = session;
  const guest = Boolean(view.get()?.guest);
  const prominent = PROMINENT.flatMap((category) => options.find((option) => option.category === category) ?? []);
  const others = options.filter((option) => !prominent.includes(option) && !option.locked);
  const otherItems = () => others.map((option) => ({ label: option.name, detail: valueOf(option), run: () => pick(option.name, optionItems(id, option)) }));
  const mode = APPROVALS.find((each) => each.mode === approval)?.label;
  if (session.phase === 'saved' && !guest) return html`<${Button} kind="quiet" small icon="redo" onClick=${() => act('start', { session: id })}>Resume<//>`;
  return html`${mode &&
    html`<${Menu} small icon="shield" label="Approval mode: ${mode}" data-approval=${approval} disabled=${guest} items=${() => approvalItems(session)}><span>${mode}</span><//>`}
    ${sandbox && sandbox !== 'off' &&
    html`<span class="confined" title="The agent and its commands are confined. The Runtime panel says how."><${Icon} name="sandbox" />${sandbox === 'on' ? 'Sandbox' : 'Read-only sandbox'}</span>`}
    ${prominent.map((option) => {
      const icon = option.category === 'thought_level' ? 'think' : undefined;
      const props = { small: true, icon, label: `${option.name}: ${valueOf(option)}`, disabled: option.locked };
      const face = html`<span>${valueOf(option)}</span><${Icon} name="down" />`;
      return (option.choices?.length ?? 0) > MOST_IN_MENU
        ? html`<${Button} kind="quiet" ...${props} onClick=${() => void pick(option.name, optionItems(id, option))}>${face}<//>`
        : html`<${Menu} ...${props} items=${() => optionItems(id, option)}>${face}<//>`;
    })}
    ${others.length > 0 && html`<${Menu} small icon="settings" label="More options" items=${otherItems} />`}`;
}

/** @param {{usage: ShownSession['usage'], cost: string}} props */
export function Usage({ usage, cost }) {
  if (!usage) return null;
  const percent = usage.size > 0 ? Math.min(100, Math.round((100 * usage.used) / usage.size)) : 0;
  const words = `Context: ${compact(usage.used)} of ${compact(usage.size)} tokens${cost ? `. Cost: ${cost}` : ''}`;
  return html`<span class=${percent >= 85 ? 'usage warning' : 'usage'} role="img" aria-label=${words} title=${words}>
    <svg class="icon" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6" /><circle cx="8" cy="8" r="6" pathLength="100" stroke-dasharray="${percent} 100" /></svg>
    ${percent}%${cost && ` · ${cost}`}
  </span>`;
}
