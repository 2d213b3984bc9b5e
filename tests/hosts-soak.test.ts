// @module-tag long
import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { terminalHost } from "../src/hosts/terminal/host.ts";
import { createHoldpoint } from "../src/index.ts";
import { fakeTerminal } from "./support/fake-terminal.ts";
import { hostFiles, live, useTabs } from "./support/pages.ts";
import { soak } from "./support/soak.ts";

const question = (round) => ({ kind: "freeText", question: `Name ${round}?` });
const listeners = (...emitters) =>
  emitters.map((each) => each.eventNames().map((name) => [name, each.listenerCount(name)]));

/** Gives the host the long-lived signal itself, as a program that calls it directly may. */
function ctxOn(host, signal, watch) {
  return createHoldpoint({
    host(prompt) {
      watch(prompt, prompt.view);
      return host(prompt, { signal });
    },
  });
}

test.each([false, true])("a terminal keeps nothing of a prompt that has ended (line mode: %s)", (lineMode) =>
  soak((signal, watch) => {
    const terminal = fakeTerminal({ lineMode });
    const ctx = ctxOn(terminal.host, signal, watch);
    let first: unknown;
    return async (round) => {
      await ctx.breakpoint({ type: "info-only", title: "Built", data: { summary: "All green" } });
      const asked = ctx.ask(question(round));
      await terminal.waitFor(new RegExp(`Name ${round}\\?`));
      await terminal.ready();
      await terminal.press("x", "\r");
      expect(await asked).toBe("x");
      first ??= listeners(terminal.input, process);
      expect(listeners(terminal.input, process)).toEqual(first);
    };
  }),
);

test("a pipe keeps nothing of a prompt that has ended", () =>
  soak((signal, watch) => {
    const [input, output] = [new PassThrough(), new PassThrough().resume()];
    const ctx = ctxOn(terminalHost({ input, output }), signal, watch);
    let first: unknown;
    return async (round) => {
      input.write("x\n");
      expect(await ctx.ask(question(round))).toBe("x");
      first ??= listeners(input, output, process);
      expect(listeners(input, output, process)).toEqual(first);
    };
  }));

describe("a card", { tags: ["chromium"] }, () => {
  const open = useTabs(hostFiles);

  test("keeps neither the prompts nor the signals of stops that have ended, and adds no listener to the page", async () => {
    const page = await open();
    const devtools = await page.context().newCDPSession(page);
    await page.evaluate(() => {
      window.refs = [];
      window.ctx = hp.createHoldpoint({
        signal: new AbortController().signal,
        host(prompt, context) {
          refs.push(new WeakRef(prompt), new WeakRef(context.signal));
          return host(prompt, context);
        },
      });
    });

    async function answerSome(count) {
      for (let round = 0; round < count; round++) {
        await page.evaluate((spec) => void ctx.ask(spec), question(round));
        await live(page).getByRole("textbox").fill("x");
        await page.keyboard.press("Enter");
        await page.locator(".hp-live").waitFor({ state: "detached" });
      }
    }

    async function pageListeners() {
      const expression = "[window, document].flatMap((each) => Object.values(getEventListeners(each)).flat()).length";
      return (await devtools.send("Runtime.evaluate", { expression, includeCommandLineAPI: true })).result.value;
    }

    await answerSome(2);
    const before = await pageListeners();
    await answerSome(8);
    expect(await pageListeners()).toBe(before);
    await expect
      .poll(
        async () => {
          await devtools.send("HeapProfiler.collectGarbage");
          return page.evaluate(() => [refs.length, refs.slice(0, 16).filter((ref) => ref.deref()).length]);
        },
        { timeout: 15_000 },
      )
      .toEqual([20, 0]);
  });
});
