// OpenAI's chat completions API.

import { joined, nextId, paced, userEntries } from './api.mjs';

/** @import { Api, Content } from './api.mjs' */

/**
 * @typedef {object} Body
 * @property {{ role: string, content: Content }[]} messages
 * @property {{ function?: { name: string, parameters?: object } }[]} [tools]
 */

const USAGE = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };

/** @type {Api<Body>} */
export const openAiChat = {
  matches: /\/chat\/completions$/,
  read: (body) => ({
    history: body.messages.flatMap((m) => (
      m.role === 'user' ? userEntries(m.content) : { toolResult: m.role === 'tool' })),
    tools: (body.tools ?? []).map((t) => ({ name: t.function?.name ?? '', schema: t.function?.parameters })),
  }),
  async *stream(reply, model) {
    const head = { id: nextId('chatcmpl'), object: 'chat.completion.chunk', created: 0, model };
    /** @type {(delta: object, finish_reason?: string | null) => Record<string, unknown>} */
    const chunk = (delta, finish_reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason }] });
    yield chunk({ role: 'assistant' });
    for await (const text of paced(reply.thought)) yield chunk({ reasoning_content: text });
    for await (const text of paced(reply.text, reply)) yield chunk({ content: text });
    if (reply.call) {
      const { id, name, args } = reply.call;
      const call = { index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(args) } };
      yield chunk({ tool_calls: [call] });
    }
    yield { ...chunk({}, reply.call ? 'tool_calls' : 'stop'), usage: USAGE };
    yield '[DONE]';
  },
  whole(reply, model) {
    const message = { role: 'assistant', content: joined(reply.text) };
    return {
      id: nextId('chatcmpl'), object: 'chat.completion', created: 0, model, usage: USAGE,
      choices: [{ index: 0, message, finish_reason: 'stop' }],
    };
  },
};
