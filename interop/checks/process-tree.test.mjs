import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProcessTree } from './process-tree.mjs';

test('a descendant is still found after its parent ends, until it is killed', { timeout: 30_000 }, async () => {
  const shell = spawn('sh', ['-c', 'setsid sleep 60 & read -r _'], { stdio: ['pipe', 'ignore', 'ignore'] });
  assert(shell.pid);
  const tree = new ProcessTree(shell.pid);
  const commands = () => tree.scan().map(({ argv }) => argv.join(' '));
  while (!commands().includes('sleep 60')) await sleep(20);

  shell.stdin.end();
  await once(shell, 'exit');
  assert.deepEqual(commands(), ['sleep 60']);

  tree.kill();
  while (commands().length > 0) await sleep(20);
});
