// Where the window is: the address's fragment, and the parts of the layout that are open.

import { setWatch, view } from '../link/view.mjs';
import { moveDraft } from './drafts.mjs';
import { matching, remembered, store } from './store.mjs';

/** The parts of `#/session/ID`, `#/new/FOLDER` or another screen's name. */
function read() {
  const [, screen = '', ...rest] = location.hash.split('/');
  return { screen, detail: new URLSearchParams(`d=${rest.join('/')}`).get('d') ?? '' };
}

export const route = store(read());
export const narrow = matching('(max-width: 760px)');

/** A panel then takes the place of the conversation. */
export const cramped = matching('(max-width: 1100px)');

export const drawer = store(false);
export const sidebarHidden = remembered('sidebar.hidden', false);
export const panel = store('');
export const searchText = store('');

/** How often Review was clicked. Each time, the Changes panel starts afresh at the latest turn. */
export const reviews = store(0);

/**
 * @param {string} screen
 * @param {string} [detail]
 */
export const addressOf = (screen, detail) => `#/${screen}${detail ? `/${encodeURIComponent(detail)}` : ''}`;

/**
 * @param {string} screen
 * @param {string} [detail]
 */
export function go(screen, detail) {
  location.hash = addressOf(screen, detail);
  drawer.set(false);
}

export function toggleSidebar() {
  if (narrow.get()) drawer.set(!drawer.get());
  else sidebarHidden.set(!sidebarHidden.get());
}

/** @param {string} name */
export const togglePanel = (name) => panel.set(panel.get() === name ? '' : name);

export function reviewLatest() {
  reviews.set(reviews.get() + 1);
  panel.set('changes');
}

function arrive() {
  const { screen, detail } = route.get();
  setWatch({ session: screen === 'session' ? detail : '', from: null, opened: [] });
}

addEventListener('hashchange', () => route.set(read()));
route.subscribe(arrive);
arrive();

// A new session gets its lasting id once it is saved.
view.subscribe(() => {
  const session = view.get()?.session;
  if (session && session.asked === route.get().detail && session.id !== session.asked) {
    moveDraft(session.asked, session.id);
    history.replaceState(null, '', addressOf('session', session.id));
    route.set(read());
  }
});
