// Numbers, times and keys as people read them.

export const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** @param {string} keys Such as `Mod+Shift+O`. */
export const spellKeys = (keys) =>
  isApple ? keys.replace('Mod+', '⌘').replace('Shift+', '⇧') : keys.replace('Mod', 'Ctrl');

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} count */
export const compact = (count) => count.toLocaleString('en', { notation: 'compact' });

/** @param {number} seconds */
export const duration = (seconds) => (seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`);

/** @param {number} time In milliseconds since the epoch. */
export function age(time) {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 60) return minutes < 1 ? 'now' : `${minutes}m`;
  if (minutes < 60 * 24) return `${Math.floor(minutes / 60)}h`;
  if (minutes < 60 * 24 * 30) return `${Math.floor(minutes / 60 / 24)}d`;
  return new Date(time).toLocaleDateString('en', { month: 'short', year: 'numeric' });
}

/** @param {string} time In ISO 8601. */
export const clock = (time) => new Date(time).toTimeString().slice(0, 8);

/** The start of a text, on one line. @param {string} text */
export const excerpt = (text) => text.trim().slice(0, 500).replace(/\s+/g, ' ').replace(/^(.{60}).+/u, '$1…');

/** @param {string} path */
export const lastName = (path) => path.split(/[/\\]/).findLast(Boolean) ?? path;
