// Takes the README's picture of the DOM host: two real runs, one light and one dark.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { bundle } from "../playground/bundle.js";
import { serve } from "../playground/serve.js";
import { launchChromium } from "../tests/support/chromium.js";

const PATH = "docs/images/browser.png";

const STYLE = `
body { display: grid; grid-template-columns: 1fr 1fr; min-height: 100vh; margin: 0; --holdpoint-font: Helvetica, Arial, sans-serif }
body > div { padding: 28px }
#light { background: #eef0f4; --holdpoint-scheme: light }
#dark { background: #0e1015; --holdpoint-scheme: dark }`;

const { url, server } = await serve(
  new Map([
    [
      "index.html",
      '<!doctype html><link rel="stylesheet" href="style.css"><div id="light"></div><div id="dark"></div>',
    ],
    ["style.css", STYLE],
    ["holdpoint.js", await bundle("./src/browser.ts")],
  ]),
);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1240, height: 1000 }, deviceScaleFactor: 1.5 });
  // The card ignores an answer that comes too soon, so its clock is made to run fast.
  await page.addInitScript(() => {
    let now = 0;
    performance.now = () => {
      now += 1000;
      return now;
    };
  });
  await page.goto(url);

  const start = (id, names) =>
    page.evaluate(
      async ([id, specs]) => {
        const { createHoldpoint, domHost } = await import("./holdpoint.js");
        const ctx = createHoldpoint({ host: domHost(document.getElementById(id), { focus: false }) });
        specs.reduce((before, spec) => before.then(() => ctx.stop(spec)), Promise.resolve());
      },
      [id, names.map((name) => parse(readFileSync(`examples/specs/${name}.yaml`, "utf8")))],
    );
  const click = (id, text) => page.locator(`#${id} .hp-live:not(.hp-sent)`).getByText(text, { exact: true }).click();

  await start("dark", ["ems-status", "may", "choice", "multi-choice", "confirm", "should", "should-menu", "must"]);
  const answers = [
    ["No"],
    ["staging", "Continue"],
    ["Frankfurt", "Singapore", "Continue"],
    ["Yes"],
    ["No"],
    ["Commit them", "Continue"],
  ];
  for (const text of answers.flat()) await click("dark", text);
  await page.locator("#dark input:not([type])").fill("disc");
  await start("light", ["diagnostic"]);
  await page.locator("#light label").first().click();
  await page.screenshot({ path: PATH, fullPage: true });
  console.log(`Wrote ${PATH}`);
} finally {
  await browser.close();
  server.close();
}
