// Tests scripts/version in each kind of checkout, and which release scripts/check-api compares with.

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
  writeFileSync(join(cwd, 'pom.xml'), '  <version>0.5.0-SNAPSHOT</version>\n');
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

test('the API is held to the latest release before this commit, tagged or marked', () => {
  const shell = repository();
  // The choice is printed before the build, which is not wanted here.
  shell('echo "exit 1" >scripts/build; git commit -qam two');
  const choice = (/** @type {string} */ line) => shell(`${line}; scripts/check-api || true`);
  const commit = 'git commit -q --allow-empty -m more';
  assert.match(choice(`git tag v1.0.0-rc1; ${commit}`), /No release comes before/);
  assert.match(choice(`git tag v1.0.0; ${commit}`), /that of v1\.0\.0\./);
  assert.match(choice('echo 2 >RELEASED; git add RELEASED; git commit -qm marked'), /that of v1\.0\.0\./);
  const marked = shell('git rev-parse --short HEAD');
  assert.equal(choice(commit), `Comparing the API with that of ${marked}.`);
  assert.match(choice('git tag v1.1.0; echo >>pom.xml'), /that of v1\.1\.0\./);
});
