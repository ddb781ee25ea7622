// What is being written for each session. It outlives a reload and a lost connection.

import { remembered } from './store.mjs';

/** @typedef {{label: string, text: string}} Paste A long paste, and what stands for it in the text while it is folded. */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {{id: string, name: string}[]} attachments
 * @property {Paste[]} [pastes]
 * @property {string} key Lets the hub tell a second try from a second prompt.
 */

/** @type {Draft} */
const EMPTY = { text: '', attachments: [], key: '' };

/** The ids that new sessions have outgrown, for work that began before. @type {Map<string, string>} */
const renamed = new Map();

/** @param {string} session */
export const draftOf = (session) => remembered(`draft.${renamed.get(session) ?? session}`, EMPTY);

/**
 * @param {string} session
 * @param {(draft: Draft) => Partial<Draft>} change
 */
export function editDraft(session, change) {
  const draft = draftOf(session);
  const next = { ...draft.get(), ...change(draft.get()), key: crypto.getRandomValues(new Uint32Array(4)).join('-') };
  next.pastes &&= next.pastes.filter(({ label, text }) => next.text.includes(label) || next.text.includes(text));
  draft.set(next.text || next.attachments.length ? next : EMPTY);
}

/**
 * @param {string} from
 * @param {string} to
 */
export function moveDraft(from, to) {
  const draft = draftOf(from).get();
  draftOf(from).set(EMPTY);
  renamed.set(from, to);
  if (draft !== EMPTY) draftOf(to).set(draft);
}
