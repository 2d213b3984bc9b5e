import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { HoldpointError } from "../src/common/error.ts";
import { parseDocument } from "../src/documents/parse.ts";

const parse = (text) => parseDocument({ name: "spec", text });

const text = fc.oneof(
  fc.string(),
  fc.constantFrom("}\n]", "a {\n  b\n}\n", "1.10", "007", "é 日本", "__proto__", "a: b"),
);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.dictionary(
      text.filter((key) => key !== "<<"),
      tie("data"),
      { maxKeys: 4 },
    ),
  ),
}));

test("what another library writes, as JSON or as YAML of either style, is read back the same", () => {
  fc.assert(
    fc.property(data, (value) => {
      const spec = { list: [1], data: value };
      const json = JSON.stringify(spec, null, "\t");
      const block = stringify({ data: value }, { lineWidth: 0 });
      const flow = stringify(spec, { collectionStyle: "flow", defaultStringType: "QUOTE_DOUBLE", lineWidth: 30 });
      for (const written of [json, flow, `list: [1]\n${block}`, `list: [\n  1\n]\n${block}`]) {
        expect(JSON.stringify(parse(written).value)).toBe(JSON.stringify(spec));
      }
    }),
  );
});

test("an unquoted figure is shown just as it was written", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[+-]?\d{1,22}(\.\d{1,20})?(e[+-]?\d{1,4})?$/), (figure) => {
      expect(String(parse(`[${figure}] # not JSON`).value?.[0])).toBe(figure);
    }),
  );
});

test("any text gives JSON data, or our error with a line that the file has", () => {
  const piece = fc.constantFrom(
    ..."{}[]:,-?|>#\"'\\\t\n\r ",
    "a",
    "b: ",
    "\n  ",
    "&x ",
    "*x",
    "!!set ",
    "<<: ",
    "---\n",
    "...",
    "\n}",
    "1",
    "\u001b",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 24 }), (written) => {
      try {
        const document = parse(written);
        expect(JSON.parse(JSON.stringify(document.value))).toEqual(document.value);
        document.lineOf(["b", 0]);
      } catch (error) {
        if (!(error instanceof HoldpointError)) throw error;
        expect(error.line ?? 1).toBeLessThanOrEqual(written.split(/\r\n?|\n/).length + 1);
        expect(error.message.split("\n").length).toBeLessThanOrEqual(2);
      }
    }),
  );
});
