// @module-tag long
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/folder.ts";
import { CALLS, KEY_TABLE, OFFERS, strayLines, strokes, WAIT } from "../../../tests/support/key-table.ts";
import { KEYS, startPty } from "../../../tests/support/pty.ts";

const PROGRAM = fileURLToPath(new URL("fixtures/program.js", import.meta.url));
const bytesOf = (stroke) => (stroke.length > 1 && KEYS[stroke.replace("Arrow", "").toLowerCase()]) || stroke;
/** The end of a control that has been drawn, or of the program. Between two steps there is neither. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a drawing ends by turning wrapping back on
const AT_REST = /\x1b\[\?7h$|listeners left/;

/** Presses the keys, and gives the outcome. With `wandering`, it may come before the last key, or need Ctrl-D. */
async function outcomeOf({ spec, locale, early, keys, offers }, wandering = false) {
  const clock = join(folderWith({ clock: "0" }), "clock");
  using pty = startPty(
    process.execPath,
    [PROGRAM, JSON.stringify({ stops: [spec], locale, clock, offers })],
    offers && { rows: 50, cols: 120 },
  );
  let now = 0;
  async function press(stroke) {
    if (stroke === WAIT) {
      now += 1000;
      writeFileSync(`${clock}.next`, `${now}`);
      return renameSync(`${clock}.next`, clock);
    }
    const drawn = pty.raw().length;
    pty.type(bytesOf(stroke));
    // Every key redraws the control. Waiting for that keeps the keys apart, as a person's are.
    await expect.poll(() => pty.raw().slice(drawn), { interval: 2 }).toMatch(AT_REST);
  }

  await pty.waitFor(/\n└ {2}\S.*$/);
  for (const stroke of strokes([...(early ?? []), WAIT, ...keys, ...(wandering ? [KEYS.ctrlD] : [])])) {
    if (wandering && pty.raw().includes("outcome")) break;
    expect(await pty.text()).not.toContain("outcome");
    await press(stroke);
  }
  return /outcome 1: (.*)/.exec(await pty.waitFor("listeners left"))[1];
}

test.each(KEY_TABLE)("on a real terminal: $name", async (row) => {
  expect(await outcomeOf(row)).toBe(row.answer === "blocked" ? row.answer : JSON.stringify(row.answer));
});

test("on a real terminal, random lines at a tool call never give a yes, an edit or a grant", async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.values(CALLS)), strayLines, async (spec, keys) => {
      const reply = JSON.parse(await outcomeOf({ spec, keys, offers: OFFERS }, true));
      // The engine refuses a wrong phrase.
      expect([true, "push"]).not.toContain(reply.value);
      expect(reply.default ?? reply.input ?? reply.grant).toBeUndefined();
    }),
    { numRuns: 12 },
  );
}, 120_000);
