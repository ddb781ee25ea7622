// Tests ./reins on a copy of the checkout, as a new user meets it.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';

const scratch = mkdtempSync(join(tmpdir(), 'reins-launcher-'));
const checkout = join(scratch, 'my checkout ü');
const LEFT_OUT = ['target', '.git', 'interop'];
cpSync(join(import.meta.dirname, '../..'), checkout, {
  recursive: true,
  filter: (path) => !LEFT_OUT.includes(basename(path)),
});
symlinkSync(join(checkout, 'reins'), join(scratch, 'link'));
after(() => rmSync(scratch, { recursive: true }));

/**
 * @param {string[]} args
 * @param {string} [input]
 */
function reins(args, input = '') {
  const env = { ...process.env, JAVA_HOME: '', LC_ALL: 'C', REINS_HOME: join(scratch, 'home') };
  const running = promisify(execFile)('./link', ['--offline', ...args], { cwd: scratch, env });
  running.child.stdin?.end(input);
  return running;
}

test('two first runs at once build once, and keep stdin and stdout for Reins', async () => {
  const runs = await Promise.all(['one', 'two'].map((word) => reins(['run', '--demo'], `/echo ${word}`)));
  assert.deepEqual(runs.map(({ stdout }) => stdout.trim()), ['one', 'two']);
  assert.equal(runs.filter(({ stderr }) => stderr.includes('Building')).length, 1);
  assert.doesNotMatch(runs.map(({ stderr }) => stderr).join(), /warning/);
});

test('names that are not ASCII work in the C locale, with no new build', async () => {
  mkdirSync(join(scratch, '森'));
  assert.deepEqual({ ...await reins(['run', '--demo', '--cwd', '森', '/echo ñ🦉']) }, { stdout: 'ñ🦉\n', stderr: '' });
});

test('a broken source fails with the cause, and a changed one takes effect', async () => {
  const file = join(checkout, 'cli/src/main/java/dev/reins/cli/Help.java');
  const source = readFileSync(file, 'utf8');
  writeFileSync(file, `${source}}`);
  await assert.rejects(reins(['--help']), /Help\.java[^]*The build failed/);

  writeFileSync(file, source.replace('Commands:', 'Orders:'));
  assert.match((await reins(['--help'])).stdout, /Orders:/);
});
