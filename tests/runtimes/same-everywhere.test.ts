import { beforeAll, describe, expect, test } from "vitest";
import { render } from "../../src/index.ts";
import { specSchemas } from "../../src/stops/schemas.ts";
import { corpus } from "./corpus.ts";
import { inBun, inChromium, inDeno, inNode, inWorkerd } from "./runtimes.ts";

let node: ReturnType<typeof inNode>;
beforeAll(() => {
  node = inNode(corpus);
});

test("the corpus has every type, tier and kind", () => {
  const names = Object.values(corpus.specs).map(({ type, tier, kind }) => type ?? tier ?? kind);
  expect(new Set(names)).toEqual(new Set(Object.keys(specSchemas)));
});

describe("in Node, the built package", () => {
  test("draws what the source draws", () => {
    expect(Object.keys(node.drawings)).toHaveLength(Object.keys(corpus.specs).length * 12);
    for (const [label, drawing] of Object.entries(node.drawings)) {
      const [name, options] = label.split(" ");
      expect(drawing, label).toBe(render(corpus.specs[name], JSON.parse(options)));
    }
  });

  test("refuses each bad spec", () => {
    expect(node.refusals).toMatchObject(corpus.badSpecs.map(() => ({ name: "HoldpointError", code: "invalid" })));
  });

  test("finishes the run with what was typed, and does its step once", () => {
    const { result, replayed, builds } = node.journaled;
    expect(result).toMatchObject({
      status: "done",
      value: {
        build: 1,
        "info-only": null,
        "plan-review": { selected: "B" },
        decomposition: { selected: "B", modification: { selected: "C" } },
        family: { selected: "free", freeText: "Ship it 🚀 on Monday" },
        must: true,
        should: false,
        may: true,
        choice: "production",
        "multi-choice": ["Frankfurt", "São Paulo"],
        "free-text": "v1.2.3",
        "parameter-form": { ticket: "OPS-7", replicas: 5, strategy: "canary" },
      },
    });
    expect(replayed).toEqual(result);
    expect(builds).toBe(1);
  });
});

test.each([
  ["Deno", inDeno],
  ["Bun", inBun],
  ["workerd", inWorkerd],
])("%s gives the same drawings, refusals and journal", { tags: ["runtimes"] }, async (_name, exerciseIn) => {
  expect(await exerciseIn(corpus)).toEqual(node);
});

test("Chromium gives the same", { tags: ["chromium"] }, async () => {
  expect(await inChromium(corpus)).toEqual(node);
});
