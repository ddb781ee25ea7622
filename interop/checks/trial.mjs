// Runs of Reins that share a scratch folder.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProcessTree } from './process-tree.mjs';
import { handshake, readFrames } from './trace.mjs';

/** @import { ChildProcess } from 'node:child_process' */

export const REINS = process.env.REINS_LAUNCHER ?? join(import.meta.dirname, '../../reins');

const TIME_LIMIT_MS = 120_000;
const POLL_MS = 200;
// A killed process takes a moment to go. This is far less than the `sleep 60` that a leak would leave.
const AFTERMATH_MS = 3000;

export class Trial {
  #protocol;
  #signal;

  /**
   * @param {string} folder a new folder for everything that the run writes
   * @param {number} protocol the version that must be spoken
   * @param {AbortSignal} signal ends the run and its processes
   */
  constructor(folder, protocol, signal) {
    this.folder = folder;
    this.workspace = join(folder, 'workspace');
    /** @type {Record<string, string | undefined>} */
    this.env = {
      ACP_AGENT_ISOLATE: 'require',
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('REINS_'))),
      REINS_HOME: join(folder, 'reins-home'),
      ACP_AGENT_HOME: join(folder, 'agent-home'),
    };
    /** The words that start Reins. */
    this.launcher = [REINS];
    this.#protocol = protocol;
    this.#signal = signal;
    mkdirSync(this.workspace, { recursive: true });
  }

  /** What crossed the wire; nothing if Reins never got that far. */
  frames() {
    const file = join(this.folder, 'trace.jsonl');
    return existsSync(file) ? readFrames(file) : [];
  }

  /**
   * Runs Reins and returns its stdout. Fails unless it exits with the given code, leaves no process and spoke the
   * trial's protocol.
   * @param {string[]} args
   * @param {{ exit?: number, interruptAt?: string }} [expected] Ctrl+C comes once a descendant has the command line
   *   `interruptAt`
   */
  reins(args, expected) {
    return this.#follow(this.#start(args), expected);
  }

  /**
   * As `reins`, for a program on the library that writes trace.jsonl into the trial's folder.
   * @param {string} command
   * @param {string[]} args
   */
  program(command, args) {
    return this.#follow(this.#spawn(command, args));
  }

  /**
   * As `reins`, for a plain chat that is sent one prompt. When the agent asks, `meanwhile` runs, and it is allowed once.
   * @param {string} prompt
   * @param {string[]} command the agent's
   * @param {() => void} meanwhile
   */
  async chat(prompt, command, meanwhile) {
    const flags = ['--plain', '--offline', '--trace', join(this.folder, 'trace.jsonl'), '--protocol', `${this.#protocol}`];
    const child = this.#spawn(REINS, ['chat', ...flags, '--', ...command], 'pipe');
    const answer = async () => {
      child.stdin?.write(`${prompt}\n`);
      const asked = await this.#within(TIME_LIMIT_MS, () => this.#read('stdout').includes('Type a number'));
      if (asked) meanwhile();
      child.stdin?.end(`${/^(\d+)\. .* - allows once$/m.exec(this.#read('stdout'))?.[1] ?? ''}\n`);
      assert(asked, `the agent did not ask: ${this.#read('stdout').slice(-600)}`);
    };
    return (await Promise.all([this.#follow(child), answer()]))[0];
  }

  /**
   * Runs another command of Reins's, such as `batch`, and returns its stdout. Fails unless it succeeds and no process is left.
   * @param {string[]} args
   */
  async command(args) {
    await this.#outlast(this.#launch(args), 3 * TIME_LIMIT_MS);
    return this.#read('stdout');
  }

  /**
   * @param {ChildProcess} child
   * @param {{ exit?: number, interruptAt?: string }} [expected]
   */
  async #follow(child, expected) {
    await this.#outlast(child, TIME_LIMIT_MS, expected);
    assert.deepEqual(handshake(this.frames()), { offered: this.#protocol, answered: this.#protocol });
    return this.#read('stdout');
  }

  /**
   * @param {ChildProcess} child
   * @param {number} limitMs
   * @param {{ exit?: number, interruptAt?: string }} [expected]
   */
  async #outlast(child, limitMs, { exit = 0, interruptAt } = {}) {
    assert(child.pid, `cannot start ${child.spawnfile}`);
    const tree = new ProcessTree(child.pid);
    try {
      const running = () => child.exitCode === null && child.signalCode === null;
      const cued = () => tree.scan().some(({ argv }) => argv.join(' ') === interruptAt);
      // The scans also note the descendants while their parents live.
      assert(await this.#within(limitMs, () => cued() || !running()), 'Reins ran past the time limit');
      if (interruptAt) {
        assert(running(), `Reins ended before "${interruptAt}" ran: ${this.#read('stderr').slice(-600)}`);
        // A terminal signals the whole foreground process group.
        process.kill(-child.pid, 'SIGINT');
        assert(await this.#within(TIME_LIMIT_MS / 4, () => !running()), 'Reins ran on after Ctrl+C');
      }
      const status = child.exitCode ?? child.signalCode;
      assert(status === exit, `exit status ${status}, not ${exit}: ${this.#read('stderr').slice(-600)}`);
      await this.#within(AFTERMATH_MS, () => tree.scan().length === 0);
      const left = tree.scan().map(({ argv }) => argv.join(' '));
      assert(left.length === 0, `processes outlived Reins: ${left.join('; ')}`);
    } finally {
      tree.kill();
    }
  }

  /**
   * Runs Reins until its stdout has a number of characters, then kills it and its processes, and returns that text.
   * @param {string[]} args
   * @param {number} length
   */
  async killed(args, length) {
    const child = this.#start(args);
    assert(child.pid, `cannot start ${REINS}`);
    const tree = new ProcessTree(child.pid);
    try {
      const streamed = () => tree.scan().length > 0 && this.#read('stdout').length >= length;
      assert(await this.#within(TIME_LIMIT_MS, streamed), `nothing streamed: ${this.#read('stderr').slice(-600)}`);
      const text = this.#read('stdout');
      // A hard kill may lose the last 100 ms.
      await sleep(POLL_MS);
      child.kill('SIGKILL');
      await this.#within(AFTERMATH_MS, () => tree.scan().length === 0);
      return text;
    } finally {
      tree.kill();
    }
  }

  /**
   * The stdout of `reins sessions`.
   * @param {string[]} args
   */
  sessions(...args) {
    return execFileSync(REINS, ['sessions', '--offline', ...args], { env: this.env, encoding: 'utf8' });
  }

  /** @param {string[]} args */
  #start(args) {
    const flags = ['--offline', '--trace', join(this.folder, 'trace.jsonl')];
    // A saved session has to supply these by itself.
    if (!args.includes('--continue')) flags.push('--cwd', this.workspace, '--protocol', `${this.#protocol}`);
    return this.#launch(['run', ...flags, ...args]);
  }

  /** @param {string[]} args */
  #launch(args) {
    return this.#spawn(this.launcher[0], [...this.launcher.slice(1), ...args]);
  }

  /**
   * @param {string} command
   * @param {string[]} args
   * @param {'ignore' | 'pipe'} stdin
   */
  #spawn(command, args, stdin = 'ignore') {
    const { env } = this;
    // Files and not pipes, which a leaked process would hold open.
    const output = ['stdout', 'stderr'].map((name) => openSync(join(this.folder, name), 'w'));
    const child = spawn(command, args, { env, cwd: this.workspace, stdio: [stdin, ...output], detached: true });
    output.forEach((file) => closeSync(file));
    return child;
  }

  /** @param {string} name */
  #read(name) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  /**
   * Whether the condition came to hold in time.
   * @param {number} limitMs
   * @param {() => boolean} condition
   */
  async #within(limitMs, condition) {
    const deadline = performance.now() + limitMs;
    while (!condition()) {
      if (performance.now() > deadline) return false;
      await sleep(POLL_MS, undefined, { signal: this.#signal });
    }
    return true;
  }
}
