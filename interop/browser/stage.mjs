// One hub for the tests of a file, with the demo, the actor, one that wants a key and one that has Codex's quirks.

import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { browserTest } from './harness.mjs';
import { Home } from './home.mjs';
import { ACTOR, startSession } from './workspace.mjs';

/** @import { Page } from 'playwright-core' */
/** @import { Stage } from './harness.mjs' */
/** @import { Hub } from './home.mjs' */

/** @type {Home | undefined} */
let home;
/** @type {Promise<Hub> | undefined} */
let hub;
after(() => home?.close());

export function actorHub() {
  if (!home) {
    const actor = { command: ACTOR[0], args: [ACTOR[1]] };
    home = new Home();
    home.configure({
      agent_servers: {
        actor,
        locked: { ...actor, env: { ACTOR_NEEDS_KEY: '1' } },
        quirky: { ...actor, env: { ACTOR_NAME: '@agentclientprotocol/codex-acp' } },
      },
      session_templates: { careful: { name: 'Careful', version: 2, agent_server: 'demo', mode: 'plan' } },
    });
  }
  return (hub ??= home.serve('--agent', 'actor'));
}

/**
 * A test that begins in a new session of an agent, in an empty folder.
 * @param {string} agent
 * @param {string} name
 * @param {(scene: Stage & {page: Page, hub: Hub, folder: string, id: string}) => Promise<void>} body
 * @param {(folder: string) => unknown} [prepare]
 */
export function sessionTest(agent, name, body, prepare) {
  browserTest(name, async (stage) => {
    const shared = await actorHub();
    const folder = mkdtempSync(join(shared.home.folder, 'project-'));
    prepare?.(folder);
    const page = await stage.open(shared.link, { permissions: ['clipboard-read', 'clipboard-write'] });
    await body({ ...stage, page, hub: shared, folder, id: await startSession(page, { agent, folder }) });
  });
}

/**
 * The actor's step that asks to run a command.
 * @param {string} command
 */
export const asking = (command) => ({
  ask: ['session/request_permission', {
    toolCall: { toolCallId: command, kind: 'execute', title: 'Run', rawInput: { command } },
    options: [['yes', 'Allow once'], ['ever', 'Allow always'], ['no', 'Reject once']].map(([optionId, name]) => (
      { optionId, name, kind: name.toLowerCase().replace(' ', '_') }
    )),
  }],
});
