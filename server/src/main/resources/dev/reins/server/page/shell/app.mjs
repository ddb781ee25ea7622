import { html } from 'htm/preact';
import { useEffect } from 'preact/hooks';
import { connection, endOfSharing, view } from '../link/view.mjs';
import { SessionScreen } from '../session/screen.mjs';
import { addressOf, drawer, narrow, route, sidebarHidden } from '../state/place.mjs';
import { useStore } from '../state/store.mjs';
import { guardClicks } from '../ui/clicks.mjs';
import { Pending } from '../ui/controls.mjs';
import { Dialogs } from '../ui/dialogs.mjs';
import { Spinner } from '../ui/icons.mjs';
import { Toasts } from '../ui/toasts.mjs';
import { runShortcut } from './commands.mjs';
import { SCREENS } from './screens.mjs';
import { Sidebar } from './sidebar.mjs';

/** @import { PageView } from '../link/types.mjs' */

export function App() {
  const shown = useStore(view);
  const { screen, detail } = useStore(route);
  const [isNarrow, drawn, hidden] = [useStore(narrow), useStore(drawer), useStore(sidebarHidden)];
  const covered = isNarrow && drawn;
  const state = useStore(connection);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', runShortcut, { signal: listening.signal });
    guardClicks(listening.signal);
    return () => listening.abort();
  }, []);

  const id = shown?.guest ?? (screen === 'session' ? detail : '');
  const session = [shown?.session?.asked, shown?.session?.id].includes(id) ? shown?.session : undefined;
  const { Screen } = SCREENS.find(({ name }) => name === screen) ?? SCREENS[0];
  return html`<${Banners} mistake=${shown?.mistake} guest=${Boolean(shown?.guest)} />
    <div class="app">
      ${shown?.sidebar && (isNarrow ? drawn : !hidden) && html`<${Sidebar} sidebar=${shown.sidebar} current=${id} />`}
      ${covered && html`<div class="scrim" onClick=${() => drawer.set(false)} />`}
      <main inert=${covered} data-connection=${state}>
        ${!shown ? html`<${Pending} />` : id ? html`<${SessionScreen} session=${session} />` : html`<${Screen} detail=${detail} />`}
      </main>
      <${Toasts} />
    </div>
    <${Dialogs} />`;
}

/** @param {{mistake?: PageView['mistake'], guest: boolean}} props */
function Banners({ mistake, guest }) {
  const state = useStore(connection);
  return html`<div role="status">
    ${state === 'lost' && html`<p class="banner"><${Spinner} />Reconnecting to ${guest ? 'the session. Its sharing may have ended.' : 'Reins.'} Your draft is kept.</p>`}
    ${state === 'ended' && html`<p class="banner">This session is no longer shared. ${endOfSharing.get()}</p>`}
    ${state === 'refused' && html`<p class="banner">Reins no longer lets this window in. <a href="/">Sign in again</a></p>`}
    ${mistake &&
    html`<p class="banner">
      The settings file has a mistake, so ${mistake.blocking ? 'no session can start' : 'the earlier settings hold'}.
      <a href=${addressOf('settings')}>See it</a>
    </p>`}
  </div>`;
}
