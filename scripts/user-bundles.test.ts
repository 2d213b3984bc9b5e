import { describe, expect, test } from "vitest";
import { BUNDLERS, measure } from "./user-bundles.js";

describe.each(Object.keys(BUNDLERS))("bundled by %s", (bundler) => {
  test("holdpoint/renderers holds no dependency", async () => {
    const { kB, packages } = await measure("renderView", bundler);
    expect(packages).toEqual([]);
    expect(kB).toBeLessThan(12);
  });

  // The sizes below are ceilings against growth. The benchmark shows the targets, which are lower.
  test("render holds no XState", async () => {
    const { kB, packages } = await measure("render", bundler);
    expect(packages).toEqual(["diff", "valibot"]);
    expect(kB).toBeLessThan(44);
  });

  test("the core with the DOM host holds only what a browser needs", async () => {
    const { kB, packages } = await measure("core and DOM host", bundler);
    expect(packages).toEqual(["@noble/hashes", "diff", "valibot"]);
    expect(kB).toBeLessThan(112);
  });
});
