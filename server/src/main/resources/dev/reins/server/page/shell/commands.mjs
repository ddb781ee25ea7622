// All that can be done from the keyboard. The palette, the shortcuts and the composer's slash commands share this list.

import { html } from 'htm/preact';
import { view } from '../link/view.mjs';
import { liveActions, sessionActions } from '../session/actions.mjs';
import { drawer, go, narrow, route, searchText, sidebarHidden, toggleSidebar } from '../state/place.mjs';
import { theme } from '../state/theme.mjs';
import { Button, Facts } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';
import { pick } from '../ui/list.mjs';
import { toast, undoCommands } from '../ui/toasts.mjs';
import { isApple, lastName, spellKeys } from '../ui/words.mjs';
import { notificationsCommand } from './news.mjs';
import { SCREENS } from './screens.mjs';

/**
 * `slash` is its name in the composer. `take` runs it with what follows that name, and throws if it cannot use that.
 * @typedef {import('../ui/list.mjs').Item & {slash?: string, take?: (argument: string) => unknown}} Command
 */

const COMPOSER_KEYS = [
  ['Enter', 'Send, or queue while the agent works'],
  ['Mod+Enter', 'Steer the running turn'],
  ['Shift+Enter', 'Start a new line'],
  ['Esc', 'Stop the turn'],
];

const listed = () => Object.values(view.get()?.sidebar?.rows ?? {}).sort((a, b) => b.time - a.time);

/** @returns {Command[]} */
export const themes = () =>
  /** @type {const} */ (['system', 'light', 'dark']).map((name) => ({
    label: `Theme: ${name}`,
    checked: theme.get() === name,
    run: () => theme.set(name),
  }));

/** @returns {Command[]} */
export function commands() {
  const { session, guest } = view.get() ?? {};
  // Just after a switch, the view still has the session that was left.
  const shown = session?.kind === 'shown' && (guest || [session.asked, session.id].includes(route.get().detail));
  const own = shown ? [...liveActions(session), ...sessionActions(session)] : [];
  /** @type {Command[]} */
  const forOwner = [
    ...SCREENS.map(({ name, label, icon, keys }) => ({ label, icon, keys, slash: name, run: () => go(name) })),
    { label: 'Search sessions', icon: 'search', keys: 'Mod+Shift+F', slash: 'search', run: () => search(), take: search },
    { label: 'Show or hide the sidebar', icon: 'sidebar', keys: 'Mod+B', run: toggleSidebar },
  ];
  /** @type {Command[]} */
  const general = [
    ...(guest ? [] : forOwner),
    { label: 'Go to what waits for you', icon: 'shield', keys: 'Mod+J', run: goToQuestion },
    notificationsCommand(),
    ...themes().map((each) => ({ ...each, icon: 'theme' })),
    { label: 'Keyboard shortcuts', icon: 'keys', keys: 'Mod+/', slash: 'help', run: showKeys },
  ];
  return [...own.map((each) => ({ ...each, group: 'This session' })), ...general.map((each) => ({ ...each, group: 'Reins' }))];
}

export function openPalette() {
  const sessions = listed().map((row) => ({
    label: row.title,
    detail: `${lastName(row.home)} · ${row.agent}`,
    group: 'Sessions',
    run: () => go('session', row.id),
  }));
  pick('Find a command or a session', [...commands(), ...undoCommands().map((each) => ({ ...each, group: 'Reins' })), ...sessions]);
}

/** @param {string} [text] */
function search(text) {
  if (text) searchText.set(text);
  if (narrow.get()) drawer.set(true);
  else sidebarHidden.set(false);
  requestAnimationFrame(() => document.getElementById('search')?.focus());
}

/** The focus goes to the card, and never to one of its answers. */
function goToQuestion() {
  const card = document.getElementById('question');
  const waiting = listed().find((row) => row.state === 'waiting') ?? listed().find((row) => row.unread);
  if (card) card.focus();
  else if (waiting) go('session', waiting.id);
  else toast('Nothing waits for you.');
}

function showKeys() {
  const all = [['Mod+K', 'Find a command or a session'], ...commands().flatMap(({ keys, label }) => (keys ? [[keys, label]] : [])), ...COMPOSER_KEYS];
  openDialog(
    (close) =>
      html`<${Dialog} title="Keyboard shortcuts" onClose=${close}>
        <div class="shortcuts"><${Facts} pairs=${all.map(([keys, label]) => [label, html`<kbd>${spellKeys(keys)}</kbd>`])} /></div>
        <div class="actions"><${Button} onClick=${() => close()}>Close<//></div>
      <//>`,
  );
}

/** @param {KeyboardEvent} event */
export function runShortcut(event) {
  if (document.querySelector('dialog[open]')) return;
  if (event.key === 'Escape') drawer.set(false);
  if (!(isApple ? event.metaKey : event.ctrlKey) || event.altKey) return;
  const keys = `Mod+${event.shiftKey && event.key !== '/' ? 'Shift+' : ''}${event.key.toUpperCase()}`;
  const run = keys === 'Mod+K' ? openPalette : commands().find((command) => command.keys === keys)?.run;
  if (run) {
    event.preventDefault();
    run();
  }
}
