import { html } from 'htm/preact';
import { useEffect, useState } from 'preact/hooks';
import { useCall } from '../link/call.mjs';
import { setWatch, watch } from '../link/view.mjs';
import { sessionActions } from '../session/actions.mjs';
import { useCalm } from '../state/calm.mjs';
import { addressOf, drawer, go, searchText, toggleSidebar } from '../state/place.mjs';
import { remembered, useStore } from '../state/store.mjs';
import { Button, memo, Pending, withValue } from '../ui/controls.mjs';
import { Icon, Spinner } from '../ui/icons.mjs';
import { Menu } from '../ui/menu.mjs';
import { age, lastName, spellKeys } from '../ui/words.mjs';
import { openPalette, themes } from './commands.mjs';
import { notifying, toggleNotifications } from './news.mjs';
import { SCREENS } from './screens.mjs';

/** @import { ListedSession, PageView } from '../link/types.mjs' */

const STATES = { idle: '', starting: 'Starting', working: 'Working', waiting: 'Needs you', trouble: 'Needs attention' };

function skip() {
  drawer.set(false);
  requestAnimationFrame(() => /** @type {HTMLElement | null} */ (document.querySelector('main :is(button, input)'))?.focus());
}

export const Sidebar = memo((/** @type {{sidebar: NonNullable<PageView['sidebar']>, current: string}} */ { sidebar, current }) => {
  const typed = useStore(searchText);
  const { archived, listed } = useStore(watch);
  const notifies = useStore(notifying);
  const [, tick] = useState(0);
  useEffect(() => {
    if (drawer.get()) document.getElementById('sessions')?.focus();
    const timer = setInterval(() => tick(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  const rows = Object.values(sidebar.rows)
    .filter((row) => (archived ? row.archived : !row.archived || row.live))
    .sort((a, b) => b.time - a.time);

  return html`<nav id="sessions" class="sidebar" aria-label="Sessions" tabindex="-1">
    <button class="button skip" onClick=${skip}>Skip the sessions</button>
    <div class="sidebar-top">
      <span class="brand"><img src="/install/icon.svg" alt="" width="20" height="20" />Reins</span>
      <${Button} icon="sidebar" label="Hide sessions" onClick=${toggleSidebar} />
    </div>
    <div class="sidebar-start">
      <${Button} icon="plus" onClick=${() => go('new')}>New session<//>
      <div class="search">
        <${Icon} name="search" />
        <input id="search" type="search" aria-label="Search sessions" placeholder="Search" autocomplete="off" value=${typed} onInput=${withValue(searchText.set)} />
      </div>
    </div>
    <div class="sidebar-list">
      ${typed.trim()
        ? html`<${Hits} text=${typed} sidebar=${sidebar} current=${current} />`
        : html`${archived && html`<h2 class="group-title">Archive</h2>`}
            <${Groups} rows=${rows} current=${current} />
            ${!rows.length && html`<p class="sidebar-none">${archived ? 'Nothing is archived.' : 'Your sessions will be here, those from the terminal too.'}</p>`}
            ${sidebar.more && html`<${Button} kind="quiet" small onClick=${() => setWatch({ listed: listed + 200 })}>Show older sessions<//>`}`}
    </div>
    <div class="sidebar-foot">
      ${SCREENS.filter((screen) => screen.footer).map(({ name, label, icon }) => html`<${Button} icon=${icon} label=${label} onClick=${() => go(name)} />`)}
      <${Button} icon="archive" label="Show the archive" aria-pressed=${archived} onClick=${() => setWatch({ archived: !archived })} />
      <${Button} icon="bell" label="Notifications" aria-pressed=${notifies} onClick=${toggleNotifications} />
      <${Menu} icon="theme" label="Theme" items=${themes} />
      <${Button} kind="quiet" small icon="keys" label="Commands ${spellKeys('Mod+K')}" onClick=${openPalette}><kbd>${spellKeys('Mod+K')}</kbd><//>
    </div>
  </nav>`;
});

/** @param {{rows: ListedSession[], current: string}} props */
function Groups({ rows, current }) {
  const pinned = rows.filter((row) => row.pinned);
  const homes = [...Map.groupBy(rows.filter((row) => !row.pinned), (row) => row.home)];
  homes.sort(([a], [b]) => lastName(a).localeCompare(lastName(b)) || a.localeCompare(b));
  return html`${pinned.length > 0 &&
    html`<h2 class="group-title"><${Icon} name="pin" />Pinned</h2>
      <${Links} rows=${pinned} current=${current} placed />`}
    ${homes.map(([home, own]) => html`<${Group} key=${home} home=${home} rows=${own} current=${current} />`)}`;
}

/**
 * A folded workspace still shows the sessions that are at work or have news.
 * @param {{home: string, rows: ListedSession[], current: string}} props
 */
function Group({ home, rows, current }) {
  const folding = remembered(`folded.${home}`, false);
  const folded = useStore(folding);
  const name = lastName(home) || 'No workspace';
  return html`<div class="group">
      <h2 class="group-title">
        <button title=${home} aria-expanded=${!folded} onClick=${() => folding.set(!folded)}>
          <${Icon} name=${folded ? 'right' : 'down'} /><span>${name}</span>
        </button>
      </h2>
      <${Button} small icon="plus" label="New session in ${name}" onClick=${() => go('new', home)} />
    </div>
    <${Links} rows=${rows.filter((row) => !folded || row.id === current || row.state !== 'idle' || row.unread)} current=${current} />`;
}

/**
 * The search is made again as sessions change. Meanwhile, a hit that the sidebar lists shows as it does there.
 * @param {{text: string, sidebar: NonNullable<PageView['sidebar']>, current: string}} props
 */
function Hits({ text, sidebar, current }) {
  const { result, error } = useCall('search', { text }, useCalm(sidebar));
  if (!result) return html`<${Pending} error=${error} />`;
  const rows = result.hits.map((hit) => ({ ...(sidebar.rows[hit.id] ?? hit), snippet: hit.snippet }));
  return html`<${Links} rows=${rows} current=${current} placed />
    <p role="status" class=${result.hits.length ? 'unseen' : 'sidebar-none'}>${result.hits.length || 'No'} sessions match.</p>`;
}

/** @param {{rows: ListedSession[], current: string, placed?: boolean}} props `placed` names each one's workspace. */
const Links = ({ rows, current, placed }) =>
  html`<ul>
    ${rows.map((row) => html`<${Link} key=${row.id} row=${row} current=${row.id === current} when=${age(row.time)} placed=${placed} />`)}
  </ul>`;

const Link = memo((/** @type {{row: ListedSession & {snippet?: string[]}, current: boolean, when: string, placed?: boolean}} */ { row, current, when, placed }) => {
  const state = STATES[row.state];
  const busy = row.state === 'working' || row.state === 'starting';
  const facts = [row.name, row.copyLabel, placed && lastName(row.home), row.agent, row.branch && 'worktree', !state && when];
  return html`<li class="listed ${row.state}" data-unread=${row.unread || undefined} data-live=${row.live || undefined}>
    <a href=${addressOf('session', row.id)} aria-current=${current ? 'page' : undefined} onClick=${() => drawer.set(false)}>
      <span class="mark">${busy ? html`<${Spinner} />` : html`<span class="dot" />`}</span>
      <span class="listed-title">${row.title}</span>
      <span class="listed-facts">
        ${state && html`<b>${state}</b> · `}${facts.filter(Boolean).join(' · ')}${row.unread && html`<span class="unseen">, unread</span>`}
      </span>
      ${Boolean(row.snippet?.length) && html`<span class="listed-snippet">${row.snippet?.map((piece, i) => (i % 2 ? html`<mark>${piece}</mark>` : piece))}</span>`}
    </a>
    <${Menu} small icon="more" label="Actions for ${row.title}" items=${() => sessionActions(row)} />
  </li>`;
});
