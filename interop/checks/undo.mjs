// What must hold of diff, undo and the audit trail with each real agent, in a repository with work of the user's own.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { REAL_AGENT_SUITES, RUN_AGENT } from './real-agents.mjs';
import { REINS } from './trial.mjs';

/** @import { Suite } from './suite.mjs' */
/** @import { Trial } from './trial.mjs' */

export const WORK_IN_PROGRESS = `
  git init -q . && git config user.name Test && git config user.email test@example.com
  for name in a b c; do echo $name > $name.txt; done
  git add . && git commit -qm first && echo more >> a.txt && git stash -q
  echo more >> b.txt && git add b.txt && echo more >> c.txt && echo new > d.txt`;

// Agents run git too, which refreshes the index's file times, so it is compared by its entries.
export const STATE = `
  git --no-optional-locks status --porcelain; git ls-files --stage; git for-each-ref; git stash list
  find . -name .git -prune -o -printf '%p %M\\n' -type f -exec cksum {} + | sort`;

/**
 * @param {Trial} trial
 * @returns {(program: string, args: string[], input?: string) => string} runs a program in the trial's workspace
 */
export const runner = (trial) => (program, args, input = '') => execFileSync(
  program, args, { cwd: trial.workspace, env: trial.env, encoding: 'utf8', input, stdio: 'pipe' });

/**
 * @param {string} agent
 * @param {string} word the prompt
 * @param {string} file what it makes
 * @returns {(trial: Trial) => Promise<string | void>}
 */
function undone(agent, word, file) {
  return async (trial) => {
    const run = runner(trial);
    run('sh', ['-ec', WORK_IN_PROGRESS]);
    const before = run('sh', ['-ec', STATE]);

    const { session } = JSON.parse(await trial.reins(['--approve', 'all', '--format', 'json', word, '--', RUN_AGENT, agent]));
    /** @type {(...args: string[]) => string} */
    const reins = (...args) => run(REINS, [...args, '--offline', '--session', session]);
    const patch = reins('diff');
    assert.equal(run('git', ['apply', '--numstat'], patch), `1\t0\t${file}\n`);
    /** @type {{ flagged: boolean, text: string }[]} */
    const acts = JSON.parse(reins('activity', '--json'));
    const flagged = acts.filter((act) => act.flagged).map(({ text }) => text);
    assert.deepEqual(flagged, agent === 'pi' ? [file] : []);

    reins('undo');
    assert.equal(run('sh', ['-ec', STATE]), before);
    run('git', ['apply', '--check'], patch);
    return flagged.length > 0 ? 'flagged' : undefined;
  };
}

/**
 * The user edits one file and makes another while the agent's question waits.
 * @param {string} agent
 * @param {string} word the prompt
 * @param {string} file what it makes
 * @returns {((trial: Trial) => Promise<void>) | null}
 */
function besideUser(agent, word, file) {
  if (agent === 'pi') return null;
  return async (trial) => {
    const run = runner(trial);
    run('sh', ['-ec', WORK_IN_PROGRESS]);
    let mine = '';
    await trial.chat(word, [RUN_AGENT, agent], () => {
      mine = run('sh', ['-ec', `echo mine >> a.txt; echo mine > e.txt; ${STATE}`]);
    });

    const { paths, left } = JSON.parse(run(REINS, ['undo', '--offline', '--json']));
    assert.deepEqual(paths, [file]);
    assert.deepEqual(left, ['a.txt', 'e.txt'].map((path) => ({ path, author: 'unknown' })));
    assert.equal(run('sh', ['-ec', STATE]), mine);
  };
}

/** @type {Suite[]} */
export const UNDO_SUITES = REAL_AGENT_SUITES.filter(({ protocol }) => protocol === 1).map((suite) => ({
  ...suite,
  checks: {
    'edit undone': undone(suite.agent, 'edit', 'greeting.txt'),
    'shell undone': undone(suite.agent, 'shell', 'shell.txt'),
    'edit beside the user': besideUser(suite.agent, 'edit', 'greeting.txt'),
    'shell beside the user': besideUser(suite.agent, 'shell', 'shell.txt'),
  },
}));
