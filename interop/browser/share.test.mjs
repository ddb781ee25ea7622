// /share, from a real chat in tmux.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import jsQR from 'jsqr';
import { RUN_AGENT } from '../checks/real-agents.mjs';
import { Chat } from './chat.mjs';
import { audit, browserTest } from './harness.mjs';
import { until } from './home.mjs';

/** @import { Page } from 'playwright-core' */

/**
 * Paints a screen as a terminal with a light theme would, and reads the QR code in the picture.
 * @param {Page} page
 * @param {string} screen with its colours
 */
async function scan(page, screen) {
  // eslint-disable-next-line no-control-regex
  const rows = screen.split('\n').map((row) => row.split(/(\x1b\[[\d;]*m)/));
  const { width, height, pixels } = await page.evaluate((painted) => {
    const [cellWidth, cellHeight] = [6, 12];
    const canvas = new OffscreenCanvas(50 * cellWidth, painted.length * cellHeight);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.fillStyle = 'white';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.font = '10px monospace';
    let [ink, paper] = ['black', 'white'];
    painted.forEach((pieces, y) => {
      let x = 0;
      pieces.forEach((piece, index) => {
        if (index % 2) {
          ink = piece.includes('38;5;231') ? 'white' : /\[(0|39)\b/.test(piece) ? 'black' : ink;
          paper = piece.includes('48;5;16') ? 'black' : /\[(0|49)\b|48;5;231/.test(piece) ? 'white' : paper;
          return;
        }
        for (const character of piece) {
          pen.fillStyle = paper;
          pen.fillRect(x * cellWidth, y * cellHeight, cellWidth, cellHeight);
          pen.fillStyle = ink;
          pen.fillText(character, x++ * cellWidth, y * cellHeight + 9);
        }
      });
    });
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    return { width: canvas.width, height: canvas.height, pixels: data.join() };
  }, rows);
  const picture = Uint8ClampedArray.from(pixels.split(','), Number);
  return jsQR.default(picture, width, height, { inversionAttempts: 'dontInvert' })?.data;
}

/** @param {string} origin */
const unreachable = (origin) => until(
  () => fetch(`${origin}/healthz`).then(() => false, () => true),
  () => `${origin} is still served`,
);

browserTest('the QR code is the link, no server loads before it, and it ends with the session', async (stage) => {
  const { home, open } = stage;
  const classes = join(home.folder, 'classes');
  home.env.REINS_JAVA_OPTS = `-Xlog:class+load:file=${classes}`;
  const chat = new Chat(home, '--demo');
  delete home.env.REINS_JAVA_OPTS;
  await chat.shows(/Brisk/);
  const serverClasses = () => readFileSync(classes, 'utf8').match(/ (org\.eclipse\.jetty|dev\.reins\.server)\S+/g);
  assert.equal(serverClasses(), null);

  const { link, origin, socket, room, secret } = await chat.share();
  assert.notEqual(serverClasses(), null);
  const page = await open(link);
  assert.equal(await scan(page, chat.screen('-e')), link);

  home.env.REINS_TOKEN = secret;
  assert.equal(await home.run('run', '--url', socket, '--room', room, '/echo from a peer'), 'from a peer\n');
  await chat.shows(/\/echo from a peer[^]*from a peer/);

  await chat.enter('/close');
  await unreachable(origin);
  await page.getByText('no longer shared').waitFor();
});

browserTest('an edit of the real claude is started in the terminal and approved on a phone', async ({ home, open }) => {
  const chat = new Chat(home, '--', RUN_AGENT, 'claude');
  await chat.shows(/mode /);
  const { link, secret } = await chat.share();
  await chat.enter('edit the greeting');
  await chat.shows(/greeting\.txt[^]*Yes/);

  const page = await open(link, { viewport: { width: 390, height: 844 } });
  const card = page.getByRole('region', { name: /asks/ });
  await card.getByText('Hello from the fake model.').waitFor();
  await audit(page);
  const file = join(home.workspace, 'greeting.txt');
  assert(!existsSync(file));
  await card.getByRole('button', { name: /^Yes/ }).click();

  await chat.shows(/allowed in another window[^]*Done\./);
  assert.doesNotMatch(chat.screen(), /Yes/);
  await page.getByText('Done.').first().waitFor();
  assert.equal(readFileSync(file, 'utf8'), 'Hello from the fake model.\n');

  await page.getByRole('textbox', { name: 'Message' }).fill(`hello from ${link}`);
  await page.keyboard.press('Control+Enter');
  await chat.shows(/hello from http/);
  await audit(page);
  await page.close();
  await chat.enter('/quit');
  await chat.ended();
  const holders = spawnSync('grep', ['-rlF', '-e', secret, `${home.env.REINS_HOME}`], { encoding: 'utf8' });
  assert.deepEqual([holders.status, holders.stdout], [1, '']);
});

browserTest('a session that is not saved is shared through an HTTPS proxy', async (stage) => {
  const { home, open } = stage;
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(home.workspace, name));
  const subject = ['-subj', '/CN=localhost', '-keyout', key, '-out', cert];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject], { stdio: 'ignore' });
  let behind = 0;
  const proxy = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (front) => {
    pipeline(front, connect(behind, '127.0.0.1'), front, () => {});
  }).listen(0, '127.0.0.1');
  home.started.push({ kill: () => proxy.close() });
  await once(proxy, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (proxy.address());

  const chat = new Chat(home, '--demo', '--no-save');
  await chat.shows(/Brisk/);
  const proxied = await chat.share(`https://localhost:${port}`);
  behind = Number((await chat.shows(/listens at http:\/\/127\.0\.0\.1:(\d+)/))[1]);
  const page = await open(proxied.link, { ignoreHTTPSErrors: true });
  await page.getByRole('textbox', { name: 'Message' }).fill('slow');
  await page.keyboard.press('Enter');
  await chat.shows(/› slow/);

  await chat.enter('/share stop');
  await page.getByText('no longer shared').waitFor();
  await unreachable(`http://127.0.0.1:${behind}`);
  const numbers = () => chat.screen().match(/\b\d+\b/g)?.length ?? 0;
  const before = numbers();
  await until(() => numbers() > before + 2, () => `The turn did not go on:\n${chat.screen()}`);
});
