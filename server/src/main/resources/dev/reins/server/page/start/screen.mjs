// Starting a session: with which agent or template, and where.

import { html } from 'htm/preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { call, messageOf, useCall } from '../link/call.mjs';
import { view } from '../link/view.mjs';
import { Bar } from '../shell/bar.mjs';
import { go } from '../state/place.mjs';
import { remembered, useStore } from '../state/store.mjs';
import { Button, Callout, Check, Field, Pending, submitting } from '../ui/controls.mjs';
import { Spinner } from '../ui/icons.mjs';
import { pick, useList } from '../ui/list.mjs';
import { toast } from '../ui/toasts.mjs';
import { age } from '../ui/words.mjs';
import { settleSetupFile, SetupProgress } from './setup.mjs';

/** @import { Args, Result } from '../link/call.mjs' */

const FIRST_AGENTS = 6;
const lastAgent = remembered('agent', '');

/** @param {{detail: string}} props The detail is a folder to start in. */
export function StartScreen({ detail }) {
  const [refresh, setRefresh] = useState(false);
  const { result, error } = useCall('starters', { refresh }, useStore(view)?.mistake?.text);
  return html`<section class="screen">
    <${Bar} title="New session" />
    <div class="page">
      ${result ? html`<${StartForm} key=${detail} starters=${result} folder=${detail} onMore=${() => setRefresh(true)} />` : html`<${Pending} error=${error} />`}
    </div>
  </section>`;
}

/** @param {{starters: Result<'starters'>, folder: string, onMore: () => void}} props */
function StartForm({ starters, folder, onMore }) {
  const order = ['ready', 'download', 'unavailable'];
  const agents = starters.agents.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
  const usual = [starters.agent, lastAgent.get()].find((id) => agents.some((each) => each.id === id)) ?? agents[0]?.id;
  const [chosen, setAgent] = useState(usual);
  const [template, setTemplate] = useState(starters.template ?? '');
  const [cwd, setCwd] = useState(folder || starters.cwd);
  const [worktree, setWorktree] = useState(false);
  const [sandbox, setSandbox] = useState(false);
  const [auto, setAuto] = useState(false);
  const [branch, setBranch] = useState('');
  const [base, setBase] = useState('');
  const [setupKey] = useState(() => `${Date.now()}-${Math.random()}`);
  const [all, setAll] = useState(false);
  const [{ busy, error }, setOutcome] = useState({ busy: '', error: '' });
  const { result: place } = useCall('folders', { typed: cwd });
  const picked = starters.templates.find((each) => each.id === template);
  const shown = agents.filter((each, i) => all || each.configured || each.state === 'ready' || each.id === chosen || i < FIRST_AGENTS);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches('input')) document.getElementById('start')?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => setOutcome((now) => ({ ...now, error: '' })), [chosen, template, cwd]);

  const request = { agent: picked?.agent ? '' : chosen, template, cwd };
  /**
   * @param {string} button The one that shows it is at work.
   * @param {() => Promise<void>} work
   */
  const attempt = async (button, work) => {
    if (busy) return;
    setOutcome({ busy: button, error: '' });
    setOutcome({ busy: '', error: await work().then(() => '', messageOf) });
  };
  /** @param {Partial<Args<'create'>>} further */
  const create = async (further) => {
    const { session, note } = await call('create', { ...request, sandbox, auto, ...further });
    lastAgent.set(chosen);
    if (note) toast(note);
    go('session', session);
  };
  const apart = worktree && place?.repository;
  const start = () =>
    attempt('start', async () => {
      if (!apart) await create({});
      else if (await settleSetupFile({ cwd, base })) await create({ worktree: true, branch, base, setupKey });
    });
  const offerImports = () =>
    attempt('import', async () => {
      const { sessions } = await call('importable', request);
      if (!sessions.length) return toast(`The agent has no session in ${cwd} that is not here already.`);
      await pick('Import a session', sessions.map(({ id, title, time }) => ({ label: title, detail: time ? age(time) : '', run: () => create({ agentSession: id }) })));
    });
  const more = () => {
    setAll(true);
    onMore();
  };
  const templates = starters.templates.map(({ id, name, version }) => ({ value: id, name: `${name} (version ${version})` }));

  return html`<form class="start" onSubmit=${submitting(start)}>
    <div>
      <h2>What shall we work on?</h2>
      <p class="lead">Choose an agent and a folder. Sessions keep running when you switch between them.</p>
    </div>
    ${templates.length > 0 &&
    html`<${Field} label="Template" value=${template} onValue=${setTemplate} choices=${[{ value: '', name: 'None' }, ...templates]}
      hint=${[picked?.description, picked?.agent && `It starts ${picked.agent}.`].filter(Boolean).join(' ')} />`}
    <fieldset hidden=${Boolean(picked?.agent)}>
      <legend>Agent</legend>
      <div class="agents">
        ${shown.map(
          ({ id, name, state, detail }) =>
            html`<label key=${id} class="agent-card ${state}">
              <input type="radio" name="agent" value=${id} checked=${id === chosen} disabled=${state === 'unavailable'} onChange=${() => setAgent(id)} />
              <span class="agent-name">${name}</span> <span class="agent-detail" title=${detail}>${detail}</span>
            </label>`,
        )}
      </div>
      ${!all && html`<${Button} kind="quiet" small icon="down" onClick=${more}>More agents<//>`}
    </fieldset>
    <${Folder} value=${cwd} onValue=${setCwd} folders=${place?.folders ?? []} />
    <${Check} label="Work in a worktree" checked=${apart} disabled=${!place?.repository} onValue=${setWorktree}
      hint=${place?.repository ? 'A copy on its own branch. Your files change only when you merge it.' : 'This needs a folder in a git repository.'} />
    ${apart &&
    html`<${Field} label="Branch" class="input code" placeholder="reins/ID" autocapitalize="off" spellcheck=${false} value=${branch} onValue=${setBranch} />
      <${Field} label="Start from" class="input code" placeholder="HEAD" hint="A branch, a tag or a commit." autocapitalize="off" spellcheck=${false}
        value=${base} onValue=${setBase} />`}
    <${Check} label="Run in a sandbox" checked=${sandbox} onValue=${setSandbox}
      hint="The agent writes only in this folder, cannot read your keys, and asks before it reaches a new host. Your settings or a template may turn it on too." />
    ${sandbox && html`<${Check} label="Grant whatever stays inside it" checked=${auto} onValue=${setAuto} hint="The approval mode Auto, for work that you leave alone." />`}
    ${apart && busy === 'start' && html`<${SetupProgress} setupKey=${setupKey} />`}
    ${error && html`<${Callout} tone="bad">${error}<//>`}
    <div class="actions leading">
      <${Button} id="start" kind="primary" type="submit" inactive=${Boolean(busy)}>${busy === 'start' && html`<${Spinner} />`}Start session<//>
      <${Button} kind="quiet" title="Go on with a session that the agent has in this folder" inactive=${Boolean(busy)} onClick=${offerImports}>
        ${busy === 'import' && html`<${Spinner} />`}Import from the agent…
      <//>
    </div>
  </form>`;
}

/** @param {{value: string, onValue: (path: string) => void, folders: string[], label?: string}} props */
export function Folder({ value, onValue, folders, label = 'Folder' }) {
  const [open, setOpen] = useState(false);
  const items = (open ? folders : []).map((path) => ({ label: path, icon: 'folder', run: () => onValue(path) }));
  const { list, field, takes } = useList('Folders', items, -1);
  /** @param {KeyboardEvent} event */
  const key = (event) => takes(event) || setOpen(event.key !== 'Escape');
  /** @param {string} typed */
  const type = (typed) => {
    setOpen(true);
    onValue(typed);
  };
  return html`<${Field} label=${label} class="input code" role="combobox" aria-expanded=${Boolean(list)} required autocomplete="off" autocapitalize="off"
    spellcheck=${false} value=${value} onValue=${type} onKeyDown=${key} onBlur=${() => setOpen(false)} ...${field}>
    ${list && html`<div class="dropdown">${list}</div>`}
  <//>`;
}
