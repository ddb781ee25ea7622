// Makes a double click act once, everywhere in the page. Its second click would reach whatever the first has put under the
// pointer: the next row's Remove, Stop in the place of Send, or a dialog's button.

const CONTROL = 'button, a[href], summary, [role=option], [data-control], input:is([type=checkbox], [type=radio])';

/** Controls that people click several times in a row on purpose. */
const REPEATABLE = 'label, input, summary, [aria-pressed], [aria-expanded]:not([aria-haspopup]), [data-repeatable]';

/** What systems allow between the two clicks by default. */
const DOUBLE_CLICK_MS = 500;

/** The control that the latest single click was on, and its name then. @type {{control: Element, name: string | null} | undefined} */
let first;

/** Ends the watch over the place of the latest click. */
let release = () => {};

/**
 * An input and the label around it are one control. A backdrop that closes on a click is one too.
 * @param {unknown} target
 */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  return target.matches('.scrim, dialog.picker') ? target : (target.closest('label') ?? target.closest(CONTROL));
}

/** A list may draw another entry with the same element. @param {Element} control */
const nameOf = (control) => control.getAttribute('aria-label') ?? control.textContent;

/** @param {Element | null} control */
const isFirst = (control) => Boolean(control && control === first?.control && (control.matches(REPEATABLE) || nameOf(control) === first.name));

/**
 * A system does not count the second click as such after a finger's tap, or if the pointer has slipped. So once something
 * else is at the place of a click, an unseen cover takes the clicks there for the rest of the interval.
 * @param {MouseEvent} click
 */
function watchPlace({ clientX: x, clientY: y }) {
  const cover = Object.assign(document.createElement('div'), { className: 'click-cover', popover: 'manual' });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  const changes = new MutationObserver(() => {
    const under = document.elementFromPoint(x, y);
    if (under === cover || isFirst(controlOf(under))) return;
    // All that is outside the topmost dialog is inert.
    ([...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body).append(cover);
    cover.showPopover();
    changes.takeRecords();
  });
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ['aria-label', 'hidden'] });
  const end = () => {
    changes.disconnect();
    cover.remove();
  };
  setTimeout(end, DOUBLE_CLICK_MS);
  return end;
}

/** @param {MouseEvent} event */
function filter(event) {
  const control = controlOf(event.target);
  const covered = event.target instanceof Element && event.target.matches('.click-cover');
  const repeatable = control?.matches(REPEATABLE) && isFirst(control);
  if (covered || (event.detail > 1 && first && !repeatable)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === 'click' && event.detail === 1) {
    release();
    first = control ? { control, name: nameOf(control) } : undefined;
    if (control) release = watchPlace(event);
  }
}

/** @param {AbortSignal} signal Ends it. */
export function guardClicks(signal) {
  for (const type of /** @type {const} */ (['pointerdown', 'mousedown', 'click'])) addEventListener(type, filter, { capture: true, signal });
  // Enter clicks again and again while it is held.
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement && event.preventDefault(), { capture: true, signal });
}
