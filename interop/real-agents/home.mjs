// The home folder and the variables with which an agent uses the fake model.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AGENTS } from './agents.mjs';

/**
 * Writes the agent's settings, and gives its variables. A file that is right already stays, since a sandbox may keep it read-only.
 * @param {string} id
 * @param {string} home
 * @param {number} port the model's
 * @param {boolean} signedIn
 */
export function prepareHome(id, home, port, signedIn) {
  const agent = AGENTS[id];
  const overrides = signedIn ? {} : agent.noAuth;
  /** @param {string} text */
  const fill = (text) => text.replaceAll('{port}', `${port}`).replaceAll('{home}', home);

  for (const [name, content] of Object.entries({ ...agent.files, ...overrides.files })) {
    if (content === null) continue;
    const file = join(home, name);
    const text = `${fill(Array.isArray(content) ? content.join('\n') : JSON.stringify(content, null, 2))}\n`;
    mkdirSync(dirname(file), { recursive: true });
    if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
  }

  /** @type {Record<string, string>} */
  const env = {};
  for (const [name, value] of Object.entries({ ...agent.env, ...overrides.env })) {
    if (value !== null) env[name] = fill(value);
  }
  return env;
}
