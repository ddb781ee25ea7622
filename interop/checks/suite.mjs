// Runs the checks of one agent on one protocol version: one row of the compatibility table.

import assert from 'node:assert/strict';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { violations } from './schema.mjs';
import { Trial } from './trial.mjs';

/** @import { Side } from './trace.mjs' */

/**
 * @typedef {object} Suite
 * @property {string} agent the name that `interop/run` takes
 * @property {string} version
 * @property {number} protocol
 * @property {Side[]} ours the sides that Reins plays, whose frames must pass the schema
 * @property {() => void} [build] runs once, before any suite starts
 * @property {Record<string, ((trial: Trial) => Promise<string | void>) | null>} checks by column; null where one does
 *   not apply. What one returns is a note for its cell
 */

/** @typedef {{ verdict: 'pass' | 'FAIL' | 'n/a', note?: string }} Cell */
/** @typedef {{ suite: Suite, cells: Record<string, Cell> }} Row */

/**
 * Progress and the causes of failures go to stderr. The scratch folder is kept if a check fails.
 * @param {Suite} suite
 * @param {AbortSignal} signal
 * @returns {Promise<Row>}
 */
export async function runSuite(suite, signal) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), `reins-interop-${suite.agent}-`)));
  /** @type {Row['cells']} */
  const cells = {};
  /** @type {Trial[]} */
  const trials = [];

  /** @type {(name: string, folder: string, check: () => Promise<string | void>) => Promise<void>} */
  const judge = async (name, folder, check) => {
    if (signal.aborted) return;
    const label = `${suite.agent} v${suite.protocol}: ${name}`;
    const start = performance.now();
    try {
      cells[name] = { verdict: 'pass', note: (await check()) ?? undefined };
      console.error(`pass ${label} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
    } catch (error) {
      if (signal.aborted) return;
      cells[name] = { verdict: 'FAIL' };
      console.error(`FAIL ${label}, see ${folder}\n${error}`);
    }
  };

  for (const [name, check] of Object.entries(suite.checks)) {
    if (!check) {
      cells[name] = { verdict: 'n/a' };
      continue;
    }
    // Agents show the model their directory, so its name must hold no prompt word.
    const trial = new Trial(join(scratch, `${trials.length}`), suite.protocol, signal);
    trials.push(trial);
    await judge(name, trial.folder, () => check(trial));
  }
  const passesSchema = async () => {
    const traces = trials.map((trial) => trial.frames());
    const faults = traces.flatMap((frames) => suite.ours.flatMap((side) => violations(frames, side)));
    assert(faults.length === 0, [...new Set(faults)].join('\n'));
    const count = traces.flat().filter(({ from }) => suite.ours.includes(from)).length;
    assert(count > 0, 'no frame was traced');
    return `${count} frames`;
  };
  if (suite.ours.length > 0) await judge('schema', scratch, passesSchema);

  if (Object.values(cells).every(({ verdict }) => verdict !== 'FAIL')) rmSync(scratch, { recursive: true });
  return { suite, cells };
}
