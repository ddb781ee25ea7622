// What can be done to a session, for its menus, the palette and the slash commands.

import { html } from 'htm/preact';
import { act, call } from '../link/call.mjs';
import { view } from '../link/view.mjs';
import { approvalItems, optionItems } from '../composer/options.mjs';
import { askForReview } from '../review/comments.mjs';
import { commitChanges, openPullRequest } from '../review/commit.mjs';
import { go, panel, route, togglePanel } from '../state/place.mjs';
import { askText, confirm } from '../ui/dialogs.mjs';
import { choosing, pick, pickByName } from '../ui/list.mjs';
import { offerUndo, toast } from '../ui/toasts.mjs';
import { deleteSession } from './deletion.mjs';
import { rewinding } from './rewind.mjs';
import { restoring } from './undo.mjs';
import { dropWorktree, mergeWorktree, reviewWorktree } from './worktree.mjs';

/** @import { Args } from '../link/call.mjs' */
/** @import { ListedSession, ShownSession } from '../link/types.mjs' */
/** @import { Command } from '../shell/commands.mjs' */

const PANELS = [
  { name: 'changes', label: 'Changes', icon: 'changes', keys: 'Mod+Shift+E', guests: true },
  { name: 'activity', label: 'Activity', icon: 'activity', guests: true },
  { name: 'runtime', label: 'Runtime', icon: 'info' },
  { name: 'frames', label: 'Frames', icon: 'frames' },
];
const FORMATS = /** @type {const} */ ([['md', 'Markdown'], ['html', 'HTML'], ['jsonl', 'JSON Lines']]);
const SLASHES = new Map([['model', 'model'], ['mode', 'mode'], ['thought_level', 'effort']]);

export const isOwner = () => !view.get()?.guest;
export const panels = () => PANELS.filter((each) => each.guests || isOwner());

/** @param {ListedSession} session */
export const isBusy = ({ state, live }) => Boolean(live) && (state === 'working' || state === 'waiting');

/** @param {(Command | false | undefined | '')[]} all */
const offered = (all) => all.filter((each) => typeof each === 'object');

/**
 * For the session that is shown.
 * @param {ShownSession} shown
 */
export function liveActions(shown) {
  const session = shown.id;
  const methods = shown.signIn?.methods ?? [];
  const signIn = choosing('Sign in', () => methods.map(({ id, name }) => ({ id, label: name, run: () => act('sign-in', { session, method: id }) })));
  const signOut = async () => (await act('sign-out', { session })) && toast('Signed out.', { tone: 'good' });
  return offered([
    isBusy(shown) && { label: 'Stop the turn', icon: 'stop', keys: 'Mod+.', slash: 'stop', run: () => act('stop', { session }) },
    ...panels().map(({ name, label, icon, keys }) => ({ label: `${panel.get() === name ? 'Hide' : 'Show'} ${label}`, icon, keys, slash: name, run: () => togglePanel(name) })),
    ...(shown.options ?? []).map((option) => !option.locked && {
      label: `Set ${option.name}…`,
      icon: 'settings',
      slash: SLASHES.get(option.category ?? ''),
      ...choosing(option.name, () => optionItems(session, option)),
    }),
    isOwner() && shown.approval && { label: 'Set the approval mode…', icon: 'shield', slash: 'approve', ...choosing('Approval mode', () => approvalItems(shown)) },
    shown.saved && { label: 'Undo the latest changes', icon: 'undo', slash: 'undo', ...restoring(session, false) },
    shown.saved && { label: 'Redo changes', icon: 'redo', slash: 'redo', ...restoring(session, true) },
    shown.saved && isOwner() && { label: 'Rewind to a prompt…', icon: 'undo', slash: 'rewind', ...rewinding(session) },
    ...(shown.saved && isOwner() ? reviewActions(session) : []),
    methods.length > 0 && { label: 'Sign in to the agent…', icon: 'agent', slash: 'auth', ...signIn },
    methods.length > 0 && { label: 'Sign out of the agent', icon: 'agent', slash: 'logout', run: signOut },
  ]);
}

/**
 * What follows a review, or helps with it.
 * @param {string} session
 * @returns {Command[]}
 */
export const reviewActions = (session) => [
  { label: 'Have an agent review the changes…', icon: 'agent', slash: 'review', run: () => chooseReviewer(session), take: (agent) => askForReview(session, agent) },
  { label: 'Commit the changes…', icon: 'check', slash: 'commit', run: () => commitChanges(session), take: (message) => commitChanges(session, message) },
  { label: 'Open a pull request…', icon: 'branch', slash: 'pr', run: () => openPullRequest(session) },
];

/**
 * An item for each agent that can be started.
 * @param {(agent: {id: string, name: string}) => unknown} run
 */
async function agentItems(run) {
  const agents = (await act('starters', {}))?.agents ?? [];
  const usable = ['ready', 'download'].flatMap((state) => agents.filter((agent) => agent.state === state));
  return usable.map((agent) => ({ id: agent.id, label: agent.name, detail: agent.detail, run: () => run(agent) }));
}

/** @param {string} session */
async function chooseReviewer(session) {
  const own = { label: "This session's agent", detail: 'In a session of its own', run: () => askForReview(session) };
  await pick('Reviewer, which may only read', [own, ...(await agentItems(({ id }) => askForReview(session, id)))]);
}

/**
 * For any session in a list.
 * @param {ListedSession & Partial<ShownSession>} row
 */
export function sessionActions(row) {
  const session = row.id;
  const exporting = row.saved && { label: 'Export…', icon: 'download', slash: 'export', group: 'copy', ...choosing('Export as', () => exportItems(session)) };
  if (!isOwner()) return offered([exporting]);
  const free = row.owned || !row.live;
  const closing = row.owned && { label: 'Close and stop the agent', icon: 'close', slash: 'close', group: 'end', run: () => close(row) };
  if (!row.saved) return offered([closing]);
  return offered([
    { label: 'Rename…', icon: 'edit', slash: 'rename', run: () => rename(row), take: (title) => call('rename', { session, title: title.replace(/\s+/g, ' ') }) },
    { label: row.pinned ? 'Unpin' : 'Pin', icon: 'pin', run: () => act('pin', { session, on: !row.pinned }) },
    { label: row.unread ? 'Mark as read' : 'Mark as unread', icon: 'ring', run: () => act('unread', { session, on: !row.unread }) },
    { label: 'Fork', icon: 'branch', slash: 'fork', group: 'copy', run: () => fork({ session }) },
    { label: 'Switch agent…', icon: 'agent', slash: 'switch', group: 'copy', run: () => switchAgent(session), take: (agent) => switchAgent(session, agent) },
    exporting,
    row.branch && { label: 'Review the worktree…', icon: 'changes', group: 'tree', run: () => reviewWorktree(session) },
    row.branch && { label: 'Merge the worktree', icon: 'branch', slash: 'merge', group: 'tree', run: () => mergeWorktree({ session }) },
    row.branch && free && { label: 'Drop the worktree…', icon: 'delete', slash: 'drop', group: 'tree', run: () => dropWorktree(session) },
    closing,
    { label: row.archived ? 'Take out of the archive' : 'Archive', icon: 'archive', group: 'end', run: () => archive(row) },
    free && { label: 'Delete…', icon: 'delete', slash: 'delete', group: 'end', danger: true, run: () => deleteSession(row) },
  ]);
}

/** @param {string} session */
const leave = (session) => route.get().detail === session && go('new');

/** @param {ListedSession} row */
async function rename({ id, title }) {
  const text = await askText({ title: 'Rename the session', label: 'Title', value: title, action: 'Rename', hint: 'Leave it empty for the automatic title.' });
  if (text !== undefined) await act('rename', { session: id, title: text });
}

/** @param {ListedSession} row */
async function archive({ id: session, archived }) {
  if ((await act('archive', { session, on: !archived })) && !archived) {
    offerUndo('Archived the session.', () => act('archive', { session, on: false }));
  }
}

/** @param {ListedSession} row */
async function close(row) {
  const body = 'Its turn is still running, and will be stopped.';
  if (isBusy(row) && !(await confirm({ title: 'Close this session?', body, action: 'Close', danger: true }))) return;
  if (!row.saved) leave(row.id);
  await act('close', { session: row.id });
}

/** @param {Args<'fork'>} request */
export async function fork(request) {
  const made = await act('fork', request);
  if (made) go('session', made.session);
}

/**
 * @param {string} session
 * @param {string} [typed] The agent's name.
 */
async function switchAgent(session, typed) {
  /** @param {{id: string, name: string}} agent */
  const offer = async ({ id, name }) => {
    const briefing = await act('briefing', { session, agent: id });
    const body = briefing?.briefed
      ? html`<p>This session stays as it is. ${name} starts a copy, and gets this briefing with your next prompt.</p>
          <pre class="quoted" tabindex="0">${briefing.text}</pre>`
      : html`<p>This session stays as it is. ${name} starts a copy, and knows nothing of the turns so far. ${briefing?.text}</p>`;
    if (briefing && (await confirm({ title: `Switch to ${name}?`, body, action: 'Switch', wide: true }))) await fork({ session, agent: id });
  };
  const items = await agentItems(offer);
  if (items.length) await (typed ? pickByName('Switch agent', items, typed) : pick('Switch agent', items));
}

/** @param {string} session */
function exportItems(session) {
  /** @param {Args<'export'>['format']} format */
  const save = async (format) => {
    const file = await act('export', { session, format });
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.text], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return FORMATS.map(([id, label]) => ({ id, label, icon: 'file', run: () => save(id) }));
}
