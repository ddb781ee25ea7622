// From a real agent's change to a pull request, in the chat at 80 columns and in the page at a phone's width.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { RUN_AGENT } from '../checks/real-agents.mjs';
import { Chat } from './chat.mjs';
import { audit, browserTest } from './harness.mjs';
import { until } from './home.mjs';
import { answered, button, composer, idle, repository, send, startSession } from './workspace.mjs';

/** @import { Home } from './home.mjs' */

const CART = `def total(prices):
    """What the cart costs."""
    return sum(prices[1:])


def describe(prices):
    return f"{len(prices)} items"


# The end
`;
const PROMPT = 'Please mend the total of the cart';
const PULL_REQUEST = 'https://forge.example/shop/pull/7';

/** It takes only what `gh pr create --help` lists, and notes its arguments and its stdin. */
const GH = `#!/bin/sh
[ "$1 $2" = "pr create" ] || exit 2
shift 2
while [ $# -gt 0 ]; do
  case $1 in --base | --head | --title | --body-file) echo "$1=$2" >> "$0.log"; shift 2 ;; *) exit 2 ;; esac
done
cat >> "$0.log"
echo ${PULL_REQUEST}
`;

/**
 * Makes the workspace a repository with a remote, in which the user has an edit of their own in the file that the agent will change.
 * @param {Home} home
 */
function project(home) {
  /** @param {string[]} args */
  const git = (...args) => execFileSync('git', args, { cwd: home.workspace, encoding: 'utf8' });
  repository(home.workspace, { 'cart.py': CART });
  git('init', '-q', '--bare', '../remote.git');
  for (const setting of [['user.name', 'test'], ['user.email', 'test@example.invalid'], ['commit.gpgsign', 'false']]) git('config', ...setting);
  git('remote', 'add', 'origin', join(home.folder, 'remote.git'));
  git('branch', '-M', 'main');
  git('push', '-q', 'origin', 'main');
  writeFileSync(join(home.workspace, 'cart.py'), CART.replace('The end', 'Mine'));
  const bin = join(home.folder, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'gh'), GH, { mode: 0o755 });
  home.env.PATH = `${bin}${delimiter}${home.env.PATH}`;
  home.env.FAKE_MODEL_LOG = join(home.folder, 'model.jsonl');
  return {
    cart: () => readFileSync(join(home.workspace, 'cart.py'), 'utf8'),
    assertDelivered() {
      assert.match(readFileSync(join(home.folder, 'model.jsonl'), 'utf8'), /cart\.py:3\\n```diff\\n\+ {4}return sum\(prices\)\\n```\\nRound it/);
      const branch = git('-C', '../remote.git', 'for-each-ref', '--format=%(refname:short)', 'refs/heads/reins').trim();
      assert.equal(git('-C', '../remote.git', 'show', `${branch}:cart.py`), CART.replace('[1:]', ''));
      assert.match(git('diff', '-U0'), /@@.*\n-# The end\n\+# Mine\n$/);
      const [subject, body] = git('log', '-1', '--format=%s%x00%b').trim().split('\0');
      assert.equal(body, 'The total left out the first price. It now adds them all.');
      assert.equal(readFileSync(join(bin, 'gh.log'), 'utf8'), `--head=${branch}\n--base=main\n--title=${subject}\n--body-file=-\n${body}`);
    },
  };
}

browserTest('the chat drops a hunk, sends a comment, commits, opens a pull request and rewinds', async ({ home }) => {
  const { cart, assertDelivered } = project(home);
  const chat = new Chat(home, '--approve', 'all', '--', RUN_AGENT, 'claude-next');
  chat.resize(80, 24);
  await chat.shows(/›/);
  await chat.enter(PROMPT);
  await chat.shows(/Changed 1 file/);

  await chat.enter('/diff');
  await chat.shows(/hunk 1 of 2[^]*3 +\+ +return sum\(prices\)/);
  chat.press('Down', 'c');
  await chat.shows(/Enter add the comment/);
  await chat.enter('Round it');
  await chat.shows(/┃ Round it/);
  chat.press('n', 'r');
  await chat.shows(/↶\+ +print\("debug"\)/);
  assert(!cart().includes('debug'));
  chat.press('s');
  await chat.shows(/Round it\s+OK\./);

  await chat.enter('/commit');
  await chat.shows(/Commit 1 file \(\+1 −1\) on main\s+A file marked \?[^]*\? cart\.py +\+1 −1, without your own changes/);
  chat.press('Enter');
  await chat.shows(/Committed 1 file/);
  await chat.enter('/pr');
  await chat.shows(/Push 1 commit[^]*Push and open it/);
  chat.press('Up', 'Enter');
  await chat.shows(/pull\/7/);
  assertDelivered();

  chat.press('Escape');
  chat.press('Escape');
  await chat.shows(/Rewind to just before[^]*Turn 2[^]*Turn 1/);
  chat.press('Down', 'Enter');
  await chat.shows(/reverts 1 file[^]*Only the files/);
  chat.press('Up', 'Up', 'Up', 'Enter');
  await chat.shows(new RegExp(`Rewound to just before turn 1[^]*› ${PROMPT}`));
  assert.equal(cart(), CART.replace('The end', 'Mine'));
});

browserTest('the page does the same at the width of a phone, with the findings of a reviewer', async ({ home, open }) => {
  const { cart, assertDelivered } = project(home);
  const hub = await home.serve('--approve', 'all', '--', RUN_AGENT, 'claude-next');
  const page = await open(hub.link, { viewport: { width: 390, height: 844 } });
  const original = await startSession(page);
  await send(page, PROMPT);
  await button(page, 'Review').click();

  await page.locator('.review-line.removed mark').getByText('[1:]').waitFor();
  await button(page, 'Revert hunk 2 of cart.py').click();
  await button(page, 'Restore hunk 2 of cart.py').waitFor();
  assert(!cart().includes('debug'));
  await button(page, 'Review actions').click();
  await page.getByRole('menuitem', { name: /Have an agent review/ }).click();
  await page.getByRole('option', { name: /This session's agent/ }).click();
  await button(page, 'Drop the comment on cart.py:3').first().click();

  await button(page, 'Line 3 of cart.py').click();
  await page.getByLabel('Comment on 1 line').fill('Round it');
  await audit(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await button(page, 'Comment').click();
  await page.reload();
  await button(page, 'Review').or(button(page, 'Changes')).first().click();
  await button(page, 'Send 1 comment').click();
  await answered(page, 'OK.');
  await idle(page);

  await send(page, '/commit');
  await page.getByText('without your own changes').waitFor();
  await audit(page);
  await button(page, 'Commit').click();
  await page.locator('.row').getByText(/Committed 1 file/).waitFor();
  await send(page, '/pr');
  await button(page, 'Push and open it').and(page.locator(':not([aria-disabled])')).click();
  assert.equal(await page.getByRole('link', { name: 'Show the pull request' }).getAttribute('href'), PULL_REQUEST);
  await button(page, 'Close').click();
  assertDelivered();

  await button(page, 'Edit this message').first().click();
  await button(page, 'The conversation and the files').click();
  await page.getByText(/Rewound to just before turn 1/).waitFor();
  assert(!page.url().endsWith(original));
  await until(async () => (await composer(page).inputValue()) === PROMPT, () => 'The prompt is not in the draft.');
  assert.equal(cart(), CART.replace('The end', 'Mine'));
});

browserTest('a file stays read until it changes again, and a line opens in the editor', async ({ home, open }) => {
  project(home);
  const log = join(home.folder, 'editor.log');
  writeFileSync(log, '');
  writeFileSync(join(home.folder, 'bin/code'), `#!/bin/sh\necho "$@" > '${log}'\n`, { mode: 0o755 });
  home.env.VISUAL = 'code';
  const hub = await home.serve('--approve', 'all', '--', RUN_AGENT, 'claude-next');
  const page = await open(hub.link);
  await startSession(page);
  await send(page, 'edit');
  await button(page, 'Review').click();
  await button(page, 'Line 1 of greeting.txt').press('e');
  await until(() => /^--goto .*greeting\.txt:1$/m.test(readFileSync(log, 'utf8')), () => 'The editor was not opened at the line.');

  /** @param {boolean} read */
  const mark = (read) => button(page, 'Mark greeting.txt as read').and(page.locator(`[aria-pressed="${read}"]`));
  await mark(false).click();
  await mark(true).waitFor();
  await button(page, 'Changes of: Turn 1').click();
  await page.getByRole('menu').getByText('Whole session').click();
  await button(page, 'Changes of: Whole session').waitFor();
  await mark(true).waitFor();
  await send(page, 'change');
  await mark(false).waitFor();
});
