// The least a client on the official TypeScript SDK can do: no saved session, no workspace checks.
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';

const [cwd, program, ...args] = process.argv.slice(2);
const agent = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
/** @type {string[]} */
const text = [];

await acp
  .client({ name: 'rig' })
  .onNotification('session/update', ({ params: { update } }) => {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      text.push(update.content.text);
    }
  })
  .onRequest('fs/read_text_file', async ({ params }) => ({ content: await readFile(params.path, 'utf8') }))
  .connectWith(acp.ndJsonStream(Writable.toWeb(agent.stdin), Readable.toWeb(agent.stdout)), async (peer) => {
    await peer.request('initialize', { protocolVersion: 1, clientCapabilities: { fs: { readTextFile: true } } });
    const { sessionId } = await peer.request('session/new', { cwd, mcpServers: [] });
    await peer.request('session/prompt', { sessionId, prompt: [{ type: 'text', text: 'go' }] });
  });
console.log(text.join(''));
agent.stdin.end();
