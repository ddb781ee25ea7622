// Tests of the workspace in Chromium. Those of a file share one browser, and each has storage of its own.
//
//   browserTest('a reply streams', async ({ open }) => {
//     const page = await open((await demoHub()).link);
//   });
//
// A test fails if a page logs an error, throws, asks another host for anything, or ends with a serious finding of axe.

import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import { Home, PATIENCE_MS } from './home.mjs';

/** @import { Result } from 'axe-core' */
/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core' */
/** @import { Hub } from './home.mjs' */

/**
 * @typedef {object} Stage
 * @property {Home} home the test's own, with nothing running in it yet
 * @property {(address: string, options?: BrowserContextOptions) => Promise<Page>} open loads an address in a new
 *   profile, and waits until it is signed in or refused. For a second window of that profile, use `page.context().newPage()`
 * @property {(pattern: RegExp) => void} tolerate lets through the console errors that the test provokes
 */

/** Chromium then talks to nobody but this machine. */
export const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/**
 * Chromium would load two pages for its address bar in each profile, which takes as long as a short test. It heeds only the
 * last such list, so this one repeats those of Playwright's that matter here.
 */
const LEAN_FLAG = `--disable-features=${[
  'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'AimEnabled', 'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'LensOverlay', 'MediaRouter',
  'NetworkTimeServiceQuerying', 'OptimizationHints', 'PaintHolding', 'PreconnectToSearch', 'Translate',
]}`;

export function findChromium() {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);
  assert(found, 'The browser tests need chromium on the PATH.');
  return found;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: [...QUIET_FLAGS, LEAN_FLAG] });

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** @type {Promise<Browser> | undefined} */
let browser;
/** @type {Home | undefined} */
let demoHome;
/** @type {Promise<Hub> | undefined} */
let demo;
let hooked = false;

/** One hub with the demo agent for the tests of a file, which saves each the start of a JVM. Its sessions pile up. */
export function demoHub() {
  demoHome ??= new Home();
  return (demo ??= demoHome.serve('--demo'));
}

/**
 * Fails if axe has a serious or critical finding in the page as it is now. Call it while a dialog or a menu is open.
 * @param {Page} page
 */
export async function audit(page) {
  if (!(await page.evaluate(`'axe' in window`))) {
    // Playwright's own way to evaluate takes twice as long over so much text.
    const session = await page.context().newCDPSession(page);
    await session.send('Runtime.evaluate', { expression: AXE });
    await session.detach();
  }
  /** @type {Result[]} */
  const violations = await page.evaluate(`axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)`);
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  assert(findings.length === 0, `axe found:\n${findings.join('\n')}`);
}

/**
 * Collects what no page of the profile may do.
 * @param {BrowserContext} context
 * @param {string[]} faults
 */
function watch(context, faults) {
  context.on('weberror', (thrown) => faults.push(thrown.error().stack ?? `${thrown.error()}`));
  context.on('console', (message) => {
    if (message.type() === 'error') faults.push(`${message.text()} (${message.location().url})`);
  });
  context.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith('http') && !['127.0.0.1', 'localhost'].includes(hostname)) {
      faults.push(`The page asked for ${request.url()}`);
    }
  });
}

/**
 * Saves a picture of each page, and returns the files.
 * @param {Page[]} pages
 */
function photograph(pages) {
  return Promise.all(pages.map(async (page) => {
    const path = join(mkdtempSync(join(tmpdir(), 'reins-failure-')), 'page.png');
    return page.screenshot({ path, timeout: 5000 }).then(() => path, () => 'no picture');
  }));
}

/**
 * Runs a test's body, and then judges its pages.
 * @param {(stage: Stage) => Promise<void>} body
 * @param {(note: string) => void} [note] gets what helps to explain a failure
 */
export async function perform(body, note) {
  const home = new Home();
  /** @type {BrowserContext[]} */
  const contexts = [];
  /** @type {string[]} */
  const faults = [];
  /** @type {RegExp[]} */
  const tolerated = [];
  const pages = () => contexts.flatMap((context) => context.pages());
  try {
    await body({
      home,
      tolerate: (pattern) => tolerated.push(pattern),
      async open(address, options) {
        browser ??= launchChromium();
        const context = await (await browser).newContext({ viewport: { width: 1440, height: 900 }, ...options });
        contexts.push(context);
        context.setDefaultTimeout(PATIENCE_MS);
        watch(context, faults);
        const page = await context.newPage();
        await page.goto(address);
        if (/[?&](token|code)=/.test(address)) await page.locator('main').waitFor({ state: 'attached' });
        return page;
      },
    });
    for (const page of pages()) await audit(page);
    const unexpected = faults.filter((fault) => !tolerated.some((pattern) => pattern.test(fault)));
    assert(unexpected.length === 0, `The console has errors:\n${unexpected.join('\n')}`);
  } catch (error) {
    if (note) [...faults, ...(await photograph(pages()))].forEach(note);
    throw error;
  } finally {
    await Promise.all(contexts.map((context) => context.close()));
    home.close();
  }
}

/**
 * @param {string} name
 * @param {(stage: Stage) => Promise<void>} body
 */
export function browserTest(name, body) {
  if (!hooked) {
    hooked = true;
    after(async () => {
      demoHome?.close();
      await (await browser)?.close();
    });
  }
  test(name, (t) => perform(body, (text) => t.diagnostic(text)));
}
