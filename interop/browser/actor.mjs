// An ACP agent on stdio that does what its prompt says. A prompt that ends in a JSON array is a list of steps, and any
// other is looked up in the JSON file that the first argument names.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * @typedef {object} Step One of these.
 * @property {string} [say]
 * @property {object} [update]
 * @property {[string, object]} [ask] A method and its parameters. It says the result, unless the step is `quiet`.
 * @property {boolean} [quiet]
 * @property {[string, string]} [askRaw] The same with the parameters' members as text. The reply's line goes to `reply.json`.
 * @property {[string, string]} [write] A path in the workspace, and its text.
 * @property {boolean} [byCommand] Whether that write is reported as a command, and not as an edit.
 * @property {string} [until] Waits for a file in the workspace.
 * @property {number} [entries] So many messages and tool calls.
 * @property {{text: string, perSecond: number, seconds: number}} [stream] Each chunk is the text, with its number for `#`.
 * @property {boolean} [list] Says the type and address of each attachment.
 * @property {number} [exit]
 */

/** @type {Record<string, Step[]>} */
const scenes = process.argv[2] ? JSON.parse(readFileSync(process.argv[2], 'utf8')) : {};
/** @type {Map<string, {cwd: string, cancelled: boolean}>} */
const sessions = new Map();
/** @type {Map<string, (result: unknown, line: string) => void>} */
const asked = new Map();
const needsKey = Boolean(process.env.ACTOR_NEEDS_KEY) && process.env.ACTOR_KEY !== 'right-key';

/** @param {object} message */
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

/** @param {{sessionId: string, prompt: any[]}} params */
async function play({ sessionId, prompt }) {
  const session = sessions.get(sessionId) ?? { cwd: '', cancelled: false };
  /** @param {object} update */
  const tell = (update) => send({ method: 'session/update', params: { sessionId, update } });
  /** @param {string} text */
  const say = (text) => tell({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
  const typed = prompt.find((piece) => piece.type === 'text' && !piece.text.startsWith('<earlier'))?.text ?? '';
  /** @type {Step[]} */
  const steps = scenes[typed] ?? JSON.parse(/\[\{.*\]$/s.exec(typed)?.[0] ?? '[{"say":"Heard."}]');
  session.cancelled = false;
  for (const step of steps) {
    if (step.say) say(step.say);
    if (step.update) tell(step.update);
    if (step.list) say(prompt.slice(1).map((piece) => `${piece.type} ${(piece.uri ?? piece.resource.uri).split('/').pop()}`).join(', '));
    if (step.exit) process.exit(step.exit);
    if (step.write) {
      mkdirSync(dirname(join(session.cwd, step.write[0])), { recursive: true });
      writeFileSync(join(session.cwd, step.write[0]), step.write[1]);
      const tool = step.byCommand ? { kind: 'execute' } : { kind: 'edit', locations: [{ path: join(session.cwd, step.write[0]) }] };
      tell({ sessionUpdate: 'tool_call', toolCallId: randomUUID(), title: 'Write', status: 'completed', ...tool });
    }
    if (step.ask) {
      const id = randomUUID();
      send({ id, method: step.ask[0], params: { sessionId, ...step.ask[1] } });
      const result = await new Promise((resolve) => asked.set(id, resolve));
      if (!step.quiet) say(`Got ${JSON.stringify(result)}. `);
    }
    if (step.askRaw) {
      const id = randomUUID();
      process.stdout.write(`{"jsonrpc":"2.0","id":"${id}","method":"${step.askRaw[0]}","params":{"sessionId":"${sessionId}",${step.askRaw[1]}}}\n`);
      writeFileSync(join(session.cwd, 'reply.json'), await new Promise((resolve) => asked.set(id, (_, line) => resolve(line))));
      say('Got it.');
    }
    for (let i = 1; i <= (step.entries ?? 0); i++) {
      if (i % 2) tell({ sessionUpdate: 'tool_call', toolCallId: `t${i}`, title: `Read file ${i}.txt`, kind: 'read', status: 'completed' });
      else say(`Entry ${i} has **some** words, and \`code\` too.`);
    }
    if (step.stream) {
      const { text, perSecond, seconds } = step.stream;
      const start = performance.now();
      for (let i = 1; i <= perSecond * seconds && !session.cancelled; i++) {
        if (performance.now() - start < (1000 * i) / perSecond) await sleep(5);
        say(text.replace('#', String(i)) + (i % 40 ? '' : '\n\n'));
      }
    }
    while (step.until && !session.cancelled && !existsSync(join(session.cwd, step.until))) await sleep(20);
    if (session.cancelled) return { stopReason: 'cancelled' };
  }
  return { stopReason: 'end_turn' };
}

/** @param {{sessionId?: string, cwd: string}} params */
function open({ sessionId = randomUUID(), cwd }) {
  if (needsKey) throw { code: -32000, message: 'Authentication required' };
  sessions.set(sessionId, { cwd, cancelled: false });
  const options = [{ value: 'large', name: 'Large' }, { value: 'small', name: 'Small' }];
  return { sessionId, configOptions: [{ id: 'model', name: 'Model', category: 'model', type: 'select', currentValue: 'large', options }] };
}

/** @type {Record<string, (params: any) => unknown>} */
const METHODS = {
  initialize: () => ({
    protocolVersion: 1,
    agentInfo: { name: process.env.ACTOR_NAME ?? 'actor', version: '1' },
    agentCapabilities: { promptCapabilities: { image: true, embeddedContext: true }, sessionCapabilities: { resume: {}, list: {} } },
    authMethods: [{ type: 'env_var', id: 'key', name: 'Use a key', vars: [{ name: 'ACTOR_KEY', label: 'The key' }] }],
  }),
  authenticate: () => ({}),
  'session/new': open,
  'session/resume': open,
  'session/list': ({ cwd }) => ({ sessions: [{ sessionId: `begun-in-${basename(cwd)}`, cwd, title: 'Begun <b>elsewhere</b>' }] }),
  'session/prompt': play,
  'session/cancel': ({ sessionId }) => Object.assign(sessions.get(sessionId) ?? {}, { cancelled: true }),
};

createInterface({ input: process.stdin })
  .on('close', () => process.exit())
  .on('line', async (line) => {
    const { id, method, params, result, error } = JSON.parse(line);
    if (!method) return asked.get(id)?.(result ?? error, line);
    try {
      if (!METHODS[method]) throw { code: -32601, message: 'Method not found' };
      const answer = await METHODS[method](params);
      if (id !== undefined) send({ id, result: answer });
    } catch (failure) {
      if (id !== undefined) send({ id, error: failure });
    }
  });
