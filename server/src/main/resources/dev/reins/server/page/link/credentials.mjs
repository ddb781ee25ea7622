// The browser token, which this page sends with each request. The storage that holds it is this origin's alone, port included.

import { remembered } from '../state/store.mjs';

/**
 * @typedef {object} Refusal
 * @property {string} reason Empty if there was only no token, or an old one.
 * @property {boolean} shared Whether the server is that of `/share`.
 */

const browserToken = remembered('browser-token', '');

export const requestHeaders = () => ({ 'Content-Type': 'application/json', 'Reins-Browser-Token': browserToken.get() });

export const socketProtocols = () => ['reins', browserToken.get()].filter(Boolean);

/**
 * Gets a new browser token for the hub's token, a one-time code, or the browser token in use. It fails if Reins does not answer.
 * @param {{token?: string, code?: string}} [offer]
 * @returns {Promise<Refusal | undefined>}
 */
export async function signIn(offer = {}) {
  const response = await fetch('/api/browser-token', { method: 'POST', headers: requestHeaders(), body: JSON.stringify(offer) });
  const answer = await response.json();
  if (!response.ok) return answer;
  browserToken.set(answer.token);
  return undefined;
}

/** Calls back when any window of this browser has signed in. */
export const onSignIn = browserToken.subscribe;

/** The one-time code with which the page was opened, which is taken out of the address. */
export function takeCode() {
  const address = new URL(location.href);
  const code = address.searchParams.get('code') ?? undefined;
  address.searchParams.delete('code');
  history.replaceState(null, '', address);
  return code;
}
