// Tells of a turn that has ended or needs an answer, in the way that fits where the user is looking.

import { view } from '../link/view.mjs';
import { go } from '../state/place.mjs';
import { remembered } from '../state/store.mjs';
import { announce, toast } from '../ui/toasts.mjs';

/** @import { ListedSession } from '../link/types.mjs' */

const SPOKEN_CHARS = 600;

export const notifying = remembered('notifying', window.Notification?.permission === 'granted');

export async function toggleNotifications() {
  if (notifying.get()) {
    notifying.set(false);
  } else if ((await window.Notification?.requestPermission()) === 'granted') {
    notifying.set(true);
    toast('You will be told when a turn ends or needs an answer.', { tone: 'good' });
  } else {
    toast('The browser does not allow notifications here. They need its permission, and localhost or HTTPS.', { tone: 'bad' });
  }
}

export const notificationsCommand = () => ({ label: `Turn notifications ${notifying.get() ? 'off' : 'on'}`, icon: 'bell', run: toggleNotifications });

/**
 * @param {ListedSession} before
 * @param {ListedSession} now
 */
function newsOf(before, now) {
  if (now.state === 'waiting') return before.state === 'waiting' ? '' : 'Your answer is needed';
  if (now.state === 'trouble') return before.state === 'trouble' ? '' : 'The session needs attention';
  const ended = now.live ? (now.turns ?? 0) > (before.turns ?? 0) : before.live && !before.owned && before.state === 'working';
  return ended ? 'The turn has ended' : '';
}

/**
 * @param {ListedSession} row
 * @param {string} news
 */
async function notify(row, news) {
  const options = { body: row.title, tag: row.id };
  try {
    new Notification(news, options).onclick = () => {
      focus();
      go('session', row.id);
    };
  } catch {
    // On a phone only a service worker may notify.
    await navigator.serviceWorker.register('/notifier.js');
    await (await navigator.serviceWorker.ready).showNotification(news, options);
  }
}

/**
 * @param {ListedSession} row
 * @param {string} news
 */
function tell(row, news) {
  if (!document.hasFocus() && notifying.get() && window.Notification?.permission === 'granted') notify(row, news);
  if (row.id !== view.get()?.session?.id) {
    toast(`${news}: ${row.title}`, { action: { label: 'Open', run: () => go('session', row.id) } });
  } else if (row.state === 'waiting') {
    announce(`${news}. The question is before the message field.`);
  } else {
    const answer = () => document.querySelector('.column > .rows > :nth-last-child(1 of .agent, .user).agent')?.textContent?.slice(0, SPOKEN_CHARS) ?? '';
    setTimeout(() => announce(`${news}. ${answer()}`));
  }
}

export function watchForNews() {
  /** @type {Record<string, ListedSession>} */
  let known = {};
  view.subscribe(() => {
    const { sidebar, session: watched } = view.get() ?? {};
    const session = watched?.kind === 'shown' ? watched : undefined;
    const rows = sidebar?.rows ?? (session ? { [session.id]: session } : {});
    for (const row of rows === known ? [] : Object.values(rows)) {
      const news = known[row.id] && newsOf(known[row.id], row);
      if (news) tell(row, news);
    }
    known = rows;
    const calling = Object.values(rows).filter((row) => row.state === 'waiting' || row.unread).length;
    const title = `${calling ? `(${calling}) ` : ''}${session ? `${session.title} · ` : ''}Reins`;
    if (document.title !== title) document.title = title;
  });
}
