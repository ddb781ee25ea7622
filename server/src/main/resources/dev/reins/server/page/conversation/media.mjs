import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { useCall } from '../link/call.mjs';
import { Icon } from '../ui/icons.mjs';
import { enlarge } from './viewer.mjs';

/** @import { Medium } from '../link/types.mjs' */

/** @param {{media: Medium[], row: string, session: string}} props */
export const Media = ({ media, row, session }) =>
  media.length > 0 &&
  html`<div class="media">
    ${media.map((medium) => html`<${medium.kind === 'file' ? Chip : Playable} medium=${medium} row=${row} session=${session} />`)}
  </div>`;

/** @param {{medium: Pick<Medium, 'name' | 'href'>}} props */
const Chip = ({ medium: { name, href } }) =>
  href
    ? html`<a class="chip" href=${href} title=${href} target="_blank" rel="noopener noreferrer"><${Icon} name="fetch" /><span>${name || href}</span></a>`
    : html`<span class="chip"><${Icon} name="file" /><span>${name}</span></span>`;

/** @param {{medium: Medium, row: string, session: string}} props */
function Playable({ medium: { kind, index, name }, row, session }) {
  const { result, error } = useCall('media', { session, row, index });
  const [broken, setBroken] = useState(false);
  const label = name || (kind === 'image' ? 'Image' : 'Audio');
  if (error || broken || result?.address === '') return html`<${Chip} medium=${{ name: `${label} (cannot be shown)` }} />`;
  if (!result) return html`<${Chip} medium=${{ name: label }} />`;
  if (kind === 'audio') return html`<audio controls aria-label=${label} src=${result.address} onError=${() => setBroken(true)} />`;
  /** @param {Event} event */
  const open = (event) => {
    const image = /** @type {HTMLElement} */ (event.currentTarget).querySelector('img');
    if (image?.naturalWidth) enlarge({ title: label, src: result.address, alt: label, width: image.naturalWidth, height: image.naturalHeight });
  };
  return html`<button class="picture" title="Enlarge" onClick=${open}><img src=${result.address} alt=${label} onError=${() => setBroken(true)} /></button>`;
}
