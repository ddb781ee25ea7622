// Reads the files that `reins run --trace` writes.

import { readFileSync } from 'node:fs';

/** @typedef {'client' | 'agent'} Side */
/** @typedef {{ from: Side, message: Record<string, any> }} Frame */

/**
 * The frames in wire order, without the trace's other records.
 * @param {string} file
 * @returns {Frame[]}
 */
export function readFrames(file) {
  const records = readFileSync(file, 'utf8').split('\n').filter(Boolean).map((line) => JSON.parse(line));
  return records.filter(({ from, message }) => (from === 'client' || from === 'agent') && message !== undefined);
}

/**
 * The params of each request or notification with this method.
 * @param {Frame[]} frames
 * @param {string} method
 */
export function paramsOf(frames, method) {
  return frames.filter(({ message }) => message.method === method).map(({ message }) => message.params);
}

/**
 * The version that the client offered and the one that the agent answered, on the last connection.
 * @param {Frame[]} frames
 * @returns {{ offered?: number, answered?: number }}
 */
export function handshake(frames) {
  const [request, ...rest] = frames.slice(frames.findLastIndex(({ message }) => message.method === 'initialize'));
  const reply = rest.find(({ from, message }) => (
    from === 'agent' && message.result && message.id === request.message.id));
  return { offered: request?.message.params?.protocolVersion, answered: reply?.message.result.protocolVersion };
}

/**
 * The mode, the model and the effort as the agent last stated or accepted them before the first prompt, by category.
 * @param {Frame[]} frames
 * @returns {Record<string, { value: string, offered: string[] }>}
 */
export function optionsAtPrompt(frames) {
  /** @type {ReturnType<typeof optionsAtPrompt>} */
  const options = {};
  const requests = new Map();
  for (const { from, message } of frames.slice(0, frames.findIndex(({ message }) => message.method === 'session/prompt'))) {
    if (from === 'client' && message.method) requests.set(message.id, message.params);
    if (from === 'client') continue;
    const { configOptions, modes, models } = message.result ?? message.params?.update ?? {};
    const { modeId, modelId } = (message.result && requests.get(message.id)) ?? {};
    for (const { category, currentValue, options: choices } of configOptions ?? []) {
      if (['mode', 'model', 'thought_level'].includes(category)) {
        const offered = choices.flatMap((/** @type {any} */ choice) => (choice.options ?? [choice]).map((/** @type {any} */ each) => each.value));
        options[category] = { value: currentValue, offered };
      }
    }
    if (modes && !configOptions) options.mode = { value: modes.currentModeId, offered: modes.availableModes.map((/** @type {any} */ mode) => mode.id) };
    if (models && !configOptions) {
      options.model = { value: models.currentModelId, offered: models.availableModels.map((/** @type {any} */ model) => model.modelId) };
    }
    if (modeId) options.mode = { ...options.mode, value: modeId };
    if (modelId) options.model = { ...options.model, value: modelId };
  }
  return options;
}
