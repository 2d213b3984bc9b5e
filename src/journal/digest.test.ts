import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { journalPath } from "../../tests/support/journals.ts";
import { memoryJournal, run } from "../index.ts";
import { digestOf } from "./digest.ts";
import { fileJournal } from "./stores/file/journal.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test.each(["a", "é", "🚀", "\ud83d"])(
  "a stop about %j has one digest, whichever store's hash makes it",
  async (text) => {
    const spec = { id: "ship", kind: "confirm", question: `Ship ${text}?` };
    for (const journal of [memoryJournal(), fileJournal(journalPath())]) {
      await run((ctx) => ctx.ask(spec), { journal });
      expect((await journal.read(0))[0].digest).toBe(sha256(JSON.stringify(spec)));
    }
  },
);

test("a volatile path can name an item of a list, or a member of one", () => {
  const value = { list: [{ at: 1, b: 2 }, "gone", 3], a: null };
  expect(digestOf(value, ["list.0.at", "list.1"])).toBe(sha256('{"a":null,"list":[{"b":2},3]}'));
});

test("any key and any text is written as JSON writes it", () => {
  const unit = fc.oneof(fc.constantFrom(...' !"#[\\]\x1f\x7f'), fc.nat(0xffff).map(String.fromCharCode));
  const text = fc.string({ unit, maxLength: 3 });
  fc.assert(
    fc.property(text, text, (key, value) => digestOf({ [key]: value }) === sha256(JSON.stringify({ [key]: value }))),
    { examples: [["\ud7ff", "\ud800"]] },
  );
});
