// The second half of interop/run: picks the suites, runs them and reports.

import { execFileSync } from 'node:child_process';
import { BATCH_SUITES } from './batch.mjs';
import { DEMO_SUITES } from './demo.mjs';
import { EXTENSION_SUITES } from './extension.mjs';
import { HISTORY_SUITES } from './history.mjs';
import { HUB_SUITES } from './hub.mjs';
import { INSPECT_SUITES } from './inspect.mjs';
import { REAL_AGENT_SUITES } from './real-agents.mjs';
import { REGISTRY_SUITES } from './registry.mjs';
import { REMOTE_SUITES } from './remote.mjs';
import { REVIEW_SUITES } from './review.mjs';
import { REWIND_SUITES } from './rewind.mjs';
import { RULE_SUITES } from './rules.mjs';
import { SANDBOX_SUITES } from './sandbox.mjs';
import { SDK_SUITES } from './sdk-agents.mjs';
import { runSuite } from './suite.mjs';
import { tables } from './table.mjs';
import { REINS } from './trial.mjs';
import { UNDO_SUITES } from './undo.mjs';
import { WIRE_SUITES } from './wire.mjs';

/** @import { Row, Suite } from './suite.mjs' */

const JOBS = 2;
// With --brief, these run only the checks of the first table, of the sandbox and of rewinding.
const SLOW_TO_START = ['codex', 'gemini', 'opencode', 'qwen'];

const all = [
  ...REAL_AGENT_SUITES,
  ...HISTORY_SUITES,
  ...RULE_SUITES,
  ...SANDBOX_SUITES,
  ...UNDO_SUITES,
  ...REWIND_SUITES,
  ...BATCH_SUITES,
  ...INSPECT_SUITES,
  ...WIRE_SUITES,
  ...REGISTRY_SUITES,
  ...REVIEW_SUITES,
  ...EXTENSION_SUITES,
  ...SDK_SUITES,
  ...REMOTE_SUITES,
  ...HUB_SUITES,
  ...DEMO_SUITES,
];
const known = new Set(all.map(({ agent }) => agent));
const brief = process.argv.includes('--brief');
const wanted = process.argv.slice(2).filter((word) => word !== '--brief');
if (!wanted.every((agent) => known.has(agent))) {
  console.error(`usage: interop/run [--brief] [${[...known].join('|')}]...`);
  process.exit(2);
}
/** @type {(suite: Suite) => boolean} */
const isBrief = (suite) => !SLOW_TO_START.includes(suite.agent) || [...REAL_AGENT_SUITES, ...SANDBOX_SUITES, ...REWIND_SUITES].includes(suite);
const suites = all.filter((suite) => (wanted.length === 0 || wanted.includes(suite.agent)) && (!brief || isBrief(suite)));

// The launcher builds when it must: let that happen once, and outside any time limit.
execFileSync(REINS, ['--offline', '--version'], { stdio: ['ignore', process.stderr, process.stderr] });
for (const suite of suites) suite.build?.();

// Each Reins is in a process group of its own, where a Ctrl+C meant for this program does not reach it.
const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());

/** @type {Row[]} */
const rows = [];
const queue = suites.entries();
await Promise.all(Array.from({ length: JOBS }, async () => {
  for (const [index, suite] of queue) rows[index] = await runSuite(suite, stop.signal);
}));
if (stop.signal.aborted) process.exit(130);

const verdicts = rows.flatMap(({ cells }) => Object.values(cells).map(({ verdict }) => verdict));
const [passed, failed] = ['pass', 'FAIL'].map((kind) => verdicts.filter((verdict) => verdict === kind).length);
console.log(`${tables(rows)}\n\n${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
