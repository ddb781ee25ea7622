// The terminal chat, in a tmux server of its own.

import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ProcessTree } from '../checks/process-tree.mjs';
import { LAUNCHER, until } from './home.mjs';

export class Chat {
  #socket;
  #env;
  #tree;

  /**
   * @param {import('./home.mjs').Home} home
   * @param {string[]} args
   */
  constructor(home, ...args) {
    this.#socket = join(home.folder, `tmux-${home.started.length}`);
    this.#env = { ...home.env, LC_ALL: 'C.UTF-8', NO_COLOR: undefined };
    const start = ['-f', '/dev/null', 'new-session', '-d', '-x', '120', '-y', '50', '-c', home.workspace];
    this.#tree = new ProcessTree(Number(this.#tmux(...start, '-P', '-F', '#{pid}', LAUNCHER, '--offline', ...args)));
    home.started.push(this);
  }

  /** @param {string[]} args */
  #tmux(...args) {
    return execFileSync('tmux', ['-S', this.#socket, ...args], { env: this.#env, encoding: 'utf8' });
  }

  /**
   * All that it has shown, or with `-e` that and its colours.
   * @param {string[]} flags
   */
  screen(...flags) {
    return this.#tmux('capture-pane', '-p', '-J', '-S', '-', ...flags);
  }

  /** @param {RegExp} pattern */
  shows(pattern) {
    return until(() => pattern.exec(this.screen()), () => `The chat does not show ${pattern}:\n${this.screen()}`);
  }

  /**
   * Enter follows once the line is drawn, since with the line it would pass for a part of a paste.
   * @param {string} line
   */
  async enter(line) {
    const count = () => this.screen().split(line).length;
    const before = count();
    this.#tmux('send-keys', '-l', line);
    await until(() => count() > before, () => `The chat did not take "${line}":\n${this.screen()}`);
    this.#tmux('send-keys', 'Enter');
  }

  /** @param {string[]} keys As tmux names them. */
  press(...keys) {
    this.#tmux('send-keys', ...keys);
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  resize(columns, rows) {
    this.#tmux('resize-window', '-x', `${columns}`, '-y', `${rows}`);
  }

  /**
   * Runs `/share`, and returns what it prints.
   * @param {string} [words]
   */
  async share(words = '') {
    const all = () => [...this.screen().matchAll(/--url (\S+) --room (\S+)[^]*?\s((http\S+)\/\?token=(\S+))/g)];
    const before = all().length;
    await this.enter(`/share ${words}`.trim());
    const [, socket, room, link, origin, secret] = await until(() => all()[before], () => this.screen());
    return { socket, room, link, origin, secret };
  }

  ended() {
    const running = () => spawnSync('tmux', ['-S', this.#socket, 'has-session']).status === 0;
    return until(() => !running(), () => `The chat runs on:\n${this.screen()}`);
  }

  kill() {
    this.#tree.kill();
  }
}
