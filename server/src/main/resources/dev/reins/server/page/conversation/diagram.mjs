// Mermaid diagrams. Each is shown as an image, in which nothing can run or be clicked.

import { html } from 'htm/preact';
import { useEffect, useState } from 'preact/hooks';
import { useStore } from '../state/store.mjs';
import { dark } from '../state/theme.mjs';
import { Button } from '../ui/controls.mjs';
import { Code } from './code.mjs';
import { enlarge } from './viewer.mjs';

/** @typedef {{src: string, width: number, height: number} | null} Picture Null if the source is not valid. */

const MOST_KEPT = 100;

/** Mermaid would fetch a node's picture to measure it. */
const PICTURE_NODE = /@\{[^{}]*\bimg["']?\s*:/;

/**
 * The browser reports a handler that Mermaid's sanitizer so much as parses. With an unseen mark before it, it is none.
 * @param {string} source
 */
const withoutHandlers = (source) => source.replace(/<[a-z][^<>]*/gi, (tag) => tag.replace(/\bon[a-z]+\s*=/gi, '\u2060$&'));

/** @type {Map<string, Promise<Picture>>} */
const pictures = new Map();

/** Mermaid has one configuration, so it draws one diagram at a time. @type {Promise<unknown>} */
let latest = Promise.resolve();
let count = 0;

/**
 * @param {string} source
 * @param {boolean} isDark
 * @returns {Promise<Picture>}
 */
async function paint(source, isDark) {
  if (PICTURE_NODE.test(source)) return null;
  const { default: mermaid } = await import('mermaid');
  const fixed = { securityLevel: /** @type {const} */ ('strict'), startOnLoad: false, suppressErrorRendering: true, htmlLabels: false, themeCSS: '', fontFamily: getComputedStyle(document.body).fontFamily };
  mermaid.initialize({ ...fixed, theme: isDark ? 'dark' : 'neutral', themeVariables: { fontSize: '14px' }, sequence: { mirrorActors: false, height: 40 },
    secure: ['secure', 'maxTextSize', 'maxEdges', ...Object.keys(fixed)] });
  const { svg } = await mermaid.render(`diagram-${++count}`, withoutHandlers(source));
  const root = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');
  if (!root) return null;
  const { width, height } = root.viewBox.baseVal;
  return { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`, width, height };
}

/**
 * @param {string} source
 * @param {boolean} isDark
 */
function pictureOf(source, isDark) {
  const key = `${isDark} ${source}`;
  const picture = pictures.get(key) ?? (latest = latest.then(() => paint(source, isDark)).catch(() => null));
  pictures.delete(key);
  pictures.set(key, /** @type {Promise<Picture>} */ (picture));
  if (pictures.size > MOST_KEPT) pictures.delete([...pictures.keys()][0]);
  return /** @type {Promise<Picture>} */ (picture);
}

/** @param {{source: string}} props */
export function Diagram({ source }) {
  const isDark = useStore(dark);
  const [picture, setPicture] = useState(/** @type {Picture | undefined} */ (undefined));
  const [asText, setAsText] = useState(false);
  useEffect(() => void pictureOf(source, isDark).then(setPicture), [source, isDark]);
  const flip = picture && html`<${Button} kind="quiet" small onClick=${() => setAsText(!asText)}>${asText ? 'Diagram' : 'Source'}<//>`;
  if (!picture || asText) {
    return html`<${Code} language="" note=${picture === null ? 'mermaid · this diagram cannot be drawn' : 'mermaid'} pieces=${[source]}>${flip}<//>`;
  }
  const alt = `A diagram: ${source.slice(0, 500)}`;
  const open = () => enlarge({ ...picture, title: 'Diagram', alt, drawn: true });
  return html`<div class="code-block diagram">
    <div class="code-bar"><span>mermaid</span><${Button} kind="quiet" small onClick=${open}>Enlarge<//>${flip}</div>
    <img ...${picture} alt=${alt} data-control onClick=${open} />
  </div>`;
}
