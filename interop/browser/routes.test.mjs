// Every route and call, asked for by those who may not have it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Chat } from './chat.mjs';
import { browserTest, demoHub } from './harness.mjs';

const TYPES = join(import.meta.dirname, '../../server/src/main/resources/dev/reins/server/page/link/types.mjs');

const CALLS = [...readFileSync(TYPES, 'utf8').matchAll(/'(\S+)': \{args/g)].map(([, name]) => name);

/** A call belongs here only if docs/sharing.md says that a guest may do that. */
const FOR_GUESTS = [
  'activity', 'answer', 'attach', 'changes', 'changes.file', 'export', 'media', 'mention', 'option', 'prompt',
  'queue.edit', 'queue.move', 'queue.remove', 'queue.restore', 'queue.resume', 'stop', 'stop.row', 'undo',
];

const UPGRADE = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  'Sec-WebSocket-Version': '13',
  'Sec-WebSocket-Key': Buffer.alloc(16).toString('base64'),
};

/** @typedef {{ method: string, path: string, headers?: Record<string, string>, body?: object }} Route */

/** @type {Route[]} */
const ROUTES = [
  ...['/', '/nothing'].map((path) => ({ method: 'GET', path })),
  ...[...CALLS, 'browser-token'].map((name) => ({ method: 'POST', path: `/api/${name}`, body: {} })),
  ...['GET', 'HEAD', 'POST', 'DELETE', 'OPTIONS'].map((method) => ({ method, path: '/acp' })),
  ...['/api/view', '/acp', '/acp?room=r&peer_id=p'].map((path) => ({ method: 'GET', path, headers: UPGRADE })),
];

/**
 * Not by fetch, which will not send an upgrade.
 * @param {string} origin
 * @param {Route} route
 * @param {Record<string, string>} extra
 * @returns {Promise<number | undefined>}
 */
function statusOf(origin, { method, path, headers, body }, extra) {
  return new Promise((resolve, reject) => {
    request(origin + path, { method, headers: { ...headers, ...extra }, agent: false })
      .on('response', (response) => resolve(response.resume().statusCode))
      .on('upgrade', (response, socket) => resolve(socket.destroy() && response.statusCode))
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
}

/**
 * @param {string} origin
 * @param {Record<string, string>} headers
 * @param {number} status
 */
async function allAnswer(origin, headers, status) {
  for (const route of ROUTES) {
    assert.equal(await statusOf(origin, route, headers), status, `${route.method} ${route.path}`);
  }
}

/**
 * The header with which the page would call, after a browser has opened the link.
 * @param {string} link
 */
async function signIn(link) {
  const page = new URL((await fetch(link)).url);
  const body = JSON.stringify({ code: page.searchParams.get('code') });
  const { token } = await (await fetch(`${page.origin}/api/browser-token`, { method: 'POST', body })).json();
  return { 'Reins-Browser-Token': token };
}

browserTest('every route but /healthz and the files of the page wants a token, and refuses a foreign origin that has it', async () => {
  const { origin, link } = await demoHub();
  const signed = await signIn(link);
  assert.equal(await statusOf(origin, { method: 'GET', path: '/healthz' }, {}), 200);
  assert.equal(await statusOf(origin, { method: 'GET', path: '/api/view', headers: UPGRADE }, { ...signed, Origin: origin }), 101);
  await allAnswer(origin, { Origin: origin }, 401);
  await allAnswer(origin, { ...signed, Origin: 'https://example.com' }, 403);
});

browserTest('a guest has one session, and no call of the owner', async ({ home, open }) => {
  const other = JSON.parse(await home.run('run', '--demo', '--format', 'json', '/echo private words')).session;
  const chat = new Chat(home, '--demo');
  const hub = await home.serve();
  await chat.shows(/Brisk/);
  const { origin, link, room: own, secret } = await chat.share();
  const signed = await signIn(link);

  await allAnswer(origin, {}, 401);
  await allAnswer(origin, { ...signed, Origin: hub.origin }, 403);
  await allAnswer(hub.origin, signed, 401);
  await allAnswer(hub.origin, { Authorization: `Bearer ${secret}` }, 401);

  /** @type {(name: string, body: object) => ReturnType<typeof statusOf>} */
  const call = (name, body) => statusOf(origin, { method: 'POST', path: `/api/${name}`, body }, signed);
  const allowed = [];
  for (const name of CALLS) {
    for (const session of [other, other.slice(0, 8), own.slice(0, 8), '', undefined]) {
      assert.equal(await call(name, { session }), 403, `${name} for the session ${session}`);
    }
    if ((await call(name, { session: own, id: 'model' })) !== 403) allowed.push(name);
  }
  assert.deepEqual(allowed.sort(), FOR_GUESTS);
  assert.equal(await call('option', { session: own, id: 'mode', value: 'plan' }), 403);
  for (const path of ['/acp', `/acp?room=${other}&peer_id=p`]) {
    assert.equal(await statusOf(origin, { method: 'GET', path, headers: UPGRADE }, signed), 403);
  }

  // One browser is signed in to both, and the guest's page is asked for the other session.
  const owner = await open(`${hub.link}#/session/${other}`);
  const guest = await owner.context().newPage();
  let heard = '';
  guest.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (heard += payload)));
  await guest.goto(`${link}#/session/${other}`);
  await chat.enter('permission');
  const card = guest.getByRole('region', { name: /asks/ });
  await card.getByRole('button', { name: /Allow once/ }).waitFor();
  assert.doesNotMatch(await card.innerText(), /always|rule/i);
  assert(heard.includes(own) && !heard.includes('private words'));

  const sent = guest.waitForRequest('**/api/answer');
  await guest.route('**/api/answer', (route) => route.fulfill({ json: { result: {} } }));
  await card.getByRole('button', { name: /Allow once/ }).click();
  const answer = (await sent).postDataJSON();
  assert.equal(await call('answer', { ...answer, option: 'allow_always' }), 403);
  assert.equal(await call('answer', answer), 200);
  await chat.shows(/allowed in another window/);

  await owner.reload();
  await owner.getByText('private words').first().waitFor();
});
