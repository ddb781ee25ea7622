// What the screen knows of the settings, and the way to change them.

import { useEffect } from 'preact/hooks';
import { call, messageOf } from '../link/call.mjs';
import { connection } from '../link/view.mjs';
import { remembered, store } from '../state/store.mjs';
import { announce, offerUndo, toast } from '../ui/toasts.mjs';

/** @import { Correction, Credentials, Entry, Form, Offer, Rule, Settings } from './types.mjs' */

/**
 * The last answer to a call. An answer that was overtaken by a later one is dropped.
 * @template T
 * @param {'settings' | 'settings.credentials' | 'settings.offers'} name
 */
function answers(name) {
  const held = store(/** @type {{result?: T, error?: string}} */ ({}));
  let [asked, taken] = [0, 0];
  const load = async (args = {}) => {
    const number = ++asked;
    const next = await call(name, args).then((result) => ({ result }), (failure) => ({ ...held.get(), error: messageOf(failure) }));
    if (number < taken) return;
    taken = number;
    if (JSON.stringify(next) !== JSON.stringify(held.get())) held.set(next);
  };
  return { ...held, load };
}

export const settings = /** @type {ReturnType<typeof answers<Settings>>} */ (answers('settings'));
export const credentials = /** @type {ReturnType<typeof answers<Credentials>>} */ (answers('settings.credentials'));
export const offers = /** @type {ReturnType<typeof answers<Offer[]>>} */ (answers('settings.offers'));

/**
 * Loads at once, and then again after each pause while the window is seen.
 * @param {() => Promise<unknown>} load
 * @param {number} pause In milliseconds.
 */
export function usePolling(load, pause) {
  useEffect(() => {
    let timer = 0;
    let wanted = true;
    const turn = async () => {
      if (!timer || !(document.hidden || ['lost', 'refused'].includes(connection.get()))) await load();
      if (wanted) timer = window.setTimeout(turn, pause);
    };
    turn();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [pause]);
}

/**
 * @param {Form} form
 * @param {string | undefined} name
 * @returns {Entry | undefined}
 */
export function entryOf(form, name) {
  const { result } = settings.get();
  return form === 'general' ? result?.general : result?.[form]?.find((entry) => entry.name === name);
}

/**
 * Sends an edit, and loads the settings as they are after it.
 * @param {object} edit
 * @param {string} [removed] What it deletes, for the offer to undo that.
 * @returns {Promise<Correction | undefined>} Why it was not saved.
 */
export async function send(edit, removed = 'it') {
  /** @type {Partial<Omit<import('../link/call.mjs').Result<'settings.save'>, 'correction'>> & {correction?: Correction}} */
  const { correction, note, undo, renamedAgents = {} } = await call('settings.save', edit).catch((failure) => ({ correction: { field: '', message: messageOf(failure) } }));
  const lastAgent = remembered('agent', '');
  if (Object.hasOwn(renamedAgents, lastAgent.get())) lastAgent.set(renamedAgents[lastAgent.get()]);
  await settings.load();
  if (undo) offerUndo(`Removed ${removed}.`, () => putBack(undo, removed));
  if (note) toast(note, { tone: 'bad' });
  else if (!correction && !undo) announce('Saved');
  return correction;
}

/**
 * If it fails, the offer comes again, so that what is in the way can be put right first.
 * @param {string} undo
 * @param {string} removed
 */
async function putBack(undo, removed) {
  try {
    await call('settings.undo', { undo });
    announce(`Put back ${removed}.`);
  } catch (failure) {
    offerUndo(`Could not put back ${removed}. ${messageOf(failure)}`, () => putBack(undo, removed));
  }
  await settings.load();
}

/** @type {Promise<Correction | undefined> | undefined} */
let saving;

/**
 * Saves changes at once. One that follows another closely waits for it, and builds on it.
 * @param {Form} form
 * @param {Entry} entry
 * @param {Record<string, unknown>} changes
 * @returns {Promise<Correction | undefined>} Why they were not saved.
 */
export function trySaving(form, entry, changes) {
  const earlier = saving;
  const mine = (async () => {
    const { name, stamps } = earlier ? await earlier.then(() => entryOf(form, entry.name) ?? entry) : entry;
    return send({ form, name, changes, seen: stamps }, removedBy(changes));
  })();
  saving = mine;
  return mine.finally(() => {
    if (saving === mine) saving = undefined;
  });
}

/**
 * Shows why something was not saved, as a toast.
 * @param {Correction | undefined} correction
 */
export const report = (correction) => correction && toast(correction.message, { tone: 'bad' });

/**
 * As `trySaving`, for a control that has no place to show a failure.
 * @param {Parameters<typeof trySaving>} edit
 */
export const saveNow = (...edit) => trySaving(...edit).then(report);

/** @param {Rule} rule */
export const ruleName = ({ effect, command, path, tool, kind, project }) => [effect, command, path, tool, kind, project && `in ${project}`].filter(Boolean).join(' ');

/**
 * The variables, rules and folders that changes delete, in words.
 * @param {Record<string, any>} changes
 */
export const removedBy = (changes) =>
  Object.entries(changes)
    .flatMap(([id, change]) => {
      if (change === null && /^(env|headers)\./.test(id)) return [id.replace(/^env\./, 'the variable ').replace(/^headers\./, 'the header ')];
      return (change?.remove ?? []).map((/** @type {Rule | string} */ item) => (typeof item === 'string' ? `the folder ${item}` : `the rule ${ruleName(item)}`));
    })
    .join(', ');
