// A user's machine in a scratch folder: a home, a workspace, and the runs of Reins in them.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ProcessTree } from '../checks/process-tree.mjs';

export const LAUNCHER = resolve(process.env.REINS_LAUNCHER ?? join(import.meta.dirname, '../../reins'));

/** How long any one wait may take. */
export const PATIENCE_MS = Number(process.env.REINS_PATIENCE_MS ?? 60_000);

/**
 * Waits for the first truthy value.
 * @template T
 * @param {() => T | Promise<T>} probe
 * @param {() => string} failure
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(probe, failure) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) assert.fail(failure());
    await sleep(100);
  }
}

/** A Reins that runs beside the test. */
export class Running {
  stdout = '';
  stderr = '';
  #child;
  #tree;

  /** @param {import('node:child_process').ChildProcessWithoutNullStreams} child */
  constructor(child) {
    assert(child.pid, `cannot start ${LAUNCHER}`);
    this.#child = child;
    this.#tree = new ProcessTree(child.pid);
    child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
  }

  /** Its exit code or signal, or null while it runs. */
  get status() {
    return this.#child.exitCode ?? this.#child.signalCode;
  }

  /**
   * Waits until stdout or stderr matches.
   * @param {RegExp} pattern
   */
  says(pattern) {
    const failure = () => `Reins did not say ${pattern}: ${this.stderr}`;
    return until(() => {
      const match = pattern.exec(this.stdout) ?? pattern.exec(this.stderr);
      assert(match || this.#child.stderr.readable, failure());
      return match;
    }, failure);
  }

  async ended() {
    await until(() => this.status !== null, () => `Reins runs on: ${this.stderr}`);
    return this.status;
  }

  /** Asks it to stop, as a service manager would. */
  stop() {
    this.#tree.scan();
    this.#child.kill();
    return this.ended();
  }

  kill() {
    this.#tree.kill();
  }
}

/**
 * @typedef {object} Hub
 * @property {string} origin
 * @property {string} link lets a browser in as the owner
 * @property {Home} home
 * @property {Running} process
 */

export class Home {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'reins-browser-')));
  workspace = join(this.folder, 'workspace');
  token = randomUUID();
  /** @type {Record<string, string | undefined>} */
  env = {
    ACP_AGENT_ISOLATE: 'require',
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('REINS_'))),
    REINS_HOME: join(this.folder, 'reins-home'),
    REINS_TOKEN: this.token,
    ACP_AGENT_HOME: join(this.folder, 'agent-home'),
  };
  /** @type {{ kill(): void }[]} what has to end with it */
  started = [];

  constructor() {
    mkdirSync(this.workspace);
    mkdirSync(join(this.folder, 'reins-home'));
  }

  /** @param {object} settings */
  configure(settings) {
    writeFileSync(join(this.folder, 'reins-home/config.json'), JSON.stringify(settings));
  }

  /**
   * Runs Reins to its end, and returns its stdout.
   * @param {string[]} args
   */
  async run(...args) {
    const running = promisify(execFile)(LAUNCHER, ['--offline', ...args], { cwd: this.workspace, env: this.env });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  /** @param {string[]} args */
  start(...args) {
    const running = new Running(spawn(LAUNCHER, ['--offline', ...args], { cwd: this.workspace, env: this.env }));
    this.started.push(running);
    return running;
  }

  /**
   * Starts `reins serve`, on a free port unless the arguments name one.
   * @param {string[]} args
   * @returns {Promise<Hub>}
   */
  async serve(...args) {
    const running = this.start('serve', ...(args.includes('--port') ? [] : ['--port', '0']), ...args);
    const origin = `http${(await running.says(/^ws(\S+)\/acp\n/))[1]}`;
    return { origin, link: `${origin}/?token=${this.token}`, home: this, process: running };
  }

  /** A host is no child of the chat or the command that started it. */
  killHosts() {
    for (const list of globSync(join(this.folder, 'reins-home/live/*.json'))) {
      const { owner } = JSON.parse(existsSync(list) ? readFileSync(list, 'utf8') : '{}');
      if (owner?.detached) new ProcessTree(owner.pid).kill();
    }
  }

  close() {
    this.killHosts();
    for (const each of this.started) each.kill();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
