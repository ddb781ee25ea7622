// The calls of dev.reins.server.calls.

import { useEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../state/store.mjs';
import { toast } from '../ui/toasts.mjs';
import { requestHeaders } from './credentials.mjs';
import { comebacks, connection } from './view.mjs';

/** @import { Calls } from './types.mjs' */
/** @template {keyof Calls} N @typedef {Calls[N]['args']} Args */
/** @template {keyof Calls} N @typedef {Calls[N]['result']} Result */

const USUAL_LIMIT = { seconds: 30, words: '30 seconds' };
const LONG_LIMIT = { seconds: 900, words: '15 minutes' };

/** These may start or install an agent, wait for a keychain or a hook, or move many bytes. */
const LONG = /^(attach|briefing|changes|commit|create|export|fork|importable|media|pr\b|review|rewind|search|settings\.|sign-out|undo|worktree)/;

/**
 * Makes a call. It fails with an error whose message is fit to show, at the latest after its time limit.
 * @template {keyof Calls} N
 * @param {N} name
 * @param {Args<N>} args
 * @returns {Promise<Result<N>>}
 */
export async function call(name, args) {
  if (connection.get() === 'ended') throw new Error('This session is no longer shared.');
  const { seconds, words } = LONG.test(name) ? LONG_LIMIT : USUAL_LIMIT;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), 1000 * seconds);
  const request = { method: 'POST', headers: requestHeaders(), body: JSON.stringify(args), signal: late.signal };
  const { ok, text } = await fetch(`/api/${name}`, request)
    .then(async (response) => ({ ok: response.ok, text: await response.text() }))
    .catch(() => {
      throw new Error(
        late.signal.aborted
          ? `There was no answer within ${words}. It may still take effect, so look before you try again.`
          : 'Reins cannot be reached. Try again once it is back.',
      );
    })
    .finally(() => clearTimeout(timer));
  if (!ok) throw new Error(text.trim());
  const { result, error } = JSON.parse(text);
  if (error !== undefined) throw new Error(error);
  return result;
}

/** @param {unknown} failure */
export const messageOf = (failure) => (failure instanceof Error ? failure.message : String(failure));

/**
 * Makes a call, and shows its failure as a toast.
 * @template {keyof Calls} N
 * @param {N} name
 * @param {Args<N>} args
 * @returns {Promise<Result<N> | undefined>} Undefined if it failed.
 */
export const act = (name, args) => call(name, args).catch((failure) => void toast(messageOf(failure), { tone: 'bad' }));

/**
 * The result of a call, which is made again when its arguments or the stamp change, or a lost connection is back. One
 * call runs at a time, and the last result stays until the next is there.
 * @template {keyof Calls} N
 * @param {N} name
 * @param {Args<N>} args
 * @param {unknown} [stamp]
 * @returns {{result?: Result<N>, error?: string}}
 */
export function useCall(name, args, stamp) {
  const [outcome, setOutcome] = useState({});
  const latest = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    latest.current = latest.current.then(async () => {
      if (!wanted) return;
      setOutcome(await call(name, args).then((result) => ({ result }), (failure) => ({ error: messageOf(failure) })));
    });
    return () => void (wanted = false);
  }, [name, JSON.stringify(args), stamp, useStore(comebacks)]);
  return outcome;
}
