// Follows the descendants of a process through Linux's /proc.

import { readdirSync, readFileSync } from 'node:fs';

/** @typedef {{ pid: number, parent: number, started: string, argv: string[] }} Process */

/**
 * Undefined once the process has ended, as a zombie too.
 * @param {number} pid
 * @returns {Process | undefined}
 */
function inspect(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // The fields of proc_pid_stat(5) from the third on; the second, the name, may hold spaces.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const argv = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').filter(Boolean);
    return fields[0] === 'Z' ? undefined : { pid, parent: Number(fields[1]), started: fields[19], argv };
  } catch {
    return undefined;
  }
}

/** A process stays a member after its parent ends. Its start time tells it from a later process with the same pid. */
export class ProcessTree {
  /** @type {Map<number, string | undefined>} */
  #started;

  /** @param {number} root */
  constructor(root) {
    this.#started = new Map([[root, inspect(root)?.started]]);
  }

  /** Notes the descendants that have appeared since the last call, and returns the living members. */
  scan() {
    const all = readdirSync('/proc').map(Number).filter(Number.isInteger).flatMap((pid) => inspect(pid) ?? []);
    const members = new Set(all.filter(({ pid, started }) => this.#started.get(pid) === started));
    for (const { pid, started } of members) {
      this.#started.set(pid, started);
      for (const child of all.filter(({ parent }) => parent === pid)) members.add(child);
    }
    return [...members];
  }

  kill() {
    for (const { pid } of this.scan()) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It ended after the scan.
      }
    }
  }
}
