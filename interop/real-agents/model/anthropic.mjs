// Anthropic's messages API.

import { asParts, joined, nextId, paced } from './api.mjs';

/** @import { Api, Content } from './api.mjs' */

/**
 * @typedef {object} Body
 * @property {{ role: string, content: Content }[]} messages
 * @property {{ name: string, input_schema?: object }[]} [tools]
 */

const USAGE = { input_tokens: 100, output_tokens: 20 };

/** @type {Api<Body>} */
export const anthropic = {
  matches: /\/messages$/,
  read: (body) => ({
    history: body.messages.filter((m) => m.role === 'user').flatMap((m) => asParts(m.content))
      .map((part) => ({ user: part.text, toolResult: part.type === 'tool_result' })),
    tools: (body.tools ?? []).map((t) => ({ name: t.name, schema: t.input_schema })),
  }),
  async *stream(reply, model) {
    let index = -1;
    /** @param {object} content_block */
    const start = (content_block) => ({ type: 'content_block_start', index: ++index, content_block });
    /** @param {object} fields */
    const delta = (fields) => ({ type: 'content_block_delta', index, delta: fields });
    const stop = () => ({ type: 'content_block_stop', index });
    yield { type: 'message_start', message: { ...this.whole({}, model), content: [], stop_reason: null } };
    if (reply.thought) {
      yield start({ type: 'thinking', thinking: '', signature: '' });
      for await (const thinking of paced(reply.thought)) yield delta({ type: 'thinking_delta', thinking });
      yield delta({ type: 'signature_delta', signature: 'ZmFrZQ==' });
      yield stop();
    }
    if (reply.text) {
      yield start({ type: 'text', text: '' });
      for await (const text of paced(reply.text, reply)) yield delta({ type: 'text_delta', text });
      yield stop();
    }
    if (reply.call) {
      yield start({ type: 'tool_use', id: reply.call.id, name: reply.call.name, input: {} });
      yield delta({ type: 'input_json_delta', partial_json: JSON.stringify(reply.call.args) });
      yield stop();
    }
    yield { type: 'message_delta', delta: { stop_reason: reply.call ? 'tool_use' : 'end_turn' }, usage: USAGE };
    yield { type: 'message_stop' };
  },
  whole(reply, model) {
    const content = [{ type: 'text', text: joined(reply.text) }];
    return {
      id: nextId('msg'), type: 'message', role: 'assistant', model, content, stop_reason: 'end_turn', usage: USAGE,
    };
  },
};
