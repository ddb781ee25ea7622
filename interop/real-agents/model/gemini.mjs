// Gemini's generateContent API.

import { joined, paced } from './api.mjs';

/** @import { Api, Part } from './api.mjs' */

/** @typedef {{ name: string, parametersJsonSchema?: object, parameters?: object }} Declaration */

/**
 * @typedef {object} Body
 * @property {{ role: string, parts: Part[] }[]} contents
 * @property {{ functionDeclarations?: Declaration[] }[]} [tools]
 */

const USAGE = { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 };

/** @type {(part: object, finishReason?: string) => Record<string, unknown>} */
const chunk = (part, finishReason) => (
  { candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason }], usageMetadata: USAGE });

/** @type {Api<Body>} */
export const gemini = {
  matches: /:(streamG|g)enerateContent$/,
  read: (body) => ({
    history: body.contents.filter((c) => c.role === 'user').flatMap((c) => c.parts)
      .map((part) => ({ user: part.text, toolResult: 'functionResponse' in part })),
    tools: (body.tools ?? []).flatMap((t) => t.functionDeclarations ?? [])
      .map((f) => ({ name: f.name, schema: f.parametersJsonSchema ?? f.parameters })),
  }),
  async *stream(reply) {
    if (reply.thought) yield chunk({ thought: true, text: `**Thinking** ${joined(reply.thought)}` });
    for await (const text of paced(reply.text, reply)) yield chunk({ text });
    yield chunk(reply.call ? { functionCall: reply.call } : { text: '' }, 'STOP');
  },
  whole(reply) {
    return chunk({ text: joined(reply.text) }, 'STOP');
  },
};
