// The pane that shows the selected row in full.

import { byId, duration, element, figure, marked } from './elements.mjs';
import { isUnanswered, latency, piece, subject } from './frames.mjs';
import { framesOf } from './rows.mjs';

/** @import { Frame } from './frames.mjs' */
/** @import { Row } from './rows.mjs' */

const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s{}[\],]+/g;
const MAX_LINES = 5000;
const MAX_INDENT = 16;
const MAX_SHOWN_CHARS = 200_000;

/**
 * Indents JSON without parsing it, so that repeated keys and long numbers stay as they crossed the wire.
 * @param {string} json
 * @param {RegExp | null} search
 */
function pretty(json, search) {
  const pre = element('pre', '');
  let depth = 0;
  let lines = 0;
  const newLine = () => {
    const made = pre.appendChild(element('div', ''));
    made.style.setProperty('--depth', `${Math.min(depth, MAX_INDENT)}`);
    lines++;
    return made;
  };
  let line = newLine();
  for (const { 0: token, 1: string, 2: colon, index } of json.matchAll(TOKEN)) {
    if (lines > MAX_LINES) {
      line.append(element('span', '', ...marked(json.slice(index), search)));
      break;
    } else if (token === '{' || token === '[' || token === ',') {
      depth += token === ',' ? 0 : 1;
      line.append(token);
      line = newLine();
    } else if (token === '}' || token === ']') {
      depth--;
      line = newLine();
      line.append(token);
    } else {
      const tone = colon ? 'key' : string ? 'string' : /^[{[]/.test(token) ? '' : 'literal';
      line.append(element('span', tone, ...marked(string ?? token, search)), colon ? ': ' : '');
    }
  }
  return pre;
}

/**
 * A frame as it crossed the wire, or the text of a folded run.
 * @param {Row} row
 */
export function textOf(row) {
  const frames = framesOf(row);
  return frames.length > 1 ? frames.map(piece).join('') : row.frame.text;
}

/**
 * @param {Frame[]} frames
 * @returns {[string, string | false][]}
 */
function facts(frames) {
  const [frame] = frames;
  const last = frames[frames.length - 1];
  const waited = latency(frame);
  const cut = frame.length > frame.text.length ? `, of which the page has the first ${figure(frame.text.length)}` : '';
  return [
    frames.length > 1
      ? ['Frames', `${figure(frames.length)}, from ${frame.number} to ${last.number}`]
      : ['Frame', `${frame.number}, ${frame.kind}`],
    ['From', frame.from],
    ['Time', frame.time !== null && new Date(frame.time).toJSON()],
    ['Took', frames.length > 1 && frame.time !== null && last.time !== null && duration(last.time - frame.time)],
    ['Id', frame.id],
    ['Session', frame.session],
    ['Latency', waited !== null && duration(waited)],
    ['Size', frames.length === 1 && `${figure(frame.length)} characters${cut}`],
    ['Problem', isUnanswered(frame) && 'No response follows'],
    ['Problem', frame.kind === 'response' && !frame.partner && 'It answers no open request'],
    ['Forgiven', frame.forgiven.join('; ')],
  ];
}

/**
 * @param {Row | undefined} row
 * @param {RegExp | null} search
 * @param {{ pair: () => void, toggle: () => void, copy: () => void }} actions
 */
export function showDetail(row, search, actions) {
  const pane = byId('detail');
  if (!row) {
    pane.replaceChildren();
    return;
  }
  const { frame, run } = row;
  const frames = framesOf(row);
  const list = element('dl', '');
  for (const [term, value] of facts(frames)) {
    if (value) list.append(element('dt', '', term), element('dd', '', value));
  }
  const buttons = element('div', 'actions');
  /** @type {(id: string, label: string, onclick: () => void) => void} */
  const button = (id, label, onclick) => buttons.append(Object.assign(element('button', '', label), { id, onclick }));
  if (frame.partner) button('pair', `Go to ${frame.partner.kind} ${frame.partner.number}`, actions.pair);
  if (run) button('toggle', run.open ? 'Fold the run' : 'Open the run', actions.toggle);
  button('copy', 'Copy', actions.copy);

  const text = textOf(row);
  const isJson = frames.length === 1 && frame.kind !== 'stderr' && frame.kind !== 'noise';
  /** @param {string} part */
  const body = (part) => (isJson ? pretty(part, search) : element('pre', '', ...marked(part, search)));
  // Laying out a huge text takes long enough to spoil moving past it.
  const whole = text.length <= MAX_SHOWN_CHARS || (search?.test(text.slice(MAX_SHOWN_CHARS)) ?? false);
  const shown = body(whole ? text : text.slice(0, MAX_SHOWN_CHARS));
  if (!whole) {
    button('all', `Show all ${figure(text.length)} characters`, () => {
      shown.replaceWith(body(text));
      byId('all').remove();
    });
  }
  pane.replaceChildren(element('h2', '', subject(frame)), list, buttons, shown);
  pane.scrollTop = 0;
  pane.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
}
