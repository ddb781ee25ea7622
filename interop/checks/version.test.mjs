// Tests scripts/version in each kind of checkout, and the cases in which scripts/check-api has nothing to compare with.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const scratch = mkdtempSync(join(tmpdir(), 'reins-version-'));
after(() => rmSync(scratch, { recursive: true }));

/** A repository with one commit, and a way to run shell commands in it. */
function repository() {
  const cwd = mkdtempSync(join(scratch, 'repository '));
  for (const name of ['scripts', '.gitattributes']) {
    cpSync(join(import.meta.dirname, '../..', name), join(cwd, name), { recursive: true });
  }
  writeFileSync(join(cwd, 'pom.xml'), '  <version>0.5.0-SNAPSHOT</version>\n<first.release></first.release>\n');
  const shell = (/** @type {string} */ line) => execFileSync('sh', ['-ec', line], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  shell('git init -q; git config user.name t; git config user.email t@example.com; git add .; git commit -qm one');
  return shell;
}

test('the version follows the tags', () => {
  const shell = repository();
  assert.match(shell('git tag vendor; scripts/version'), /^0\.5\.0-SNAPSHOT-g[0-9a-f]{7}$/);
  assert.equal(shell('git tag v1.2.0-rc1; scripts/version'), '1.2.0-rc1');
  assert.match(shell('git commit -q --allow-empty -m two; scripts/version'), /^1\.2\.0-rc1-1-g[0-9a-f]{7}$/);
  assert.equal(shell('git tag v1.2.0; echo >>pom.xml; scripts/version'), '1.2.0-dirty');
});

test('a copy without the history has a version too, and never that of a repository around it', () => {
  const shell = repository();
  assert.equal(shell('git tag v1.2.0; git archive --prefix=archive/ HEAD | tar -xf -; archive/scripts/version'), '1.2.0');
  assert.equal(shell('mkdir copy; cp -R scripts pom.xml copy; copy/scripts/version'), '0.5.0-SNAPSHOT');
  shell('git commit -q --allow-empty -m two; git clone -q --depth 1 --no-local . shallow');
  assert.match(shell('shallow/scripts/version'), /^0\.5\.0-SNAPSHOT-g[0-9a-f]{7}$/);
});

test('once there is a release, the check of the API does not pass for want of it', () => {
  const shell = repository();
  assert.match(shell('git tag v1.0.0-rc1; scripts/check-api'), /Nothing is released/);
  assert.throws(() => shell('git tag v1.0.0; scripts/check-api'), /Name the first one/);
  shell('echo "<first.release>v1.0.0</first.release>" >pom.xml; git tag --delete v1.0.0');
  assert.throws(() => shell('scripts/check-api'), /lacks the release v1\.0\.0/);
});
