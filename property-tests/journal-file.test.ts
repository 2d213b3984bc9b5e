// @module-tag long
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fileJournal } from "../src/journal/stores/file/journal.ts";
import { memoryJournal } from "../src/journal/stores/memory.ts";
import { recordOf } from "../src/testing/journal-conformance-case.ts";
import { journalPath } from "../tests/support/journals.ts";

// The second holds what looks like the end of a line, and all can be cut inside a character.
const records = [recordOf(1, 'é\n"}承\\'), recordOf(2, { file: "👩", hash: "a".repeat(64) }), recordOf(3, false)];

async function written() {
  const path = journalPath();
  for (const record of records) await fileJournal(path).append(record);
  const bytes = readFileSync(path);
  return { path, bytes, newlines: [...bytes.keys()].filter((offset) => bytes[offset] === 0x0a) };
}

test("a journal cut at any byte opens with every complete record, and the next append mends it", async () => {
  const { path, bytes, newlines } = await written();
  for (let length = 0; length < bytes.length; length++) {
    rmSync(path);
    writeFileSync(path, bytes.subarray(0, length));
    const complete = newlines.filter((offset) => offset <= length).length;
    const journal = fileJournal(path);
    expect(await journal.read(0), `cut at ${length}`).toEqual(records.slice(0, complete));
    if (complete === records.length) continue;
    expect(await journal.append(records[complete])).toBe(true);
    expect(readFileSync(path, "utf8")).toBe(bytes.toString("utf8", 0, newlines[complete] + 1));
  }
});

test("a bit flipped in any byte is caught, with its line", async () => {
  const { path, bytes, newlines } = await written();
  for (const offset of bytes.keys()) {
    rmSync(path);
    writeFileSync(path, bytes.with(offset, bytes[offset] ^ (1 << (offset % 8))));
    const line = newlines.findIndex((newline) => newline >= offset) + 1;
    await expect(fileJournal(path).read(0), `byte ${offset}`).rejects.toMatchObject({ code: "damaged", line });
  }
});

test("handles that read, append and crash in any order agree with a journal in memory", async () => {
  const path = journalPath();
  const action = fc.record({
    handle: fc.nat(2),
    does: fc.constantFrom("read", "append", "append", "crash"),
    behind: fc.oneof(fc.constant(0), fc.nat(4)),
    value: fc.jsonValue({ stringUnit: "binary", maxDepth: 2 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(action), async (actions) => {
      rmSync(path, { force: true });
      const model = memoryJournal();
      const handles = [fileJournal(path), fileJournal(path), fileJournal(path)];
      let torn = false;
      for (const { handle, does, behind, value } of actions) {
        const count = (await model.read(0)).length;
        const after = Math.max(0, count - behind);
        if (does === "read") expect(await handles[handle].read(after)).toEqual(await model.read(after));
        if (does === "append") {
          const added = await model.append(recordOf(after + 1, value));
          expect(await handles[handle].append(recordOf(after + 1, value))).toBe(added);
          torn &&= !added;
        }
        if (does === "crash" && !torn) {
          writeFileSync(path, JSON.stringify(recordOf(count + 1)).slice(0, 3 + behind * 15), { flag: "a" });
          handles[handle] = fileJournal(path);
          torn = true;
        }
      }
      expect(await fileJournal(path).read(0)).toEqual(await model.read(0));
    }),
  );
});
