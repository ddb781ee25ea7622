// The page's own slash commands. A line that names one is never sent to the agent, whatever follows the name.

import { messageOf } from '../link/call.mjs';
import { view } from '../link/view.mjs';
import { commands } from '../shell/commands.mjs';
import { editDraft } from '../state/drafts.mjs';
import { toast } from '../ui/toasts.mjs';

/** @import { ShownSession } from '../link/types.mjs' */
/** @import { Draft } from '../state/drafts.mjs' */

/** These set what the page itself shows, or work on what only Reins has recorded, so they are the page's even if the agent has commands of their names. */
const PREFERRED = ['model', 'mode', 'effort', 'rename', 'rewind', 'review', 'commit', 'pr'];

/** The commands that are not always there, and what each needs. @type {[string[], (session: ShownSession) => string][]} */
const NEEDS = [
  [['stop'], () => 'No turn is running.'],
  [['model', 'mode', 'effort'], (session) => whyNotOpen(session) ?? `${session.agent} has no such option that you can set.`],
  [['approve', 'auth', 'logout'], (session) => whyNotOwn() ?? whyNotOpen(session) ?? `${session.agent} has no sign-in that works in the page.`],
  [['export', 'undo', 'redo'], () => 'The session is not saved.'],
  [['rewind', 'review', 'commit', 'pr'], () => whyNotOwn() ?? 'The session is not saved.'],
  [['rename', 'fork', 'switch', 'delete'], ({ saved }) => whyNotOwn() ?? (saved ? 'The session belongs to a room.' : 'The session is not saved.')],
  [['merge', 'drop'], ({ branch }) => whyNotOwn() ?? (branch ? 'The session belongs to a room.' : 'The session has no worktree.')],
  [['close'], ({ live }) => whyNotOwn() ?? (live ? 'The session belongs to a room.' : 'The session is closed already.')],
  [['runtime', 'frames', 'new', 'settings', 'search'], () => whyNotOwn() ?? ''],
];

const whyNotOwn = () => (view.get()?.guest ? 'Only the owner of the session can do that.' : undefined);

/** @param {ShownSession} session */
const whyNotOpen = ({ phase }) => (phase === 'open' ? undefined : phase === 'saved' ? 'Resume the session first.' : 'Wait until the agent runs.');

/**
 * @param {ShownSession} session
 * @param {string} name
 */
const agentHas = (session, name) => Boolean(session.commands?.some((each) => each.name.toLowerCase() === name));

/**
 * Those that can be used now.
 * @param {ShownSession} session
 */
export const ownCommands = (session) => commands().filter(({ slash }) => slash && (PREFERRED.includes(slash) || !agentHas(session, slash)));

/**
 * `/agent NAME` reaches the agent's command of a name that the page has too.
 * @param {ShownSession} session
 * @param {string} text
 */
export const forAgent = (session, text) => (agentHas(session, 'agent') ? text : text.replace(/^\s*\/agent\s+\/?(?=\S)/, '/'));

/**
 * Runs the text if it is one of the page's commands. The draft is kept if that cannot be done.
 * @param {ShownSession} session
 * @param {string} text
 * @param {Draft} draft
 * @returns {boolean} False if it is for the agent.
 */
export function runOwnCommand(session, text, draft) {
  const [, typed = '', argument = ''] = /^\/(\w+)(?:\s+([^]*))?$/.exec(text.trim()) ?? [];
  const name = typed.toLowerCase();
  const command = ownCommands(session).find(({ slash }) => slash === name);
  const need = agentHas(session, name) ? undefined : NEEDS.find(([names]) => names.includes(name))?.[1];
  if (!command && !need) return false;
  const run = async () => {
    if (!command) throw new Error(`/${name} cannot be used now. ${need?.(session)}`);
    if (argument && !command.take) throw new Error(`/${name} takes nothing after its name. To send this to the agent, start it with /agent ${name}.`);
    editDraft(session.id, () => ({ text: '' }));
    await (argument ? command.take?.(argument) : command.run());
  };
  run().catch((failure) => {
    editDraft(session.id, (now) => (now.text ? {} : { text: draft.text, pastes: draft.pastes }));
    toast(messageOf(failure), { tone: 'bad' });
  });
  return true;
}
