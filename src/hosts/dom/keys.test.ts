import fc from "fast-check";
import type { Browser, Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../../../playground/serve.js";
import { launchBidi } from "../../../tests/support/browser.ts";
import { answerOf, CALLS, KEY_TABLE, OFFERS, strayLines, strokes, WAIT } from "../../../tests/support/key-table.ts";
import { fakeClock, hostFiles } from "../../../tests/support/pages.ts";

const MUST = { tier: "MUST", id: "release-gate", condition: "it is signed off" };
const SHOULD = { tier: "SHOULD", id: "build-soak", action: "Run the soak test" };
const RELEASE = { type: "validation", title: "Release", ask: { options: ["Ship", "Delay"] } };
const PLACES = { kind: "choice", question: "Where?", options: ["Ship", "Delay"], default: "Ship" };

for (const name of ["Chromium", "Firefox"]) {
  describe(name, { tags: [name === "Firefox" ? "firefox" : "chromium"] }, () => {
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
    async function answerWith({ spec, locale, early, keys, offers }) {
      await page.evaluate(
        (spec, locale, offers) =>
          new Promise((shown) => {
            app.replaceChildren();
            clock.step = 0;
            const mounted = hp.domHost(app);
            let replied = false;
            const host = async (prompt, options) => {
              setTimeout(shown);
              const { via, ...reply } = await mounted({ ...prompt, offers }, options);
              replied = reply;
              return offers ? { defer: true } : reply;
            };
            const ended = hp.createHoldpoint({ host, locale }).stop(spec);
            const answer = ended.then(
              ({ value }) => value,
              ({ code }) => code,
            );
            window.answer = () => (replied ? (offers ? replied : answer) : "unanswered");
          }),
        spec,
        locale,
        offers,
      );
      for (const key of strokes(early)) await page.keyboard.press(key);
      const wait = () => page.evaluate(() => Object.assign(clock, { now: clock.now + 1000 }));
      for (const key of strokes([WAIT, ...keys])) await (key === WAIT ? wait() : page.keyboard.press(key));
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

    test("random lines at a tool call never give a yes, an edit or a grant", async () => {
      await fc.assert(
        fc.asyncProperty(fc.constantFrom(...Object.values(CALLS)), strayLines, async (spec, keys) => {
          const reply = await answerWith({ spec, keys, offers: OFFERS });
          // The engine refuses a wrong phrase.
          expect([true, "push"]).not.toContain(reply.value);
          expect(reply.default ?? reply.input ?? reply.grant).toBeUndefined();
        }),
        { numRuns: 20 },
      );
    }, 120_000);
  });
}
