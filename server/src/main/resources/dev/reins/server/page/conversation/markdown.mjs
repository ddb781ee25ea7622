// Draws the elements that the hub has made of Markdown. No text is ever read as HTML.

import { h } from 'preact';
import { html } from 'htm/preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../ui/icons.mjs';
import { Code } from './code.mjs';
import { Diagram } from './diagram.mjs';

/** @import { ComponentChild } from 'preact' */
/** @typedef {string | any[]} Element Text, or `[tag, attributes?, ...children]`, as dev.reins.server.view.MarkdownElements makes it. */

const BLOCKS_PER_FRAME = 4;

/** An element that no patch has touched is the same array, and Preact skips what it has drawn before. @type {WeakMap<object, ComponentChild>} */
const drawn = new WeakMap();

/**
 * @param {Element} element
 * @returns {ComponentChild}
 */
function draw(element) {
  if (typeof element === 'string') return element;
  if (!drawn.has(element)) {
    const [tag, ...rest] = element;
    const attributes = typeof rest[0] === 'object' && !Array.isArray(rest[0]) ? rest.shift() : {};
    drawn.set(element, make(tag, attributes, rest));
  }
  return drawn.get(element);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} attributes
 * @param {Element[]} inside
 */
function make(tag, { href, title, src, alt, start, align, done, continued, language, unfinished }, inside) {
  if (tag === 'pre') {
    return language === 'mermaid' && !unfinished ? html`<${Diagram} source=${inside.join('')} />` : html`<${Code} language=${language} pieces=${inside} />`;
  }
  const children = inside.map(draw);
  if (tag === 'a') return html`<a href=${href} title=${href} target="_blank" rel="noopener noreferrer">${children}</a>`;
  if (tag === 'img') return html`<img src=${src} alt=${alt} />`;
  if (tag === 'table') return html`<div class="table" tabindex="0"><table>${children}</table></div>`;
  if (done !== undefined) {
    return html`<li class="task"><${Icon} name=${done ? 'done' : 'ring'} /><span class="unseen">${done ? 'Done: ' : 'To do: '}</span>${children}</li>`;
  }
  return h(tag, { title, start, class: continued ? 'continued' : align }, children);
}

/** @param {{blocks: Element[]}} props */
export function Markdown({ blocks }) {
  const shown = useRef(blocks.length);
  const [, redraw] = useState({});
  // What has piled up is added over several frames, or one slow frame would make the next slower still.
  const behind = blocks.length - shown.current;
  shown.current += document.hidden ? behind : Math.min(behind, Math.max(BLOCKS_PER_FRAME, behind >> 5));
  useLayoutEffect(() => {
    const frame = shown.current < blocks.length ? requestAnimationFrame(() => redraw({})) : 0;
    return () => cancelAnimationFrame(frame);
  });
  return html`<div class="prose">${blocks.slice(0, shown.current).map(draw)}</div>`;
}
