// OpenAI's responses API.

import { joined, nextId, paced, userEntries } from './api.mjs';

/** @import { Api, Content, Conversation, Reply, ServerEvent } from './api.mjs' */

/** @typedef {{ type: string, name?: string, parameters?: object, tools?: Tool[] }} Tool */

/**
 * @typedef {object} Body
 * @property {string | { role?: string, type?: string, content: Content, tools?: Tool[] }[]} input
 * @property {Tool[]} [tools]
 */

const USAGE = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };

/** @type {(id: string, text: string) => object} */
const message = (id, text) => (
  { id, type: 'message', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] });

/**
 * Those that were declared, and those that a search has found.
 * @param {Body} body
 * @returns {Conversation['tools']}
 */
function toolsOf({ input, tools = [] }) {
  const found = typeof input === 'string' ? [] : input.flatMap((item) => item.tools ?? []);
  return [...tools, ...found].flatMap((outer) => (outer.tools ?? [outer]).map((tool) => (
    { name: tool.name ?? tool.type, namespace: outer.tools && outer.name, schema: tool.parameters })));
}

/** @param {NonNullable<Reply['call']>} call */
function callItem({ id, name, namespace, args }) {
  if (name === 'tool_search') {
    return { id: nextId('tsc'), type: 'tool_search_call', call_id: id, execution: 'client', arguments: args };
  }
  return typeof args === 'string'
    ? { id: nextId('ctc'), type: 'custom_tool_call', call_id: id, name, input: args }
    : { id: nextId('fc'), type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(args) };
}

/** @type {Api<Body>} */
export const openAiResponses = {
  matches: /\/responses$/,
  read: (body) => ({
    history: typeof body.input === 'string' ? userEntries(body.input) : body.input.flatMap((item) => (
      item.role === 'user' ? userEntries(item.content) : { toolResult: item.type?.endsWith('_output') })),
    tools: toolsOf(body),
  }),
  async *stream(reply, model) {
    const response = { id: nextId('resp'), object: 'response', model, output: /** @type {object[]} */ ([]) };
    /** @type {(type: string, fields: object) => ServerEvent} */
    const event = (type, fields) => ({ type: `response.${type}`, output_index: response.output.length, ...fields });
    /** @param {object} item */
    function* finish(item) {
      yield event('output_item.done', { item });
      response.output.push(item);
    }
    yield { type: 'response.created', response };
    if (reply.thought) {
      const item = { id: nextId('rs'), type: 'reasoning', summary: [] };
      const at = { item_id: item.id, summary_index: 0 };
      yield event('output_item.added', { item });
      yield event('reasoning_summary_part.added', { ...at, part: { type: 'summary_text', text: '' } });
      for await (const delta of paced(reply.thought)) yield event('reasoning_summary_text.delta', { ...at, delta });
      yield* finish({ ...item, summary: [{ type: 'summary_text', text: joined(reply.thought) }] });
    }
    if (reply.text) {
      const id = nextId('msg');
      yield event('output_item.added', { item: message(id, '') });
      for await (const delta of paced(reply.text, reply)) {
        yield event('output_text.delta', { item_id: id, content_index: 0, delta });
      }
      yield* finish(message(id, joined(reply.text)));
    }
    if (reply.call) {
      const item = callItem(reply.call);
      yield event('output_item.added', { item });
      yield* finish(item);
    }
    yield { type: 'response.completed', response: { ...response, status: 'completed', usage: USAGE } };
  },
  whole(reply, model) {
    const output = [message(nextId('msg'), joined(reply.text))];
    return { id: nextId('resp'), object: 'response', model, status: 'completed', output, usage: USAGE };
  },
};
