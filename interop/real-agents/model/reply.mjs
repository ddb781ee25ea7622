// Chooses a reply. It keeps no conversation state: the reply follows from the keyword in the last user prompt and
// from the number of tool results that come after that prompt.

import { nextId } from './api.mjs';
import { DONE, NO_KEYWORD, SCRIPT, SIDE_REQUEST, TASKS } from './script.mjs';
import { toolsFor } from './tools.mjs';

/** @import { Conversation, Reply } from './api.mjs' */

const KEYWORD = new RegExp(`\\b(${Object.keys(SCRIPT).join('|')})\\b`, 'i');

/**
 * Agents wrap the context they add to user messages in tags such as <system-reminder>.
 * @param {string} text
 */
const withoutContext = (text) => text.replace(/<([a-z][\w-]*)[^>]*>[\s\S]*?<\/\1>/gi, '').trim();

/**
 * Each agent has its own way to put an MCP server's name in front of a tool's.
 * @param {string} name
 */
const withoutServer = (name) => name.replace(/^(mcp_+)?reins_+/, '');

/**
 * Agents state the session's directory in their prompts. Some tools insist on absolute paths.
 * @param {unknown} body
 */
function workspaceOf(body) {
  const stated =
    /(?:working directory: |working in the directory: |<cwd>(?:\\n)?|Workspace Directories:\*\*\\n\s*- )(\/[^\\"<]*)/i;
  return stated.exec(JSON.stringify(body))?.[1].trim() ?? '.';
}

/**
 * @param {Conversation} conversation
 * @param {unknown} body the request that the conversation was read from
 * @returns {Reply}
 */
export function chooseReply({ history, tools }, body) {
  if (tools.length === 0) return SIDE_REQUEST;
  const promptAt = history.findLastIndex((entry) => withoutContext(entry.user ?? ''));
  const prompt = withoutContext(history[promptAt]?.user ?? '');
  const task = TASKS.find(([mark]) => mark.test(prompt));
  if (task) return task[1];
  const keyword = KEYWORD.exec(prompt)?.[1].toLowerCase();
  if (!keyword) return NO_KEYWORD;

  const step = history.slice(promptAt).filter((entry) => entry.toolResult).length;
  const steps = SCRIPT[keyword].filter(({ onlyWith }) => !onlyWith || tools.some(({ name }) => name === onlyWith));
  const reply = steps[step] ?? DONE;
  if (!reply.action) return reply;

  const candidates = toolsFor(reply.action, workspaceOf(body));
  const tool = tools.find(({ name }) => Object.hasOwn(candidates, withoutServer(name)));
  if (!tool) return { text: [`This agent offers no tool for "${reply.action}".`] };
  let args = candidates[withoutServer(tool.name)];
  if (typeof args !== 'string') {
    const accepted = tool.schema?.properties ?? args;
    args = Object.fromEntries(Object.entries(args).filter(([key]) => key in accepted));
  }
  return { ...reply, call: { id: nextId('call'), name: tool.name, namespace: tool.namespace, args } };
}
