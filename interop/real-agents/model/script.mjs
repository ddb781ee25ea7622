// What the model says and does for each prompt word.

/** @typedef {'write' | 'read' | 'replace' | 'shell' | 'sleep' | 'mend' | 'todo' | 'ask' | 'find' | 'greet'} Action */

/**
 * @typedef {object} Step
 * @property {string[]} [thought] chunks of reasoning
 * @property {string[]} [text] chunks of the answer
 * @property {number} [pauseMs] the pause after each chunk of the answer
 * @property {Action} [action] done through whichever tool the agent offers for it
 * @property {string} [onlyWith] an agent without this tool skips the step
 * @property {number} [httpError] answer with this status instead
 */

/** @type {Step} */
export const DONE = { text: ['Done.'] };

/**
 * The steps for each word. Each tool result advances them by one, whether or not the tool succeeded.
 * @type {Record<string, Step[]>}
 */
export const SCRIPT = {
  hello: [{
    thought: ['The user greets me. ', 'A short example fits.'],
    text: ['# Hello\n\nThis is **Mark', 'down** with ünïcödé ✓ and code:\n\n``', '`java\nSystem.out.',
      'println("hi");\n```\n', '\n- one\n- two\n'],
  }],
  edit: [{ text: ['Writing the file.'], action: 'write' }, DONE],
  read: [{ action: 'read' }, DONE],
  change: [{ action: 'read' }, { action: 'replace' }, DONE],
  shell: [{ text: ['Running a command.'], action: 'shell' }, DONE],
  mend: [{ action: 'mend' }, { text: ['The total left out the first price. It now adds them all.'] }],
  sleep: [{ action: 'sleep' }, DONE],
  todo: [{ action: 'todo' }, DONE],
  ask: [{ action: 'ask' }, DONE],
  extension: [{ action: 'find', onlyWith: 'tool_search' }, { action: 'greet' }, DONE],
  slow: [{ text: Array.from({ length: 240 }, (_, i) => `tick ${i + 1}\n`), pauseMs: 250 }],
  brief: [{ text: Array.from({ length: 12 }, (_, i) => `tock ${i + 1}\n`), pauseMs: 250 }],
  fail: [{ httpError: 400 }],
};

/**
 * The answers to what Reins asks of a reviewer and a helper. Their prompts quote others, whose words do not count.
 * @type {[RegExp, Step][]}
 */
export const TASKS = [
  [/reins\.permission-review\.v1/, {
    text: ['```json\n{"decision": "allow", ', '"risk": "low", "rationale": "It stays in the workspace."}\n```'],
  }],
  [/You are the code reviewer/, {
    text: ['One thing.\n\n```json\n[{"path": "cart.py", "line": 3, ', '"comment": "An empty cart is not tested."}]\n```'],
  }],
  [/Write a title for a coding session/, { text: ['A scripted title'] }],
  [/Summarize one finished turn/, { text: ['- One thing was done.\n- Nothing is open.'] }],
];

/** @type {Step} */
export const NO_KEYWORD = { text: ['OK.'] };

/**
 * The answer to a request without tools: a title, a summary or the like.
 * @type {Step}
 */
export const SIDE_REQUEST = { text: ['Scripted session'] };
