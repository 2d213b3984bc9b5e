import { describe, expect, test } from "vitest";
import { invalid } from "../common/messages.ts";
import { withLine } from "./document.ts";
import { parseDocument } from "./parse.ts";

const parse = (text, name = "spec.yaml") => parseDocument({ name, text });
const read = (text, name?) => parse(text, name).value;

describe("YAML as people write it", () => {
  test("a closing bracket may stand under its key", () => {
    expect(read("data: {\n  steps: [\n    one\n  ]\n}\nnext: [\n  two\n] # done\n")).toEqual({
      data: { steps: ["one"] },
      next: ["two"],
    });
  });

  test("so may several brackets, on a line that goes on", () => {
    expect(read("steps: [{\n  a: 1\n}, {\n  a: 2\n}]\n")).toEqual({ steps: [{ a: 1 }, { a: 2 }] });
  });

  test("code in a text keeps its own closing brackets where they were", () => {
    const text = "a: {\n  b: <n>\n}\ncode: |\n  if (x) {\n  }\ntail: | # a hunk\n  }\n  more\nlast: &z end\ncopy: *z\n";
    expect(read(text)).toEqual({ a: { b: "<n>" }, code: "if (x) {\n}\n", tail: "}\nmore\n", last: "end", copy: "end" });
  });

  test("unfilled templates load", () => {
    expect(read("a: {n}\nb: [...]\nc: { /* later */ }\nd: {{name}}\ne: {true|false}\nf: {[x, y]}")).toEqual({
      a: { n: null },
      b: ["..."],
      c: { "/* later */": null },
      d: { "{name}": null },
      e: { "true|false": null },
      f: { "[x, y]": null },
    });
  });

  test.each(["1.10", "007", "12e4567", "1e3", "0x1F", "+12", "12345678901234567890", ".inf", "2031-02-03", "no"])(
    "%s stays as it was written",
    (text) => {
      expect(read(`a: ${text}`)).toEqual({ a: text });
    },
  );

  test("numbers, booleans and null are themselves, and keys are text", () => {
    expect(read('a: [12, -0.85, True, ~, "3"]\n1.10: x\nnull:')).toEqual({
      a: [12, -0.85, true, null, "3"],
      "1.10": "x",
      null: null,
    });
  });

  test("a number field's figures are numbers however they are spelt", () => {
    expect(read("{default: 0.50, type: number, min: +0.0, max: 1e3}")).toEqual({
      type: "number",
      default: 0.5,
      min: 0,
      max: 1000,
    });
  });

  test("tags give only JSON data", () => {
    expect(read("a: !!binary aGk=\nb: !!set {x}\nc: !!timestamp 2031-02-03\nd: !!str 3\ne: !!float 1.50")).toEqual({
      a: "aGk=",
      b: { x: null },
      c: "2031-02-03",
      d: "3",
      e: 1.5,
    });
  });

  test("a map's own keys win over merged ones", () => {
    expect(read("base: &b {x: 1, y: 2}\nmine: {y: 3, <<: *b}")).toEqual({ base: { x: 1, y: 2 }, mine: { x: 1, y: 3 } });
  });

  test("__proto__ is just a key", () => {
    expect(JSON.stringify(read("__proto__: {tier: MAY}"))).toBe('{"__proto__":{"tier":"MAY"}}');
  });

  test("document markers around one document are no second document", () => {
    expect(read("---\na: 1\n---\n")).toEqual({ a: 1 });
  });
});

test("JSON keeps the digits of a long number, and its other numbers", () => {
  expect(read('{\n\t"id": 12345678901234567890,\n\t"n": 1.0, "big": 1e999, "third": 0.3333333333333333\n}')).toEqual({
    id: "12345678901234567890",
    n: 1,
    big: "1e999",
    third: 1 / 3,
  });
});

describe("a fault has its line and its fix", () => {
  const bomb = [
    "a0: &a0 [lol]",
    ...Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`),
  ];

  test.each([
    ["a: 1\nb:\n\tc: 2", /^spec.yaml:3: .*\nIndent with spaces/],
    ["a: {\n\tb: 1\n}", /^spec.yaml:2: .*\nIndent with spaces/],
    ["```yaml\na: 1\n```", /^spec.yaml:1: .*\nRemove the Markdown code fence/],
    ["a: 1\nb:\u00a02\nc: 3", /^spec.yaml:2: .*\nReplace the no-break space/],
    ["a: 1\nb: note: this", /^spec.yaml:2: .*\n.*put quotes/],
    ['a: 1\r\nb: "C:\\dir"', /^spec.yaml:2: .*\nDouble the backslash/],
    ["a: 1\nb: [1, 2", /^spec.yaml:2: .*\nClose the \{ or \[/],
    ["a: one\n}", /^spec.yaml:2: not valid YAML/],
    ["a: 1\nb: \u001b[2J", /^spec.yaml:2: .*\nWrite a control character as an escape/],
    [
      `a: &a ${"[".repeat(20)}${"]".repeat(20)}\nb: ${"[".repeat(20)}*a${"]".repeat(20)}`,
      /^spec.yaml:2: is nested over/,
    ],
    ["a: 1\nb: 2\na: 3", /^spec.yaml:3: repeats the key "a"/],
    ['{"tier": "MUST",\n"tier": "MAY"}', /^spec.yaml:2: repeats the key "tier"/],
    ["a: 1\nrisk: !high", /^spec.yaml:2: .* as a tag. Put quotes/],
    ["a: 1\nfiles: *.ts", /^spec.yaml:2: .* as an alias/],
    ["a: 1\n---\nb: 2", /^spec.yaml:3: starts a second document/],
    ["a: &x\n  - *x", /^spec.yaml:2: .*Remove the cycle/],
    [bomb.join("\n"), /^spec.yaml:\d: aliases expand it past the limit of 4 MiB/],
    [`a: ${"[".repeat(100_000)}`, /^spec.yaml:1: is nested over the limit/],
    ["[".repeat(100_000) + "]".repeat(100_000), /^spec.yaml:1: is nested over the limit/],
    ["# nothing yet\n", /^spec.yaml: is empty/],
  ])("case %#", (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  test.each([
    '{\n"a": 1,\n}',
    '{\n"a": 1,\n// why\n"b": 2}',
    '{"first key": 1,\n"a": [1,\n], "more and more": 2}',
    '{\n"a":\n[',
  ])("a .json file is held to JSON: %j", (text) => {
    expect(() => parse(text, "spec.json")).toThrow(/^spec.json:3: not valid JSON: [^\n]+\nUse double quotes[^\n]+$/);
  });

  test("an error's path leads to its line, or to that of the nearest value around it", () => {
    const document = parse("type: x\ndata: {\n  a: [1]\n}\nask:\n  options:\n    - one\n    - label: two\n");
    const at = (...path) => (withLine(document, invalid(path, "is wrong.")) as Error).message;
    expect(at("ask", "options", 1, "key")).toBe("spec.yaml:8: ask.options[1].key: is wrong.");
    expect(at("data", "a")).toBe("spec.yaml:3: data.a: is wrong.");
    expect(at("title")).toBe("spec.yaml: title: is wrong.");
  });
});
