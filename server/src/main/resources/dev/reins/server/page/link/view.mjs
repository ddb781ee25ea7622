// The socket that keeps the view up to date. Each connection starts with the whole view.

import { store } from '../state/store.mjs';
import { signIn, socketProtocols } from './credentials.mjs';
import { patched } from './patch.mjs';

/** @import { PageView, ViewRequest } from './types.mjs' */

/** The hub sends something every ten seconds. */
const SILENT_MS = 25_000;
const LONGEST_RETRY_MS = 4000;

/** The close code with which a guest is told that the sharing has ended. */
const GONE_FOR_GOOD = 4410;

export const view = store(/** @type {PageView | undefined} */ (undefined));
export const connection = store(/** @type {'connecting' | 'open' | 'lost' | 'refused' | 'ended'} */ ('connecting'));

/** Why the sharing has ended, once the connection says that it has. */
export const endOfSharing = store('');

/** How often the connection has come back. */
export const comebacks = store(0);

/** What this window asks to see. `from` is the place of the first row, or null to follow the latest. */
export const watch = store(/** @type {Required<ViewRequest>} */ ({ session: '', from: null, opened: [], listed: 100, archived: false, visible: !document.hidden }));

/** @param {Partial<ViewRequest>} changes */
export function setWatch(changes) {
  const next = { ...watch.get(), ...changes };
  if (JSON.stringify(next) !== JSON.stringify(watch.get())) watch.set(next);
}

/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let failures = 0;

function tell() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ watch: watch.get() }));
}

function open() {
  drop();
  const own = new WebSocket(new URL('/api/view', location.href).href.replace('http', 'ws'), socketProtocols());
  socket = own;
  timer = setTimeout(lost, SILENT_MS);
  own.onopen = tell;
  own.onclose = ({ code, reason }) => (code === GONE_FOR_GOOD ? end(reason) : lost());
  own.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENT_MS);
    if (failures) comebacks.set(comebacks.get() + 1);
    failures = 0;
    view.set(patched(view.get(), JSON.parse(data)));
    connection.set('open');
    whenDrawn(() => own.readyState === WebSocket.OPEN && own.send('{}'));
  };
}

/**
 * A hidden window draws no frames, and its timers are slowed.
 * @param {() => void} then
 */
function whenDrawn(then) {
  if (document.hidden) return then();
  const done = () => {
    cancelAnimationFrame(frame);
    clearTimeout(late);
    then();
  };
  const frame = requestAnimationFrame(done);
  const late = setTimeout(done, 500);
}

function drop() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
}

/** @param {string} reason */
function end(reason) {
  drop();
  endOfSharing.set(reason);
  connection.set('ended');
}

async function lost() {
  drop();
  timer = setTimeout(open, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
  // A socket does not say why it was refused.
  const refused = failures > 1 && (await signIn().catch(() => undefined));
  if (failures === 0 || connection.get() === 'ended') return;
  if (refused && view.get()?.guest) end('Its link no longer works.');
  else connection.set(refused ? 'refused' : 'lost');
}

export function connect() {
  const retryNow = () => socket || connection.get() === 'ended' || open();
  watch.subscribe(tell);
  addEventListener('online', retryNow);
  document.addEventListener('visibilitychange', () => {
    setWatch({ visible: !document.hidden });
    retryNow();
  });
  open();
}
