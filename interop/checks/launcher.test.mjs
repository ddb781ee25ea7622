// Tests ./reins and the ways to install it on a copy of the checkout, as a new user meets them. Each test builds on
// the one before, since a build takes long.

import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync,
} from 'node:fs';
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
execFileSync('sh', ['-ec', 'git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm t; git tag v9.8.7'], { cwd: checkout });
symlinkSync(join(checkout, 'reins'), join(scratch, 'link'));
after(() => rmSync(scratch, { recursive: true }));

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [more] variables
 */
function run(program, args, more = {}) {
  const env = { ...process.env, JAVA_HOME: '', LC_ALL: 'C', REINS_HOME: join(scratch, 'home'), ...more };
  return promisify(execFile)(program, args, { cwd: scratch, env });
}

/**
 * @param {string[]} args
 * @param {string} [input]
 */
function reins(args, input = '') {
  const running = run('./link', ['--offline', ...args]);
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
  const file = join(checkout, 'cli/src/main/java/dev/reins/cli/HelpText.java');
  const source = readFileSync(file, 'utf8');
  writeFileSync(file, `${source}}`);
  await assert.rejects(reins(['--help']), /HelpText\.java[^]*The build failed/);

  writeFileSync(file, source.replace('Commands:', 'Orders:'));
  assert.match((await reins(['--help'])).stdout, /Orders:/);
});

test('installing again leaves a running Reins whole, and removes the one that nobody runs', async () => {
  const home = join(scratch, 'my prefix/lib/reins');
  await run(join(checkout, 'scripts/install'), ['my prefix']);
  const used = realpathSync(join(scratch, 'my prefix/bin/reins'));
  mkdirSync(join(home, 'install.unused'));
  const running = run('my prefix/bin/reins', ['--offline', 'run', '--demo']);
  await once(running.child, 'spawn');
  try {
    await run(join(checkout, 'scripts/install'), ['my prefix']);
  } finally {
    running.child.stdin?.end('/echo still here');
  }
  assert.equal((await running).stdout, 'still here\n');
  assert.notEqual(realpathSync(join(scratch, 'my prefix/bin/reins')), used);
  assert.equal(readdirSync(home).length, 2);
  assert.match(readFileSync(join(scratch, 'my prefix/share/man/man1/reins.1'), 'utf8'), /^\.TH REINS 1/);
});

test('the archives and the install work once moved, with the checkout gone, and name the version from git', async () => {
  const archives = (await run(join(checkout, 'scripts/dist'), ['.'])).stdout.trim().split('\n');
  assert.equal(archives.length, 2);
  rmSync(checkout, { recursive: true });
  renameSync(join(scratch, 'my prefix'), join(scratch, 'moved'));
  for (const [i, archive] of archives.entries()) {
    await run('sha256sum', ['--check', `${archive}.sha256`]);
    mkdirSync(join(scratch, `un packed ${i}`));
    await run('tar', ['-xzf', archive, '-C', `un packed ${i}`, '--strip-components=1']);
    assert.ok(existsSync(join(scratch, `un packed ${i}/licenses/README.txt`)));
  }

  // With this flag a class archive that does not fit is an error, and not just slow.
  const strict = { REINS_JAVA_OPTS: '-Xshare:on' };
  for (const folder of ['un packed 0', 'un packed 1', 'moved']) {
    assert.equal((await run(`${folder}/bin/reins`, ['--version'], strict)).stdout, 'reins 9.8.7-dirty\n');
  }
  assert.ok(existsSync(join(scratch, 'un packed 1/lib/classes.jsa')));
  const whole = 'un packed 1/bin/reins';
  await run(whole, ['--offline', 'run', '--trace', 'trace', '/echo heron', '--', 'moved/bin/reins', 'demo-agent']);
  assert.match(readFileSync(join(scratch, 'trace'), 'utf8'), /"title":"Reins","version":"9\.8\.7-dirty"/);
  assert.match((await run(whole, ['--offline', 'sessions', 'search', 'heron'])).stdout, /heron/);
});
