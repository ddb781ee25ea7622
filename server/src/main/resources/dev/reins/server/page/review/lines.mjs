// The lines of a file under review: in one column or two, with the buttons of each hunk, and with comments under their lines.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { coloured } from '../conversation/code.mjs';
import { useLineTokens } from '../conversation/diff.mjs';
import { Button, Field, submitting } from '../ui/controls.mjs';
import { counted } from '../ui/words.mjs';
import { Comment } from './comments.mjs';

/** @import { Tokens } from '../conversation/code.mjs' */
/** @typedef {import('../link/call.mjs').Result<'changes.file'>} ReviewedDiff */
/** @typedef {ReviewedDiff['hunks'][number]} ReviewedHunk */
/** @typedef {ReviewedDiff['lines'][number]} ReviewRow */
/** @typedef {{first: number, last: number}} LineRange Indexes into a diff's lines. */

/**
 * What the owner can do with lines. Each tells whether it worked.
 * @typedef {object} LineCommands
 * @property {(lines: LineRange, revert: boolean) => Promise<unknown>} decide
 * @property {(lines: LineRange, text: string) => Promise<unknown>} comment
 * @property {(lines: LineRange) => Promise<unknown>} edit
 */

const VERDICTS = { open: '', kept: 'Kept', partly_reverted: 'Partly reverted', reverted: 'Reverted' };

/** @param {ReviewRow} line */
const kindOf = ([oldNumber, newNumber]) => (oldNumber === 0 ? 'added' : newNumber === 0 ? 'removed' : '');

/**
 * A line's coloured pieces, with the changed words marked.
 * @param {Tokens} tokens
 * @param {number[]} words The start and the end of each.
 */
function marked(tokens, words) {
  /** @type {(from: number, to: number) => Tokens} */
  const slice = (from, to) => {
    let end = 0;
    return tokens.map(([classes, text]) => {
      const start = end;
      end += text.length;
      return [classes, text.slice(Math.max(0, from - start), Math.max(0, to - start))];
    });
  };
  return [0, ...words].map((from, i) => {
    const piece = coloured(slice(from, words[i] ?? Infinity));
    return i % 2 ? html`<mark>${piece}</mark>` : piece;
  });
}

/**
 * The rows to draw, each as the indexes of its lines. Side by side, a hunk's removed and added lines share rows.
 * @param {ReviewedDiff} diff
 * @param {boolean} split
 * @returns {(number | undefined)[][]}
 */
function rowsOf({ lines }, split) {
  /** @type {(number | undefined)[][]} */
  const rows = [];
  let unpaired = 0;
  lines.forEach((line, at) => {
    const kind = kindOf(line);
    if (!split) rows.push([at]);
    else if (kind === 'added' && unpaired > 0) rows[rows.length - unpaired--][1] = at;
    else {
      rows.push([kind === 'added' ? undefined : at, kind === 'removed' ? undefined : at]);
      unpaired = kind === 'removed' ? unpaired + 1 : 0;
    }
  });
  return rows;
}

/** @param {{hunk: ReviewedHunk, number: number, path: string, busy: boolean, commands?: LineCommands}} props */
function HunkBar({ hunk, number, path, busy, commands }) {
  const { verdict } = hunk;
  const name = `hunk ${number} of ${path}`;
  return html`<div class="hunk-bar" data-verdict=${verdict}>
    <span class="hint">Hunk ${number}${verdict !== 'open' && html` · <b>${VERDICTS[verdict]}</b>`}</span>
    ${commands &&
    html`${verdict !== 'kept' &&
      html`<${Button} kind="quiet" small icon=${verdict === 'open' ? 'check' : 'redo'} label="${verdict === 'open' ? 'Keep' : 'Restore'} ${name}" inactive=${busy}
        onClick=${() => commands.decide(hunk, false)}>${verdict === 'open' ? 'Keep' : 'Restore'}<//>`}
      ${verdict !== 'reverted' && html`<${Button} kind="quiet" small icon="undo" label="Revert ${name}" inactive=${busy} onClick=${() => commands.decide(hunk, true)}>Revert<//>`}`}
  </div>`;
}

/** @param {{range: LineRange, diff: ReviewedDiff, text: string, setText: (text: string) => void, busy: boolean, commands: LineCommands, close: () => void}} props */
function LineForm({ range, diff, text, setText, busy, commands, close }) {
  const changed = diff.lineReverts ? diff.lines.slice(range.first, range.last + 1).filter(kindOf) : [];
  const revert = changed.some(([, , , , reverted]) => !reverted);
  const add = async () => {
    if (!text.trim() || !(await commands.comment(range, text))) return;
    setText('');
    close();
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) add();
    else if (event.key === 'Escape') close();
  };
  const size = counted(range.last - range.first + 1, 'line');
  return html`<form class="line-form stack" onSubmit=${submitting(add)} onKeyDown=${key}>
    <${Field} label="Comment on ${size}" rows="2" value=${text} onValue=${setText} hint="Choose another line's number to take in those between." />
    <div class="actions">
      <${Button} kind="quiet" small icon="edit" title="E on a line's number does the same" onClick=${() => commands.edit(range)}>Open in editor<//>
      ${changed.length > 0 &&
      html`<${Button} kind="quiet" small icon=${revert ? 'undo' : 'redo'} inactive=${busy} onClick=${async () => (await commands.decide(range, revert)) && close()}>
        ${revert ? 'Revert' : 'Restore'} ${counted(changed.length, 'line')}<//>`}
      <div class="button-group">
        <${Button} small onClick=${close}>Cancel<//>
        <${Button} small kind="primary" type="submit" inactive=${!text.trim()}>Comment<//>
      </div>
    </div>
  </form>`;
}

/**
 * @param {{session: string, path: string, diff: ReviewedDiff, split: boolean, busy: boolean, commands?: LineCommands}} props
 *   Without `commands` the lines can only be read.
 */
export function ReviewLines({ session, path, diff, split, busy, commands }) {
  const { element, tokens } = useLineTokens(path, diff.lines.map(([, , text]) => text));
  const [chosen, choose] = useState(/** @type {{anchor: number, end: number, version: string} | undefined} */ (undefined));
  const [text, setText] = useState('');
  const selection = chosen?.version === diff.version ? chosen : undefined;
  const range = selection && { first: Math.min(selection.anchor, selection.end), last: Math.max(selection.anchor, selection.end) };

  /** A range does not reach over lines that are left out. @param {number} at */
  const select = (at) => {
    const from = selection?.anchor ?? at;
    const crossesGap = diff.lines.slice(Math.min(from, at) + 1, Math.max(from, at) + 1).some(([, , , , , followsGap]) => followsGap);
    choose(selection && at === from && at === selection.end ? undefined : { anchor: crossesGap ? at : from, end: at, version: diff.version });
    requestAnimationFrame(() => element.current?.querySelector('textarea')?.focus());
  };
  /** @type {(event: KeyboardEvent, at: number) => void} */
  const key = (event, at) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) /** @type {HTMLElement | null | undefined} */ (element.current?.querySelector(`[data-line="${at + step}"]`))?.focus();
    else if (event.key === 'e' && !event.ctrlKey && !event.metaKey) commands?.edit({ first: at, last: at });
    else return;
    event.preventDefault();
  };

  const starts = new Map(diff.hunks.map((hunk, i) => [hunk.first, { hunk, number: i + 1 }]));
  /** @type {(at: number | undefined, side: number) => unknown} */
  const cell = (at, side) => {
    if (at === undefined) return html`<div class="review-line blank" />`;
    const line = diff.lines[at];
    const [oldNumber, newNumber, , words, reverted, , note] = line;
    const kind = kindOf(line);
    // The style sheet draws a second number, so that the button's name has all of its text.
    const numbers = split
      ? html`<span>${line[side]}</span>`
      : html`<span data-old=${kind ? undefined : oldNumber}>${kind === 'removed' && oldNumber}</span><span>${newNumber || ''}</span>`;
    const selected = Boolean(range && range.first <= at && at <= range.last);
    return html`<div class="review-line ${kind}" data-reverted=${reverted || undefined} data-selected=${selected || undefined}>
      ${commands
        ? html`<button class="review-numbers" data-line=${at} tabindex=${starts.has(at) ? 0 : -1} aria-pressed=${selected}
            aria-label="${kind === 'removed' || (split && side === 0) ? `Old line ${oldNumber}` : `Line ${newNumber}`} of ${path}" onClick=${() => select(at)}
            onKeyDown=${(/** @type {KeyboardEvent} */ event) => key(event, at)}>${numbers}</button>`
        : html`<span class="review-numbers" aria-hidden="true">${numbers}</span>`}
      <span class="diff-sign">${kind === 'added' ? '+' : kind === 'removed' ? '-' : ' '}</span>
      <code>${marked(tokens[at] ?? [], reverted ? [] : words)}${note && html` <span class="badge">${note}</span>`}</code>
    </div>`;
  };
  /** @param {(number | undefined)[]} row */
  const commentsUnder = (row) =>
    diff.comments.filter(({ under }) => row.includes(under)).map((comment) => html`<${Comment} key=${comment.id} session=${session} comment=${comment} />`);

  return html`<div ref=${element} class="diff review-lines ${split ? 'split' : ''}">
    ${commentsUnder([-1])} ${diff.note && html`<p class="box-note">${diff.note}</p>`}
    ${rowsOf(diff, split).map((row) => {
      const first = row[0] ?? row[1] ?? 0;
      const start = starts.get(first);
      return html`${diff.lines[first][5] && html`<div class="gap" aria-hidden="true">⋯</div>`}
        ${start && html`<${HunkBar} ...${start} path=${path} busy=${busy} commands=${diff.lineReverts ? commands : undefined} />`}
        <div class="review-row">${row.map(cell)}</div>
        ${commentsUnder(row)}
        ${range && commands && row.includes(range.last) &&
        html`<${LineForm} range=${range} diff=${diff} text=${text} setText=${setText} busy=${busy} commands=${commands} close=${() => choose(undefined)} />`}`;
    })}
    ${diff.more > 0 && html`<p class="box-note warning">${counted(diff.more, 'more line')} cannot be shown here.</p>`}
  </div>`;
}
