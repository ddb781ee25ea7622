// The unsaved changes of one form. A field that has none follows the file.

import { useRef } from 'preact/hooks';
import { useStore } from '../state/store.mjs';
import { entryOf, removedBy, send, settings } from './state.mjs';

/** @import { Store } from '../state/store.mjs' */
/** @import { Correction, Entry, Form } from './types.mjs' */

/**
 * @typedef {object} Unsaved
 * @property {Record<string, any>} changes By field. A variable that is being added is under `env#N`, and has a `name`.
 *   A list's field has `add` and `remove`, and the text that is `typed` for its next item.
 * @property {Record<string, string>} seen The stamp that each field had when it was first changed.
 * @property {Correction} [correction]
 */

/** @type {Unsaved} */
export const CLEAN = { changes: {}, seen: {} };

/** @type {Entry} */
const BLANK = { name: '', values: {}, stamps: {} };

/**
 * @param {unknown} one
 * @param {unknown} other
 */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The field that a change is for.
 * @param {string} key
 * @param {any} change
 */
export const fieldOf = (key, change) => (/^\w+#/.test(key) ? `${key.split('#')[0]}.${change.name.trim()}` : key);

/** @param {string} typed */
export const folderOf = (typed) => typed.trim().replace(/(?<=.)\/$/, '');

/**
 * A change in which a folder that is typed counts as added.
 * @param {any} change
 */
const withTyped = (change) => (change?.typed?.trim() ? { remove: change.remove, add: [...change.add, folderOf(change.typed)] } : change);

/** @typedef {ReturnType<typeof useDraft>} Draft */

/**
 * @param {Form} form
 * @param {string | undefined} name Undefined for a new entry.
 * @param {Store<Unsaved>} held
 */
export function useDraft(form, name, held) {
  useStore(settings);
  const { changes, correction } = useStore(held);
  // The form stays as it was while its entry is gone or the file is broken. A hook's name may pass to another hook.
  const last = useRef(BLANK);
  const entry = (last.current = (form === 'hooks' && last.current !== BLANK ? undefined : entryOf(form, name)) ?? last.current);
  /** @param {string} id */
  const saved = (id) => (id === '$name' ? name : entry.values[id]);

  /** @param {(id: string) => boolean} unwanted */
  const drop = (unwanted) => {
    const now = held.get();
    const kept = (/** @type {object} */ all) => Object.fromEntries(Object.entries(all).filter(([id]) => !unwanted(id)));
    held.set({ changes: kept(now.changes), seen: kept(now.seen) });
  };

  /**
   * @param {string} id
   * @param {unknown} change
   */
  const put = (id, change) => {
    const now = held.get();
    held.set({ changes: { ...now.changes, [id]: change }, seen: { [id]: entry.stamps[id] ?? '', ...now.seen } });
  };

  /**
   * @param {string} id
   * @param {unknown} value
   * @param {unknown} [usual] What holds if the file says nothing.
   */
  const set = (id, value, usual = '') => (same(value ?? usual, saved(id) ?? usual) ? drop((each) => each === id) : put(id, value));

  /** @returns {Promise<boolean>} Whether it is saved. */
  const save = async () => {
    const sent = held.get();
    const { plainUrl, ...rest } = sent.changes;
    /** @type {Record<string, unknown>} */
    const fields = {};
    /** @type {Correction | undefined} */
    let refusal;
    for (const [key, change] of Object.entries(rest)) {
      const id = fieldOf(key, change);
      if (id !== key && !change.name && !change.value) continue;
      if (id !== key && (id in fields || id in entry.stamps)) refusal = { field: id, message: 'This name is there already.' };
      fields[id] = id === 'args' ? change.map((/** @type {string} */ word) => word.trim()).filter(Boolean) : withTyped(change);
    }
    refusal ??= await send({ form, name, changes: fields, seen: { ...sent.seen, '': entry.stamps[''] }, plainUrl }, removedBy(fields));
    if (!refusal) {
      drop((id) => held.get().changes[id] === sent.changes[id]);
      return true;
    }
    const now = held.get();
    const theirs = entryOf(form, name);
    if (refusal.conflict && refusal.field && theirs) {
      const value = theirs.values[refusal.field];
      const told = ['string', 'boolean'].includes(typeof value) ? ` It is now “${value}”.` : '';
      const seen = { ...now.seen, [refusal.field]: theirs.stamps[refusal.field] ?? '' };
      held.set({ ...now, seen, correction: { ...refusal, message: `${refusal.message}${told} Save again to replace that with yours.` } });
    } else {
      held.set({ ...now, correction: refusal });
    }
    return false;
  };

  return {
    entry,
    changes,
    correction,
    dirty: Object.keys(changes).length > 0,
    value: (/** @type {string} */ id) => (id in changes ? changes[id] : saved(id)) ?? undefined,
    error: (/** @type {string} */ id) => (correction?.field === id ? correction.message : undefined),
    /** A field's change as it is now, which may be newer than the one that was drawn. */
    latest: (/** @type {string} */ id) => held.get().changes[id],
    set,
    put,
    drop,
    save,
    discard: () => held.set(CLEAN),
  };
}

/**
 * A list that is changed item by item.
 * @template T
 * @typedef {object} Items
 * @property {T[]} items
 * @property {(step: {add?: T, remove?: T}) => Promise<Correction | undefined>} change Gives why it was not done.
 * @property {string} typed The text for the next item. It is an unsaved change too.
 * @property {(text: string) => void} type
 * @property {string} [error]
 */

/**
 * The list in a field of a draft.
 * @param {Draft} draft
 * @param {string} id
 * @returns {Items<any>}
 */
export function itemsOf(draft, id) {
  /** @typedef {{add: unknown[], remove: unknown[], typed: string}} Pending */
  /** @returns {Pending} */
  const pending = () => draft.latest(id) ?? { add: [], remove: [], typed: '' };
  /** @param {Pending} next */
  const hold = (next) => (next.add.length || next.remove.length || next.typed ? draft.put(id, next) : draft.drop((each) => each === id));
  /** @type {unknown[]} */
  const saved = draft.entry.values[id] ?? [];
  const items = [...saved.filter((item) => !pending().remove.some((gone) => same(gone, item))), ...pending().add];
  return {
    items,
    error: draft.error(id),
    typed: pending().typed,
    type: (typed) => hold({ ...pending(), typed }),
    async change({ add, remove }) {
      const now = pending();
      hold({
        ...now,
        add: [...now.add.filter((item) => item !== remove), ...(add && !items.some((item) => item !== remove && same(item, add)) ? [add] : [])],
        remove: [...now.remove, ...(remove && !now.add.includes(remove) ? [remove] : [])],
      });
      return undefined;
    },
  };
}
