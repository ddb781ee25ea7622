// How each agent's tools spell the script's actions.

import { join } from 'node:path';

/** @import { Action } from './script.mjs' */

const FILE = 'greeting.txt';
const BEFORE = 'Hello from the fake model.';
const AFTER = 'Goodbye from the fake model.';
const GUEST = { name: 'Ada' };
const TODOS = [['Look around', 'completed'], ['Make the change', 'in_progress'], ['Check it', 'pending']];
const QUESTION = {
  question: 'Which colour?',
  header: 'Colour',
  options: [{ label: 'Red', description: 'Warm' }, { label: 'Blue', description: 'Cool' }],
};

/** @param {string[]} lines */
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');

/** @param {string} command */
const shellTools = (command) => ({
  Bash: { command, description: 'Run a command' },
  bash: { command, description: 'Run a command' },
  run_shell_command: { command, description: 'Run a command', is_background: false },
  // Makes Codex ask the client for permission, as the other agents do.
  exec_command: { cmd: command, sandbox_permissions: 'require_escalated', justification: 'Run a command?' },
});

/**
 * The tools that can perform an action, by name, with their arguments. The caller drops arguments that the agent's
 * own tool schema does not list, so one entry can hold the spellings of several agents. A string is the input of a
 * free-form tool.
 * @param {Action} action
 * @param {string} workspace
 * @returns {Record<string, object | string>}
 */
export function toolsFor(action, workspace) {
  const file = join(workspace, FILE);
  const at = { file_path: file, filePath: file, path: file };
  const write = { ...at, content: `${BEFORE}\n` };
  const replace = {
    ...at, instruction: 'Say goodbye', old_string: BEFORE, new_string: AFTER,
    oldString: BEFORE, newString: AFTER, edits: [{ oldText: BEFORE, newText: AFTER }],
  };
  /** @param {(text: string, id: string) => object} shape */
  const todos = (shape) => TODOS.map(([text, status], i) => ({ ...shape(text, `${i + 1}`), status }));
  return {
    write: { Write: write, write, write_file: write, apply_patch: patch(`*** Add File: ${FILE}`, `+${BEFORE}`) },
    read: { Read: at, read: at, read_file: at, exec_command: { cmd: `cat ${FILE}` } },
    replace: {
      Edit: replace, edit: replace, replace,
      apply_patch: patch(`*** Update File: ${FILE}`, '@@', `-${BEFORE}`, `+${AFTER}`),
    },
    shell: shellTools('echo one; sleep 1; echo two | tee shell.txt'),
    // It mends one line of a file that a test has made, and leaves a stray one.
    mend: shellTools(`sed -i 's/prices\\[1:\\]/prices/; /^def describe/a\\    print("debug")' cart.py`),
    sleep: shellTools('echo waiting; sleep 60'),
    todo: {
      TaskCreate: { subject: TODOS[1][0], description: TODOS[1][0] },
      todowrite: { todos: todos((content) => ({ content, priority: 'medium' })) },
      todo_write: { todos: todos((content, id) => ({ content, id })) },
      write_todos: { todos: todos((description) => ({ description })) },
      update_plan: { plan: todos((step) => ({ step })) },
    },
    ask: {
      AskUserQuestion: { questions: [{ ...QUESTION, multiSelect: false }] },
      ask_user_question: { questions: [{ ...QUESTION, multiSelect: false }] },
      request_user_input: { questions: [{ ...QUESTION, id: 'colour' }] },
    },
    find: { tool_search: { query: 'greet' } },
    greet: { custom_greet: GUEST, tool_call: { name: 'mcp__reins__custom_greet', arguments: GUEST } },
  }[action];
}
