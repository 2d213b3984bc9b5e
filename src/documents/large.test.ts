import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readLongLists } from "./long-lists.ts";
import { parseDocument } from "./parse.ts";
import { salvage } from "./salvage.ts";
import { scalarOf } from "./scalar.ts";
import { dataOf } from "./tree.ts";
import { parseYaml } from "./yaml-syntax.ts";
import { yamlTree } from "./yaml-tree.ts";

const sourceOf = (text) => ({ name: "spec", text });

describe("a large text that is broken throughout", () => {
  test.each([
    ["a: [", ","],
    ["", "a: @\n"],
    ['a: "', "\\q"],
    ["a: ", "&a "],
  ])("%j and then %j for ever is refused from its start, with its first error", (start, piece) => {
    const broken = (length) => parseYaml(sourceOf(`ok: 1\n${start}${piece.repeat(length / piece.length)}`), 32);
    const { error, unread } = broken(4_000_000);
    expect(unread).toBe(8192);
    expect(error).toEqual({ ...broken(20).error, isOneOfMany: true });
  });

  test("is still salvaged up to its first error, and the part that was not read is lost", () => {
    const { root, lost } = salvage(sourceOf(`{"a": 1, "b": [${",".repeat(100_000)}], "c": 3}`));
    expect(dataOf(root)).toEqual({ a: 1 });
    expect(lost).toMatchObject([{ key: "b" }, { offset: 8192 }]);
  });

  test("is not confused with a valid one that is cut deep inside its brackets", () => {
    const text = `a: ${"{b: [".repeat(14)}${'"x y", '.repeat(10_000)}${"]}".repeat(14)}`;
    expect(JSON.stringify(parseDocument(sourceOf(text)).value).match(/x y/g)).toHaveLength(10_000);
  });
});

describe("a long one-line list", () => {
  const rules = {
    maxDepth: 32,
    depthCode: "limit",
    maxSize: 3000,
    scalar: ({ source, type }) => (type === "PLAIN" ? scalarOf(source, false) : source),
  };
  const withoutNodes = (tree) =>
    JSON.stringify(tree, (key, value) =>
      key === "node" || key === "pair" ? undefined : value instanceof Map ? [...value] : value,
    );

  test("is read whole, and each item knows its line", () => {
    const numbers = Array.from({ length: 5000 }, (_, index) => index - 10.5);
    const source = sourceOf(`a: 1\nb: [${numbers.join(", ")},\n  007, ${"null,".repeat(50)}last]`);
    expect(readLongLists(source, rules)).toBeDefined();
    const { value, lineOf } = parseDocument(source);
    expect(value.b).toEqual([...numbers, "007", ...Array(50).fill(null), "last"]);
    expect([lineOf(["b", 4000]), lineOf(["b", 5020])]).toEqual([2, 3]);
  });

  test("is read just as the library would, or is left to it", () => {
    const word = fc.constantFrom("1", " -2.5", "1.10", " null", "true", "a-b", "1e3");
    const run = fc.array(word, { minLength: 34, maxLength: 60 }).map((words) => words.join(","));
    const odd = fc.constantFrom(..."\"'#[]{},:?", "\n  ", " #", ": ", "&x ", "*x", "!!str ", "");
    const around = fc.constantFrom(
      ...["a: [@]", "a: {@}", "a: @", "- @", 'a: ["@"]', "a: [1, # @\n  2]", "a: |\n  [@]", "[@]: x", "a: [k: @]"],
      `a: &x [@]\nb: [${"*x, ".repeat(15)}]`,
    );
    let taken = 0;
    const property = fc.property(around, fc.array(fc.oneof(run, odd), { maxLength: 4 }), (shape, pieces) => {
      const source = sourceOf(shape.replace("@", pieces.join("")));
      const quick = readLongLists(source, rules);
      if (!quick) return;
      taken++;
      const { contents, error } = parseYaml(source, rules.maxDepth);
      expect(error).toBeUndefined();
      expect(withoutNodes(quick)).toBe(withoutNodes(yamlTree(source, contents, rules)));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
    expect(taken).toBeGreaterThan(50);
  });
});
