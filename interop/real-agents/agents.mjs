// agents.json, typed.

import { readFileSync } from 'node:fs';

/**
 * `{port}` and `{home}` are placeholders in every value.
 * @typedef {object} Setup
 * @property {Record<string, string | null>} [env]
 * @property {Record<string, string[] | object | null>} [files] by path under HOME: an array is the lines of a text
 *   file, an object is a JSON file
 */

/**
 * `packages` are pinned, the one that speaks ACP first. `noAuth` replaces whole variables and files of the normal
 * set-up, and null there leaves one out. A second version of an agent is installed in a `dir` of its own, and is `like` the
 * first in all that it does not name.
 * @typedef {Setup & { packages: string[], argv: string[], noAuth: Setup, dir?: string, like?: string }} Agent
 */

/** @type {Record<string, Agent>} */
const listed = JSON.parse(readFileSync(new URL('agents.json', import.meta.url), 'utf8'));

/** @type {Record<string, Agent>} */
export const AGENTS = Object.fromEntries(
  Object.entries(listed).map(([id, agent]) => [id, { ...listed[agent.like ?? id], ...agent }]),
);
