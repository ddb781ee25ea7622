import { html } from 'htm/preact';
import { Button, memo } from '../ui/controls.mjs';
import { counted } from '../ui/words.mjs';
import { coloured, useTokens } from './code.mjs';

/** @import { DiffFile } from '../link/types.mjs' */
/** @import { Tokens } from './code.mjs' */

const LINES = new Map([['+', 'added'], ['-', 'removed'], ['@', 'gap']]);
const MAX_COLOURED_CHARS = 40_000;

/** @param {{added: number, removed: number}} props */
export const Counts = ({ added, removed }) =>
  html`<span class="counts">${added > 0 && html`<span class="green">+${added}</span>`} ${removed > 0 && html`<span class="red">−${removed}</span>`}</span>`;

/**
 * @param {{files: DiffFile[], unnamed?: boolean, numbered?: boolean, onMore?: () => void}} props
 *   A tool's diff may be of a part of a file, so its lines are not numbered.
 */
export const Diffs = ({ files, unnamed, numbered, onMore }) =>
  files.map(
    (file) =>
      html`<div class="diff">
        ${!unnamed && html`<p class="diff-name"><span>${file.path}</span><${Counts} ...${file} /></p>`}
        <${Lines} file=${file} numbered=${numbered} />
        ${file.more > 0 &&
        (onMore
          ? html`<${Button} kind="quiet" small icon="down" onClick=${onMore}>${counted(file.more, 'more line')}<//>`
          : html`<p class="box-note warning">${counted(file.more, 'more line')} cannot be shown here.</p>`)}
      </div>`,
  );

/** @param {Tokens} tokens */
function byLine(tokens) {
  /** @type {Tokens[]} */
  const lines = [[]];
  for (const [classes, text] of tokens) {
    text.split('\n').forEach((part, i) => (i ? lines.push([[classes, part]]) : lines.at(-1)?.push([classes, part])));
  }
  return lines;
}

/**
 * The coloured pieces of each line of a file, once the element has come into sight.
 * @param {string} path
 * @param {string[]} texts
 */
export function useLineTokens(path, texts) {
  const source = texts.join('\n');
  const { element, tokens } = useTokens(source.length > MAX_COLOURED_CHARS ? '' : (/\.(\w+)$/.exec(path)?.[1] ?? ''), source);
  return { element, tokens: byLine(tokens) };
}

const Lines = memo((/** @type {{file: DiffFile, numbered?: boolean}} */ { file, numbered }) => {
  const { element, tokens } = useLineTokens(file.path, file.lines.map(([, text]) => text));
  return html`<div ref=${element} class="diff-lines">
    ${file.lines.map(
      ([sign, text, number], i) =>
        html`<div class=${LINES.get(sign)}>
          ${numbered && html`<span class="diff-number" aria-hidden="true">${number || ''}</span>`}
          <span class="diff-sign">${sign === '@' ? '⋯' : sign}</span><code>${sign === '@' ? text : coloured(tokens[i] ?? [])}</code>
        </div>`,
    )}
  </div>`;
});
