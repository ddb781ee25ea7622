/**
 * Applies a patch of dev.reins.server.view.ViewPatches. What it leaves alone stays the same object, and is not drawn again.
 * @param {any} value
 * @param {any[]} patch
 * @returns {any}
 */
export function patched(value, [kind, first, second]) {
  if (kind === '=') return first;
  if (kind === '+') return value + first;
  const next = kind === 'a' ? value.slice(0, first) : { ...value };
  for (const [key, inner] of Object.entries(kind === 'a' ? second : first)) {
    if (inner === null) delete next[key];
    else next[key] = patched(value[key], inner);
  }
  return next;
}
