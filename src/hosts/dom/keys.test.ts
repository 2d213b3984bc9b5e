import fc from "fast-check";
import type { Browser, Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../../../playground/serve.js";
import { lacks, launchBidi } from "../../../tests/support/browser.ts";
import { answerOf, KEY_TABLE, strokes } from "../../../tests/support/key-table.ts";
import { fakeClock, hostFiles } from "../../../tests/support/pages.ts";

const MUST = { tier: "MUST", id: "release-gate", condition: "it is signed off" };
const SHOULD = { tier: "SHOULD", id: "build-soak", action: "Run the soak test" };
const RELEASE = { type: "validation", title: "Release", ask: { options: ["Ship", "Delay"] } };
const PLACES = { kind: "choice", question: "Where?", options: ["Ship", "Delay"], default: "Ship" };

for (const name of ["Chromium", "Firefox"]) {
  describe.skipIf(lacks(name, `the card's keys in ${name}`))(name, () => {
    let browser: Browser;
    let site: Awaited<ReturnType<typeof serve>>;
    let page: Page;
    beforeAll(async () => {
      [browser, site] = await Promise.all([launchBidi(name), serve(hostFiles())]);
      page = await browser.newPage();
      await page.setViewport({ width: 900, height: 900 });
      await page.goto(site.url);
      await page.evaluate(fakeClock);
    }, 120_000);
    afterAll(async () => {
      await browser?.close();
      site?.server.close();
    });

    /** Asks on an empty page and presses the keys. Gives the answer, the error's code, or "unanswered". */
    async function answerWith({ spec, locale, early, keys }) {
      await page.evaluate(
        (spec, locale) =>
          new Promise((shown) => {
            app.replaceChildren();
            clock.step = 0;
            const mounted = hp.domHost(app);
            let replied = false;
            const host = async (prompt, options) => {
              const reply = mounted(prompt, options);
              setTimeout(shown);
              return reply.finally(() => {
                replied = true;
              });
            };
            const ended = hp.createHoldpoint({ host, locale }).stop(spec);
            const answer = ended.then(
              ({ value }) => value,
              ({ code }) => code,
            );
            window.answer = () => (replied ? answer : "unanswered");
          }),
        spec,
        locale,
      );
      for (const key of strokes(early)) await page.keyboard.press(key);
      await page.evaluate(() => Object.assign(clock, { now: clock.now + 1000 }));
      for (const key of strokes(keys)) await page.keyboard.press(key);
      return answerOf(await page.evaluate(() => window.answer()));
    }

    test.each(KEY_TABLE)("$name", async (row) => expect(await answerWith(row)).toEqual(row.answer));

    test("random typing that names no option, and is no yes, never gives one", async () => {
      // Words are made of the very keys, labels and yeses that must not be picked out of them.
      const piece = fc.constantFrom(..."abyonsAY12 ?,", "yes", "oui", "ship", "delay");
      const names = /^(?:[ab12]|ship|delay|y|yes|o|oui|)$/i;
      const typing = fc
        .array(piece, { minLength: 1, maxLength: 4 })
        .map((pieces) => pieces.join(""))
        .filter((text) => !names.test(text.trim()));
      const stop = fc.constantFrom(MUST, SHOULD, RELEASE, PLACES);
      await fc.assert(
        fc.asyncProperty(stop, fc.constantFrom("en", "fr"), typing, async (spec, locale, text) => {
          const answer = await answerWith({ spec, locale, keys: [text, "Enter"] });
          expect([true, "A", "B", "Ship", "Delay"]).not.toContain(answer);
        }),
        { numRuns: 40 },
      );
    }, 120_000);
  });
}
