// What the parts of a review share.

import { act } from '../link/call.mjs';
import { remembered, store } from '../state/store.mjs';

/** @import { Args } from '../link/call.mjs' */
/** @import { Calls } from '../link/types.mjs' */

export const sideBySide = remembered('review.split', false);

/** Counts what this window has changed in a review, since a comment or a mark is no news of the session's. */
export const revisions = store(0);

export const reviewChanged = () => revisions.set(revisions.get() + 1);

/**
 * Makes a call as `act` does, and has the review read again.
 * @template {keyof Calls} N
 * @param {N} name
 * @param {Args<N>} args
 */
export const revise = (name, args) => act(name, args).finally(reviewChanged);
