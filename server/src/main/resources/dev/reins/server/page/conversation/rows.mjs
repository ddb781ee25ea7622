// Each kind of entry in the conversation.

import { html } from 'htm/preact';
import { act } from '../link/call.mjs';
import { setWatch, view, watch } from '../link/view.mjs';
import { isOwner } from '../session/actions.mjs';
import { rewind } from '../session/rewind.mjs';
import { Button, Callout, Facts, memo } from '../ui/controls.mjs';
import { Icon, Spinner } from '../ui/icons.mjs';
import { counted } from '../ui/words.mjs';
import { Counts, Diffs } from './diff.mjs';
import { Markdown } from './markdown.mjs';
import { Media } from './media.mjs';
import { PromptText } from './prompt.mjs';

/** @import { ComponentChildren } from 'preact' */
/** @import { AgentRow, AsideRow, ConversationRow, NoticeRow, PlanRow, PrintedLines, ToolRow } from '../link/types.mjs' */
/** @template R @typedef {{row: R, session: string}} Props */

const STATUSES = new Map([['pending', 'Pending'], ['in_progress', 'Running'], ['completed', 'Done'], ['failed', 'Failed'], ['cancelled', 'Cancelled']]);
const ASIDES = new Map([['thought', 'think'], ['relay', 'frames'], ['compaction', 'archive']]);

/** @param {{rows: Record<string, ConversationRow>, session: string}} props */
export const Rows = ({ rows, session }) =>
  html`<div class="rows">${Object.entries(rows).map(([place, row]) => html`<${Entry} key=${row.id} place=${place} row=${row} session=${session} />`)}</div>`;

const Entry = memo(
  (/** @type {Props<ConversationRow> & {place: string}} */ { place, row, session }) =>
    html`<div class="row ${row.kind}" data-place=${place}><${KINDS[row.kind]} row=${row} session=${session} /></div>`,
);

/**
 * What opens should stay where it was clicked, so the window stops following the end.
 * @param {{id: string, opened: boolean}} row
 */
function toggle({ id, opened }) {
  const now = watch.get();
  const session = view.get()?.session;
  const others = now.opened.filter((each) => each !== id);
  setWatch(opened ? { opened: others } : { opened: [...others, id], from: now.from ?? (session?.kind === 'shown' ? session.window.first : null) });
}

/**
 * The line that opens a row's details.
 * @param {Props<Pick<ToolRow, 'id' | 'opened' | 'title'> & Partial<Omit<ToolRow, 'kind'>> & {gist?: string}> & {icon: string, children?: ComponentChildren}} props
 */
function Head({ row, session, icon, children }) {
  const status = STATUSES.get(row.status ?? '') ?? row.status;
  // A diff that is only proposed must not look like one that was made.
  const quiet = row.status === 'pending' ? !row.files?.length : row.status === 'in_progress' || row.status === 'completed';
  return html`<div class="head" data-status=${row.status}>
    <button aria-expanded=${row.opened} onClick=${() => toggle(row)}>
      ${row.status === 'in_progress' ? html`<${Spinner} />` : html`<${Icon} name=${icon} />`}
      <span class=${row.title.startsWith('$ ') ? 'head-title code' : 'head-title'}>${row.title}</span>
      ${row.gist && !row.opened && html` <span class="head-gist">${row.gist}</span>`}${children}
      ${status && html` <span class=${quiet ? 'unseen' : 'head-status'}>${row.note || status}</span>`}
      <${Icon} name=${row.opened ? 'down' : 'right'} />
    </button>
    ${row.cancellable && html`<${Button} small icon="stop" label="Stop ${row.title}" onClick=${() => act('stop.row', { session, row: row.id })} />`}
  </div>`;
}

/** @param {Props<AgentRow | AsideRow>} props */
const Parts = ({ row, session }) =>
  row.parts.map((part) => (part.kind === 'markdown' ? html`<${Markdown} blocks=${part.blocks} />` : html`<${Media} media=${[part.medium]} row=${row.id} session=${session} />`));

/** @param {{output: PrintedLines}} props */
const Output = ({ output }) =>
  html`<pre class="output">${output.cut && html`<div class="faint">…</div>`}${output.lines.map(
    (line) => html`<div>${line.length ? line.map(([classes, text]) => (classes ? html`<span class=${classes}>${text}</span>` : text)) : ' '}</div>`,
  )}</pre>`;

/** @param {Props<ToolRow>} props */
function Tool({ row, session }) {
  const { files, output, command, media, input } = row;
  const named = files.length === 1 && row.title.includes(files[0].path);
  const boxed = files.length > 0 || output || command || media.length > 0 || row.opened;
  return html`<div class=${boxed ? 'box' : undefined}>
    <${Head} row=${row} session=${session} icon=${row.tool}>${named && html` <${Counts} ...${files[0]} />`}<//>
    ${command && html`<pre class="output command-line">$ ${command}</pre>`}
    ${input.length > 0 && html`<${Facts} code pairs=${input} />`}
    <${Diffs} files=${files} unnamed=${named} onMore=${row.opened ? undefined : () => toggle(row)} />
    ${row.moreFiles > 0 && html`<p class="box-note">${counted(row.moreFiles, 'more file')}</p>`}
    ${output && html`<${Output} output=${output} />`}
    <${Media} media=${media} row=${row.id} session=${session} />
    ${row.opened && !(files.length || output || command || media.length || input.length) && html`<p class="box-note">The agent gave no details.</p>`}
  </div>`;
}

/** @param {Props<PlanRow>} props */
function Plan({ row: { steps, blocks } }) {
  const done = steps.filter((step) => step.status === 'completed').length;
  return html`<div class="box">
    <p class="box-title"><${Icon} name="plan" />Plan ${steps.length > 0 && html`<span class="faint">${done} of ${steps.length} done</span>`}</p>
    ${steps.length > 0 &&
    html`<ol class="steps">
      ${steps.map(
        ({ text, status }) =>
          html`<li data-status=${status}>
            <${Icon} name=${status === 'completed' ? 'done' : status === 'in_progress' ? 'move' : 'ring'} />
            <span>${text}<span class="unseen">: ${STATUSES.get(status) ?? status}</span></span>
          </li>`,
      )}
    </ol>`}
    ${blocks.length > 0 && html`<${Markdown} blocks=${blocks} />`}
  </div>`;
}

/** @param {Props<NoticeRow>} props */
const Notice = ({ row: { severity, title, text } }) =>
  severity === 'error' || severity === 'warning'
    ? html`<div class="callout ${severity === 'error' ? 'bad' : 'warning'}">
        <${Icon} name="warning" />
        <div><p><span class="unseen">${severity}: </span>${title}</p>${text && html`<p class="hint">${text}</p>`}</div>
      </div>`
    : html`<p class="remark"><${Icon} name="info" /><span>${title}${text && `\n${text}`}</span></p>`;

/** @type {{[K in ConversationRow['kind']]: (props: Props<Extract<ConversationRow, {kind: K}>>) => ComponentChildren}} */
const KINDS = {
  user: ({ row, session }) =>
    html`<h2 class="unseen">You</h2>
      ${isOwner() &&
      html`<${Button} small icon="edit" label="Edit this message" data-rewind onClick=${() => rewind({ session, row: row.id })} />`}
      ${row.text && html`<${PromptText} text=${row.text} opened=${row.opened} toggle=${() => toggle(row)} />`}<${Media} media=${row.media} row=${row.id} session=${session} />`,
  agent: Parts,
  aside: (props) =>
    html`<${Head} ...${props} icon=${ASIDES.get(props.row.about) ?? 'info'} />
      ${props.row.opened && html`<div class="nested faint"><${Parts} ...${props} /></div>`}`,
  fold: (props) => html`<${Head} ...${props} icon="activity" />`,
  tool: Tool,
  plan: Plan,
  notice: Notice,
  summary: ({ row }) => html`<${Callout}><p><b>${row.title}</b></p><p>${row.text}</p><//>`,
  subagent: ({ row, session }) =>
    html`<${Head} row=${row} session=${session} icon="agent"> <span class="badge">Subagent</span><//>
      ${row.opened &&
      html`<div class="nested">
        ${row.skipped > 0 && html`<p class="hint">An export has its ${counted(row.skipped, 'earlier step')}.</p>`}
        <${Rows} rows=${row.rows} session=${session} />
      </div>`}`,
};
