import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseDocument } from "../src/documents/parse.ts";
import { decisions, HoldpointError, memoryJournal, pending, render, run } from "../src/index.ts";
import { within } from "../src/node/document/document.ts";
import { scriptedHost } from "../src/testing/index.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { edited, editsOf, expectPrintable, mangled } from "./edits.ts";

const folder = new URL("../examples/specs/", import.meta.url);
const files = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));

/** Every example, and what they leave out. */
const SPECS = [
  ...files.map((text) => parse(text)),
  { kind: "freeText", question: "Why?", minLength: 1, maxLength: 9, multiline: true, secret: false, default: "none" },
  { kind: "multiChoice", question: "Which?", options: [{ label: "a", value: 1 }, "b"], min: 1, max: 2, default: [1] },
  { tier: "MUST", key: "v1", condition: "x", requires: ["confirm"], context: { at: 1 }, volatile: ["context.at"] },
  {
    tier: "MAY",
    action: "Look",
    blocks: [
      { block: "list", items: [{ text: ["a", { glyph: "arrow" }], blocks: [{ block: "heading", text: "H" }] }] },
      { block: "fields", fields: [{ label: "a", value: "b", tone: "good" }] },
      { block: "table", columns: ["a"], rows: [["b"]] },
      { block: "meter", rows: [{ label: "a", ratio: 0.5, text: "half" }] },
    ],
  },
];

const specs = fc.tuple(fc.constantFrom(...SPECS), editsOf(SPECS)).map(([spec, edits]) => edited(spec, edits));

function expectRefusal(error) {
  if (!(error instanceof HoldpointError && ["invalid", "limit"].includes(error.code))) throw error;
  expectPrintable(error.message);
}

test("an edited spec is drawn or refused, and all that is said of it is safe to print", () => {
  const reached = { drawn: 0, refused: 0 };
  fc.assert(
    fc.property(specs, fc.constantFrom("box", "plain", "markdown", "html"), (spec, format) => {
      try {
        render(spec, { format, onWarning: expectPrintable });
        reached.drawn++;
      } catch (error) {
        expectRefusal(error);
        reached.refused++;
      }
    }),
  );
  expectReached(reached);
});

test("an edited spec that is taken can be listed from its journal, and replays to the same result", async () => {
  const reply = fc.constantFrom("a", "b", "1", "1, 2", "y", "n", "discard", "v1.2.3", "ticket=A-1", { default: true });
  const reached = { done: 0, suspended: 0, blocked: 0 };
  await fc.assert(
    fc.asyncProperty(specs, fc.array(reply, { maxLength: 4 }), async (spec, replies) => {
      const journal = memoryJournal();
      const pass = (host) => run((ctx) => ctx.stop(spec), { journal, host, now: () => 0 });
      const host = scriptedHost(replies);
      const first = await pass(host).catch(expectRefusal);
      for (const { refusal } of host.prompts) if (refusal) expectPrintable(refusal.message);
      if (!first) return void expect(await journal.read(0)).toEqual([]);
      reached[first.status]++;
      expect(await pending({ ...journal }, { now: () => 0 })).toEqual(first.pending ?? []);
      await decisions(journal);
      if (spec.secret !== true) expect(await pass()).toEqual(first);
    }),
  );
  expectReached({ done: reached.done, suspended: reached.suspended });
});

test("a mangled spec file is drawn, or refused with its name and a line that it has", async () => {
  const texts = [...files, ...SPECS.map((spec) => JSON.stringify(spec, null, 1))];
  const reached = { drawn: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(mangled(texts), async (text) => {
      try {
        const document = parseDocument({ name: "spec", text });
        await within(document, () => render(document.value));
        reached.drawn++;
      } catch (error) {
        expectRefusal(error);
        expect(error.message).toMatch(/^spec(:\d+)?: /);
        expect(error.line ?? 1).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length + 1);
        reached.refused++;
      }
    }),
  );
  expectReached(reached);
});
