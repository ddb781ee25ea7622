// The results as Markdown.

/** @import { Row } from './suite.mjs' */

/** @param {string[]} cells */
const line = (cells) => `| ${cells.join(' | ')} |`;

/**
 * One table for each set of columns.
 * @param {Row[]} rows
 */
export function tables(rows) {
  const byHeader = Map.groupBy(rows, ({ cells }) => line(['Agent', 'Version', 'ACP', ...Object.keys(cells)]));
  return [...byHeader].map(([header, group]) => {
    const body = group.map(({ suite, cells }) => line([
      suite.agent,
      suite.version,
      `v${suite.protocol}`,
      ...Object.values(cells).map(({ verdict, note }) => (note ? `${verdict} (${note})` : verdict)),
    ]));
    return [header, header.replace(/[^|]+/g, '---'), ...body].join('\n');
  }).join('\n\n');
}
