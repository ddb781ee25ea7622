import { html } from 'htm/preact';
import { useEffect, useRef } from 'preact/hooks';
import { panels } from '../session/actions.mjs';
import { useCalm } from '../state/calm.mjs';
import { panel, reviews } from '../state/place.mjs';
import { useStore } from '../state/store.mjs';
import { Button, Callout, memo } from '../ui/controls.mjs';
import { Activity } from './activity.mjs';
import { Changes } from './changes.mjs';
import { Frames } from './frames.mjs';
import { Runtime } from './runtime.mjs';

/** @import { ShownSession } from '../link/types.mjs' */
/** @typedef {{session: string, stamp: string, busy: boolean}} Props `stamp` changes when the session has moved on. */

/** @type {Record<string, import('preact').FunctionComponent<Props>>} */
const CONTENTS = { changes: memo(Changes), activity: memo(Activity), runtime: memo(Runtime), frames: memo(Frames) };

/** @param {{session: ShownSession, name: string}} props */
export function Panel({ session, name }) {
  const stamp = useCalm([session.entries, session.phase, session.state, session.approval, session.snapshots].join());
  const reviewed = useStore(reviews);
  const tabs = useRef(/** @type {HTMLElement | null} */ (null));
  const all = panels();
  useEffect(() => /** @type {HTMLElement | null | undefined} */ (tabs.current?.querySelector('[aria-selected=true]'))?.focus(), [name]);

  const close = () => {
    panel.set('');
    requestAnimationFrame(() => /** @type {HTMLElement | null} */ (document.querySelector('[data-panel]'))?.focus());
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: all.length - 1 }[event.key];
    if (step) panel.set(all[(all.findIndex((each) => each.name === name) + step) % all.length].name);
    else if (event.key === 'Escape') close();
  };

  return html`<div class="bar">
      <div ref=${tabs} class="tabs" role="tablist" aria-label="Details" onKeyDown=${key}>
        ${all.map(
          (each) =>
            html`<button id="tab-${each.name}" role="tab" aria-selected=${each.name === name} tabindex=${each.name === name ? 0 : -1} onClick=${() => panel.set(each.name)}>
              ${each.label}
            </button>`,
        )}
      </div>
      <${Button} icon="close" label="Close the panel" onClick=${close} />
    </div>
    ${session.state === 'waiting' && html`<div class="panel-alert"><${Callout} tone="warning">The agent waits for your answer in the conversation.<//></div>`}
    <div class="panel-body" role="tabpanel" aria-labelledby="tab-${name}" tabindex="0">
      <${CONTENTS[name]} key="${session.id} ${reviewed}" session=${session.id} stamp=${stamp} busy=${session.state === 'working' || session.state === 'waiting'} />
    </div>`;
}
