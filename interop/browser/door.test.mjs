// Who gets in, and what the page may do once it is in.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { audit, browserTest, demoHub } from './harness.mjs';
import { button } from './workspace.mjs';

/** @param {import('playwright-core').Page} page */
const signedIn = (page) => button(page, 'Start session').waitFor();

/**
 * Serves one page of another site while the action runs.
 * @param {string} body
 * @param {(port: number, heard: string[]) => Promise<void>} action It also gets the address and the headers of each request.
 */
async function withOtherSite(body, action) {
  /** @type {string[]} */
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(`${request.url} ${request.rawHeaders.join(' ')}`);
    response.setHeader('Content-Type', 'text/html');
    response.end(`<html lang="en"><title>Other</title><link rel="icon" href="data:,"><main>${body}</main>`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await action(/** @type {import('node:net').AddressInfo} */ (server.address()).port, heard);
  } finally {
    server.close().closeAllConnections();
  }
}

browserTest('a browser is told how to get in, and the token lets in its windows, also after a reload', async (stage) => {
  const { origin, home } = await demoHub();
  stage.tolerate(/status of 401/);
  const page = await stage.open(`${origin}/#/new`);
  await page.getByText('reins app').waitFor();
  const waiting = await page.context().newPage();
  await waiting.goto(origin);
  await waiting.getByLabel('Token').fill('wrong');
  await waiting.keyboard.press('Enter');
  await waiting.getByText('That token is wrong').waitFor();
  await audit(waiting);

  await page.getByLabel('Token').fill(home.token);
  await page.keyboard.press('Enter');
  await signedIn(page);
  assert.equal(page.url(), `${origin}/#/new`);
  await signedIn(waiting);
  await page.reload();
  await signedIn(page);
  const later = await page.context().newPage();
  await later.goto(origin);
  await signedIn(later);
  assert(!(await page.evaluate('JSON.stringify(localStorage)')).includes(home.token));
});

browserTest('a link on another site lets a browser in, even one that stores nothing', async ({ open }) => {
  const { link, origin } = await demoHub();
  await withOtherSite(`<a href="${link}#/new">Open</a>`, async (port) => {
    const page = await open(`http://localhost:${port}`);
    await page.addInitScript(`Object.defineProperty(window, 'localStorage', { get() { throw new Error('turned off'); } })`);
    await page.getByRole('link').click();
    await signedIn(page);
    assert.equal(page.url(), `${origin}/#/new`);
    assert(!(await page.evaluate('document.referrer')).includes('token'));
  });
});

browserTest('a server on another port is sent nothing of the hub, and its page cannot get in', async (stage) => {
  const { origin, link, home } = await demoHub();
  stage.tolerate(/status of 403|code: 403|ERR_BLOCKED|ERR_FAILED|frame-ancestors|CORS/);
  const page = await stage.open(link);
  await signedIn(page);
  const browserToken = JSON.parse(await page.evaluate(`localStorage['reins.browser-token']`));
  await withOtherSite('', async (port, heard) => {
    await page.goto(`http://127.0.0.1:${port}`);
    assert.deepEqual(await page.context().cookies(), []);
    assert(heard.length > 0 && !heard.some((request) => request.includes(browserToken) || request.includes(home.token)));
    assert.equal(await page.evaluate('localStorage.length'), 0);
    const outcomes = await page.evaluate((hub) => Promise.all([
      fetch(hub, { credentials: 'include' }).then(() => 'in', () => 'out'),
      fetch(hub, { credentials: 'include', mode: 'no-cors' }).then(() => 'in', () => 'out'),
      new Promise((resolve) => Object.assign(new WebSocket(`${hub.replace('http', 'ws')}/acp`), {
        onopen: () => resolve('in'),
        onerror: () => resolve('out'),
      })),
    ]), origin);
    assert.deepEqual(outcomes, ['out', 'out', 'out']);
  });
});

browserTest('the libraries load by name, and Mermaid draws under the policy', async ({ open }) => {
  const page = await open((await demoHub()).link);
  const made = await page.evaluate(`(async () => {
    const { default: mermaid } = await import('mermaid');
    mermaid.initialize({ startOnLoad: false, securityLevel: 'strict' });
    const { default: hljs } = await import('highlight.js');
    await import('highlight.js/languages/scala.min.js');
    return [
      (await mermaid.render('drawn', 'graph LR\\nfirst --> second')).svg,
      hljs.highlight('val a', { language: 'scala' }).value,
      (await import('htm/preact')).html\`<hr />\`.type,
    ];
  })()`);
  assert.match(made[0], /^<svg.*second/s);
  assert.match(made[1], /hljs-keyword/);
  assert.deepEqual(made.slice(2), ['hr']);
});

browserTest('the policy stops a script or a request that gets into the page', async ({ open, tolerate }) => {
  tolerate(/Content Security Policy|Failed to fetch/);
  const page = await open((await demoHub()).link);
  await withOtherSite('', async (port) => {
    const stopped = await page.evaluate((other) => new Promise((resolve) => {
      const directives = new Set();
      document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
        if (directives.add(effectiveDirective).size === 4) resolve([...directives].sort());
      });
      const box = document.createElement('div');
      box.innerHTML = `<img src="${other}" onerror="document.title = 'ran'">`;
      document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
      fetch(other);
    }), `http://127.0.0.1:${port}/`);
    assert.deepEqual(stopped, ['connect-src', 'img-src', 'script-src-attr', 'script-src-elem']);
    assert.notEqual(await page.title(), 'ran');
  });
});
