// The scrolling conversation. It follows the end until the reader leaves it, and then keeps their place.

import { html } from 'htm/preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { setWatch, watch } from '../link/view.mjs';
import { Button, Empty, Pending } from '../ui/controls.mjs';
import { lastName } from '../ui/words.mjs';
import { Rows } from './rows.mjs';

/** @import { ShownSession } from '../link/types.mjs' */

/** Within this many pixels of an end, more rows are asked for. */
const REACH = 600;
const NEAR_END = 40;

/** Keeps one scrolling element in place while its rows come, go and grow. */
class Place {
  /** @type {HTMLElement | null} */
  scroller = null;

  /** @type {ShownSession['window']} */
  window = { rows: {}, first: 0, loading: false };

  top = 0;

  /** The first row in sight. @type {{place?: string, offset: number, gap: number} | undefined} */
  anchor;

  /** @param {(away: boolean) => void} onAway */
  constructor(onAway) {
    this.onAway = onAway;
  }

  /** Takes in what the reader has done. A scroll event comes late, so this also runs before each change. */
  observe = () => {
    const { scroller, window } = this;
    if (!scroller?.clientHeight) return;
    const moved = scroller.scrollTop - this.top;
    const left = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    this.top = scroller.scrollTop;
    if (window.loading) return;
    if (moved < 0 && left > 1) {
      setWatch({ from: this.top < REACH ? (window.earlier ?? window.first) : (watch.get().from ?? window.first) });
    } else if (moved > 0 && watch.get().from !== null) {
      if (window.later !== undefined && left < REACH) setWatch({ from: window.later });
      else if (left < NEAR_END) setWatch({ from: null });
    }
    this.note();
  };

  note() {
    const { scroller } = this;
    if (!scroller) return;
    const following = watch.get().from === null;
    const row = following ? undefined : this.rows().find((each) => each.offsetTop + each.offsetHeight > this.top);
    this.anchor = row && { place: row.dataset.place, offset: row.offsetTop, gap: row.offsetTop - this.top };
    this.onAway(!following && (this.window.later !== undefined || scroller.scrollHeight - this.top - scroller.clientHeight > NEAR_END));
  }

  rows() {
    return /** @type {HTMLElement[]} */ ([...(this.scroller?.querySelector('.rows')?.children ?? [])]);
  }

  /** Runs after each change. */
  settle = () => {
    const { scroller, anchor } = this;
    if (!scroller?.clientHeight) return;
    if (watch.get().from === null) {
      scroller.scrollTop = scroller.scrollHeight;
      this.top = scroller.scrollTop;
    } else if (anchor) {
      const row = this.rows().find((each) => each.dataset.place === anchor.place);
      if (row && row.offsetTop !== anchor.offset) {
        scroller.scrollTop = row.offsetTop - anchor.gap;
        this.top = scroller.scrollTop;
      }
    }
    this.note();
  };
}

/** @param {{session: ShownSession}} props */
export function Conversation({ session }) {
  const [away, setAway] = useState(false);
  const [place] = useState(() => new Place(setAway));
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const { rows, earlier, later, loading } = session.window;
  place.observe();
  useLayoutEffect(() => {
    place.scroller = scroller.current;
    place.window = session.window;
    place.settle();
  });
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(place.settle);
    for (const element of [scroller.current, scroller.current?.firstElementChild]) if (element) sizes.observe(element);
    const stop = watch.subscribe(() => watch.get().from === null && place.settle());
    return () => {
      sizes.disconnect();
      stop();
    };
  }, []);

  return html`<div class="conversation">
    <div ref=${scroller} class="scroller" role="log" aria-live="off" aria-label="Conversation" aria-busy=${loading}
      data-saved=${session.phase === 'saved' || undefined} tabindex="0" onScroll=${place.observe}>
      <div class="column">
        ${earlier !== undefined && html`<${Button} kind="quiet" small onClick=${() => setWatch({ from: earlier })}>Show earlier messages<//>`}
        <${Rows} rows=${rows} session=${session.id} />
        ${later !== undefined && html`<${Button} kind="quiet" small onClick=${() => setWatch({ from: later })}>Show later messages<//>`}
        ${later === undefined && session.ending && html`<p class="ending">${session.ending}</p>`}
        ${session.entries === 0 &&
        (loading
          ? html`<${Pending} />`
          : html`<${Empty} icon="agent" title="${session.agent} in ${lastName(session.home)}">
              Ask a question or describe a change. <kbd>@</kbd> mentions a file, and <kbd>/</kbd> lists the commands.
            <//>`)}
      </div>
    </div>
    ${away && html`<div class="to-latest"><${Button} small icon="latest" onClick=${() => setWatch({ from: null })}>Latest<//></div>`}
  </div>`;
}
