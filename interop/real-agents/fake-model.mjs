// The HTTP server of a scripted stand-in for a language model, for driving real coding agents offline.
// FAKE_MODEL_LOG names a file that receives every request as a JSON line.

import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { anthropic } from './model/anthropic.mjs';
import { gemini } from './model/gemini.mjs';
import { openAiChat } from './model/openai-chat.mjs';
import { openAiResponses } from './model/openai-responses.mjs';
import { chooseReply } from './model/reply.mjs';

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */
/** @import { ServerEvent } from './model/api.mjs' */

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {object} value
 */
function sendJson(response, status, value) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

/**
 * @param {ServerResponse} response
 * @param {number} code
 * @param {string} message
 */
function sendError(response, code, message) {
  sendJson(response, code, { type: 'error', error: { type: 'invalid_request_error', code, message } });
}

/**
 * @param {ServerResponse} response
 * @param {AsyncIterable<ServerEvent>} events
 */
async function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for await (const event of events) {
    if (response.destroyed) return; // the agent cancelled
    const [type, data] = typeof event === 'string' ? [undefined, event] : [event.type, JSON.stringify(event)];
    response.write(`${type ? `event: ${type}\n` : ''}data: ${data}\n\n`);
  }
  response.end();
}

/**
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 */
async function handle(request, response) {
  const [path] = (request.url ?? '').split('?');
  const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
  if (process.env.FAKE_MODEL_LOG) {
    appendFileSync(process.env.FAKE_MODEL_LOG, `${JSON.stringify({ method: request.method, path, body })}\n`);
  }
  if (/count_?tokens$/i.test(path)) return sendJson(response, 200, { input_tokens: 100, totalTokens: 100 });

  const api = [openAiChat, openAiResponses, anthropic, gemini].find(({ matches }) => matches.test(path));
  if (!api || request.method !== 'POST') return sendError(response, 404, `The fake model does not serve ${path}`);

  const reply = chooseReply(api.read(body), body);
  if (reply.httpError) return sendError(response, reply.httpError, 'Scripted failure.');
  if (body.stream || path.endsWith(':streamGenerateContent')) {
    return sendEvents(response, api.stream(reply, body.model));
  }
  return sendJson(response, 200, api.whole(reply, body.model));
}

/** Starts the server on 127.0.0.1, for the life of this process, and resolves to its port. */
export async function startFakeModel(port = 0) {
  const server = createServer((request, response) => handle(request, response).catch((error) => {
    if (response.headersSent) response.destroy();
    else sendError(response, 400, `The fake model cannot read this request: ${error.message}`);
  }));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return /** @type {AddressInfo} */ (server.address()).port;
}
