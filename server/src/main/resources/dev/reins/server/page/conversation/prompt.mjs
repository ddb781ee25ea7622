// The text of a prompt in the conversation. A long one shows its start and its end, where the question usually is.

import { html } from 'htm/preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Button } from '../ui/controls.mjs';
import { counted } from '../ui/words.mjs';

const FOLDED_FROM = { lines: 20, chars: 2000 };
const START = /^(?:[^\n]{0,400}\n){0,5}[^\n]{0,400}/u;
const END_LINES = 3;
const END_CHARS = 300;

/**
 * @param {string} text
 * @returns {{start: string, middle: string, end: string, size: string} | undefined} Undefined if it is short.
 */
function split(text) {
  const lines = text.split('\n');
  if (lines.length <= FOLDED_FROM.lines && text.length <= FOLDED_FROM.chars) return undefined;
  const start = [...(START.exec(text)?.[0] ?? '')].slice(0, 600).join('');
  const end = [...lines.slice(-END_LINES).join('\n').slice(-2 * END_CHARS - 1)].slice(-END_CHARS).join('');
  const size = lines.length > FOLDED_FROM.lines ? counted(lines.length, 'line') : counted(text.length, 'character');
  return { start, middle: text.slice(start.length, text.length - end.length), end, size };
}

/** @param {{text: string, opened: boolean, toggle: () => void}} props */
export function PromptText({ text, opened, toggle }) {
  const parts = useMemo(() => split(text), [text]);
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const folding = useRef(false);
  // Folding it from far down would leave the reader somewhere after it.
  useLayoutEffect(() => {
    if (folding.current && !opened) element.current?.parentElement?.scrollIntoView({ block: 'nearest' });
    folding.current = false;
  }, [opened]);
  if (!parts) return html`<p dir="auto">${text}</p>`;
  const flip = () => {
    folding.current = opened;
    toggle();
  };
  return html`<p ref=${element} dir="auto">${parts.start}<span class=${opened ? undefined : 'omitted'}><span hidden=${!opened}>${parts.middle}</span></span>${parts.end}</p>
    <${Button} small icon=${opened ? 'up' : 'down'} aria-expanded=${opened} onClick=${flip}>${opened ? 'Show less' : `Show all ${parts.size}`}<//>`;
}
