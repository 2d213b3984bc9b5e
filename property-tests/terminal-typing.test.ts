// @module-tag long
import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { terminalHost } from "../src/hosts/terminal/host.ts";
import { createHoldpoint } from "../src/index.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { answerOf } from "../tests/support/key-table.ts";

const YES = { y: true, yes: true };
const MENU = { a: "A", 1: "A", ship: "A", b: "B", 2: "B", delay: "B" };

/** A spec, its locale, and every text that may give an option or a yes. */
const STOPS = [
  [{ tier: "MUST", condition: "agreed" }, "en", YES],
  [{ tier: "SHOULD", action: "Soak" }, "fr", { ...YES, o: true, oui: true }],
  [{ type: "validation", ask: { options: ["Ship", "Delay"] } }, "en", MENU],
  [{ kind: "choice", question: "?", options: [10, 20], default: 20 }, "en", { a: 10, 10: 10, b: 20, 20: 20 }],
  [{ kind: "fileSelect", question: "?", files: ["ship", "notes"] }, "en", { ship: "ship", notes: "notes" }],
];

const WORDS = ["y", "Y", "yes", "o", "oui", "a", "b", "1", "2", "10", "0", "Ship", "delay", "n", "no", "ｙ", "２"];
const piece = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...WORDS) }, fc.constantFrom(..." ,.!est-é"));
const typing = fc.string({ unit: piece, minLength: 1, maxLength: 3 }).filter((text) => text.trim() !== "");

/** Types the text and Enter, with the first `early` keys inside the settling time. Ctrl-D then ends what is left. */
async function answerTo(spec, locale, lineMode, text, early) {
  let now = 0;
  using _clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const input = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {} });
  const output = Object.assign(new PassThrough(), { isTTY: true, columns: 80, rows: 60 });
  const ready = new Promise((resolve) => output.on("data", (data) => /◆|^> $/.test(String(data)) && resolve()));
  const outcome = createHoldpoint({ host: terminalHost({ input, output, lineMode }), locale })
    .stop(spec)
    .then(
      ({ value }) => answerOf(value),
      () => undefined,
    );
  await ready;
  const keys = [...text];
  for (const [at, key] of [...keys, "\r"].entries()) {
    if (at === Math.min(early, keys.length)) now += 1000;
    input.write(key);
    await nextTurn();
  }
  input.end();
  return await outcome;
}

test("typing gives an option or a yes only if all of it is that option's key, its label or a yes", async () => {
  const reached = { named: 0, unnamed: 0 };
  const property = fc.asyncProperty(
    fc.constantFrom(...STOPS),
    fc.boolean(),
    typing,
    fc.nat(4),
    async ([spec, locale, names], lineMode, text, early) => {
      // Line mode shows a file list with its keys, so there they count too.
      const keyed = lineMode && spec.files && { a: "ship", 1: "ship", b: "notes", 2: "notes" };
      const named = { ...names, ...keyed }[text.normalize("NFKC").trim().toLowerCase()];
      const answer = await answerTo(spec, locale, lineMode, text, early);
      reached[named === undefined ? "unnamed" : "named"]++;
      expect(answer === false || answer?.free ? undefined : answer).toBe(named);
    },
  );
  await fc.assert(property);
  expectReached(reached);
}, 120_000);
