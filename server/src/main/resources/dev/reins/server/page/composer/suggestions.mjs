// What `/` and `@` offer.

import { useEffect, useState } from 'preact/hooks';
import { call } from '../link/call.mjs';
import { ownCommands } from './slash.mjs';

/** @import { ShownSession } from '../link/types.mjs' */
/** @import { Item } from '../ui/list.mjs' */

/**
 * @param {ShownSession} session
 * @param {string} text
 * @param {number} caret
 * @param {(start: number, end: number, insert: string) => void} replace
 * @returns {Item[]}
 */
export function useSuggestions(session, text, caret, replace) {
  const [found, setFound] = useState({ text: '', start: 0, end: 0, items: /** @type {{label: string, insert: string}[]} */ ([]) });
  const mentions = /@(\S*|"[^"\n]*)$/.test(text.slice(Math.max(0, caret - 500), caret));
  useEffect(() => {
    if (!mentions) return;
    let wanted = true;
    call('mention', { session: session.id, text, caret }).then(
      (result) => wanted && setFound({ ...result, text }),
      () => {}, // The prompt can be written without.
    );
    return () => void (wanted = false);
  }, [mentions, text, caret]);

  const typed = /^\/([\w:-]*)$/.exec(text)?.[1].toLowerCase();
  if (typed === undefined) {
    // The list of a moment ago stays while the next is on its way, so that it does not flicker.
    const current = mentions && text.startsWith(found.text.slice(0, found.start + 1));
    return (current ? found.items : []).map(({ label, insert }) => ({
      label,
      icon: label.endsWith('/') ? 'folder' : 'file',
      run: () => replace(found.start, found.end + text.length - found.text.length, label.endsWith('/') ? insert : `${insert} `),
    }));
  }
  const ofAgent = (session.commands ?? []).map(({ name, description, hint }) => ({
    label: `/${name}`,
    detail: hint ? `${description} (${hint})` : description,
    group: session.agent,
    run: () => replace(0, text.length, `/${name} `),
  }));
  const own = ownCommands(session).map(({ slash, label, run }) => ({
    label: `/${slash}`,
    detail: label,
    group: 'Reins',
    run: () => {
      replace(0, text.length, '');
      run();
    },
  }));
  /** @param {Item} item */
  const rank = ({ label }) => (label === text ? 0 : label.toLowerCase().startsWith(`/${typed}`) ? 1 : 2);
  const shadowed = new Set(own.map(({ label }) => label));
  return [...ofAgent.filter(({ label }) => !shadowed.has(label)), ...own].filter(({ label }) => label.toLowerCase().includes(typed)).sort((a, b) => rank(a) - rank(b));
}
