// Tests `reins secret` against GNOME Keyring, on a session bus of its own and in a scratch home.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';

const launcher = join(import.meta.dirname, '../../reins');
const home = mkdtempSync(join(tmpdir(), 'reins-keychain-'));
const settings = join(home, 'config.json');
/** @type {NodeJS.ProcessEnv} Nothing in it leads to the user's own bus, display or keyrings. */
const env = { PATH: process.env.PATH, JAVA_HOME: process.env.JAVA_HOME, HOME: home, XDG_RUNTIME_DIR: home, REINS_HOME: home };

// Prints the bus's address once the keyring is on it, and stops the keyring when stdin ends.
const SESSION = `
  printf scratch | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
  keyring=$!
  until dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner \
    string:org.freedesktop.secrets | grep -q true; do kill -0 "$keyring" || exit 1; sleep 0.1; done
  echo "$DBUS_SESSION_BUS_ADDRESS"
  cat >/dev/null
  kill "$keyring"`;
const session = spawn('dbus-run-session', ['--', 'sh', '-c', SESSION], { env, stdio: ['pipe', 'pipe', 'ignore'] });
const ended = once(session, 'exit');

before(async () => {
  // A build needs the real home, for Maven's repository.
  execFileSync(launcher, ['--offline', '--version'], { stdio: 'ignore' });
  for await (const address of createInterface(session.stdout)) {
    env.DBUS_SESSION_BUS_ADDRESS = address;
    return;
  }
  assert.fail('GNOME Keyring did not start. Install dbus, gnome-keyring and libsecret-tools.');
});

after(async () => {
  session.stdin.end();
  await ended;
  rmSync(home, { recursive: true });
});

/**
 * @param {string[]} args
 * @param {string} [input]
 */
function reins(args, input = '') {
  return spawnSync(launcher, ['--offline', ...args], { env, cwd: home, input, encoding: 'utf8', timeout: 60_000 });
}

/** @param {string} name */
function stored(name) {
  return spawnSync('secret-tool', ['lookup', 'service', 'reins', 'account', name], { env, encoding: 'utf8' }).stdout;
}

test('a secret is kept exactly, replaced and removed', () => {
  assert.equal(reins(['secret', 'set', 'work/key'], 'older\n').status, 0);
  assert.equal(reins(['secret', 'set', 'work/key'], ' twö\nlines \n').status, 0);
  assert.equal(stored('work/key'), ' twö\nlines ');

  assert.equal(reins(['secret', 'remove', 'work/key']).status, 0);
  assert.equal(stored('work/key'), '');
  assert.match(reins(['secret', 'remove', 'work/key']).stderr, /has no secret work\/key/);
});

test('plaintext moves to the keychain, and stays in no file', () => {
  writeFileSync(settings, '// mine\n{"agents": {"a": {"command": "a", "env": {"KEY": "plain-as-day"}}}}');

  assert.equal(reins(['secret', 'migrate']).stdout, 'agents.a.env.KEY -> ${secret:a/KEY}\n');

  assert.equal(stored('a/KEY'), 'plain-as-day');
  for (const entry of readdirSync(home, { recursive: true, withFileTypes: true }).filter((file) => file.isFile())) {
    assert.doesNotMatch(readFileSync(join(entry.parentPath, entry.name), 'latin1'), /plain-as-day/, entry.name);
  }
});

// The keyring stays locked, so this is the last.
test('a locked keychain is reported as locked, and not as empty', () => {
  assert.equal(reins(['secret', 'set', 'shut'], 'value').status, 0);
  execFileSync('dbus-send', [
    '--session', '--print-reply', '--dest=org.freedesktop.secrets', '/org/freedesktop/secrets',
    'org.freedesktop.Secret.Service.Lock', 'array:objpath:/org/freedesktop/secrets/collection/login',
  ], { env });

  for (const action of ['set', 'remove']) {
    const { status, stderr } = reins(['secret', action, 'shut'], 'value');
    assert.equal(status, 2);
    assert.match(stderr, /The keychain cannot be used.*locked/);
  }
});
