import { readFileSync } from "node:fs";
import axe from "axe-core";
import type { Browser, BrowserContext } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { parse } from "yaml";
import { serve } from "../../playground/serve.js";
import { launchChromium } from "./browser.ts";

const PAGE = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Test</title>
<link rel="icon" href="icon.svg"><script type="module" src="page.js"></script><main><h1>Test</h1><div id="app"></div></main>`;

// `replies` holds what the host sent, and `ask` leaves its ending in `outcome`.
const SCRIPT = `import * as hp from "./holdpoint.browser.js";
const replies = [];
const mounted = hp.domHost(app);
const host = async (prompt, options) => {
  const reply = await mounted(prompt, options);
  if (prompt.expects === "answer") replies.push(reply);
  return reply;
};
function ask(spec, options) {
  const asked = hp.createHoldpoint({ host, ...options }).stop(spec);
  window.outcome = asked.then(({ value }) => value, ({ code, message }) => (code === "invalid" ? message : code));
}
Object.assign(window, { hp, host, replies, ask });`;

/**
 * Runs in a page, to put the card's settling time under a test's control. A second passes between any two readings of
 * the clock, so nothing is too early, until a test sets `clock.step` to 0.
 */
export function fakeClock() {
  const clock = { now: 0, step: 1000 };
  performance.now = () => {
    clock.now += clock.step;
    return clock.now;
  };
  Object.assign(window, { clock });
}

/** A bare page that loads the single-file build. */
export function hostFiles() {
  return new Map([
    ["index.html", PAGE],
    ["page.js", SCRIPT],
    ["icon.svg", ""],
    ["holdpoint.browser.js", readFileSync(new URL("../../dist/holdpoint.browser.js", import.meta.url), "utf8")],
  ]);
}

/**
 * Serves the files under the playground's strict policy, and gives a function that opens them in a tab. A test
 * fails if its pages throw or log an error, which is how Chromium reports a violation of that policy.
 */
export function useTabs(files) {
  let browser: Browser;
  let context: BrowserContext;
  let site: Awaited<ReturnType<typeof serve>>;
  let opened = 0;
  const errors = [];
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchChromium(), serve(await files())]);
    context = await browser.newContext();
    context.setDefaultTimeout(15_000);
    await context.addInitScript(fakeClock);
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  });
  afterEach(async () => {
    // A new tab is slow to start, so the first is used again.
    const [first, ...others] = context.pages();
    await Promise.all(others.map((page) => page.close()));
    await first?.evaluate(() => sessionStorage.clear());
    opened = 0;
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    site?.server.close();
  });
  const open = async () => {
    const page = context.pages()[opened++] ?? (await context.newPage());
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ colorScheme: "light" });
    await page.goto(site.url);
    return page;
  };
  return Object.assign(open, { errors });
}

export function example(name) {
  return parse(readFileSync(new URL(`../../examples/specs/${name}.yaml`, import.meta.url), "utf8"));
}

/** The card that is waiting for a reply. */
export const live = (page) => page.locator(".hp-live:not(.hp-sent)");
export const outcome = (page) => page.evaluate(() => window.outcome);
export const replies = (page) => page.evaluate(() => window.replies);
export const click = (page, name) => live(page).getByRole("button", { name, exact: true }).click();

/** Specs cross as JSON text, which keeps a key such as `__proto__`. */
export async function ask(page, spec, options) {
  await page.evaluate(([json, options]) => window.ask(JSON.parse(json), options), [JSON.stringify(spec), options]);
  await live(page).waitFor();
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Whatever is wider than its place, and so would be cut off or need scrolling sideways. */
export function overflowing(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("html, .hp-card, .hp-section, .holdpoint form, .hp-long")]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.textContent.slice(0, 80)),
  );
}
