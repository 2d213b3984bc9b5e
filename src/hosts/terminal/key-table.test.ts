import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/folder.ts";
import { KEY_TABLE, strokes } from "../../../tests/support/key-table.ts";
import { KEYS, startPty } from "../../../tests/support/pty.ts";

const PROGRAM = fileURLToPath(new URL("fixtures/program.js", import.meta.url));
const bytesOf = (stroke) => (stroke.length > 1 && KEYS[stroke.replace("Arrow", "").toLowerCase()]) || stroke;

test.each(KEY_TABLE)("on a real terminal: $name", async ({ spec, locale, early, keys, answer }) => {
  const clock = join(folderWith({ clock: "0" }), "clock");
  using pty = startPty(process.execPath, [PROGRAM, JSON.stringify({ stops: [spec], locale, clock })]);
  async function press(stroke) {
    const drawn = pty.raw().length;
    pty.type(bytesOf(stroke));
    // Every key redraws the control. Waiting for that keeps the keys apart, as a person's are.
    await expect.poll(() => pty.raw().length, { interval: 2, timeout: 30_000 }).toBeGreaterThan(drawn);
  }

  await pty.waitFor(/\n└ {2}\S.*$/);
  for (const stroke of strokes(early)) await press(stroke);
  writeFileSync(`${clock}.next`, "1000");
  renameSync(`${clock}.next`, clock);
  for (const stroke of strokes(keys)) {
    expect(await pty.text()).not.toContain("outcome");
    await press(stroke);
  }
  const [, outcome] = /outcome 1: (.*)/.exec(await pty.waitFor("listeners left"));
  expect(outcome).toBe(answer === "blocked" ? answer : JSON.stringify(answer));
});
