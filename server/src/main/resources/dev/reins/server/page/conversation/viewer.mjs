// A picture or a diagram in a dialog that fills the window, where it can be zoomed and moved.

import { html } from 'htm/preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../ui/controls.mjs';
import { Dialog, openDialog } from '../ui/dialogs.mjs';

/** @typedef {{title: string, src: string, alt: string, width: number, height: number, drawn?: boolean}} Shown `drawn` if it is sharp at any size. */

const STEP = 1.25;
const LARGEST = 8;
const LARGEST_FIT = 2;

/** @param {Shown & {close: () => void}} props */
function ImageViewer({ title, src, alt, width, height, drawn, close }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [scale, setScale] = useState(1);
  /** The part of the picture that stays in the middle while it is zoomed. */
  const centre = useRef(/** @type {{x: number, y: number} | undefined} */ (undefined));

  const fit = () => Math.min(drawn ? LARGEST_FIT : 1, (frame.current?.offsetWidth ?? width) / width, (frame.current?.offsetHeight ?? height) / height);
  /** @param {number} next */
  const zoom = (next) => {
    const box = frame.current;
    if (box) centre.current = { x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth, y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight };
    setScale(Math.min(LARGEST, Math.max(Math.min(1, fit()), next)));
  };
  // A diagram that is shrunk to fit cannot be read.
  useLayoutEffect(() => setScale(drawn ? Math.max(1, fit()) : fit()), []);
  useLayoutEffect(() => {
    const [box, at] = [frame.current, centre.current];
    if (box && at) box.scrollTo(at.x * box.scrollWidth - box.clientWidth / 2, at.y * box.scrollHeight - box.clientHeight / 2);
  }, [scale]);

  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const next = { '+': scale * STEP, '=': scale * STEP, '-': scale / STEP, 0: fit(), 1: 1 }[event.key];
    if (next && !event.ctrlKey && !event.metaKey) zoom(next);
  };
  /** A pinch on a trackpad arrives as the wheel with Ctrl. @param {WheelEvent} event */
  const wheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scale * STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)));
  };
  /** A finger scrolls by itself. @param {PointerEvent} event */
  const drag = (event) => event.pointerType === 'mouse' && event.buttons === 1 && frame.current?.scrollBy(-event.movementX, -event.movementY);

  return html`<${Dialog} title=${title} kind="full" onClose=${close}>
    <div class="actions" onKeyDown=${key}>
      <${Button} icon="minus" label="Zoom out" data-repeatable onClick=${() => zoom(scale / STEP)} />
      <output aria-label="Zoom">${Math.round(100 * scale)}%</output>
      <${Button} icon="plus" label="Zoom in" data-repeatable onClick=${() => zoom(scale * STEP)} />
      <${Button} onClick=${() => zoom(fit())}>Fit<//>
      <${Button} onClick=${() => close()}>Close<//>
    </div>
    <div ref=${frame} class="zoomable" tabindex="0" autofocus onKeyDown=${key} onWheel=${wheel}>
      <img src=${src} alt=${alt} width=${Math.floor(width * scale)} height=${Math.floor(height * scale)} draggable=${false} onPointerMove=${drag} />
    </div>
  <//>`;
}

/** @param {Shown} shown */
export const enlarge = (shown) => void openDialog((close) => html`<${ImageViewer} ...${shown} close=${close} />`);
