import { describe, expect, test } from "vitest";
import { APPS, BUNDLERS, measure } from "./user-bundles.js";

describe.each(Object.keys(BUNDLERS))("bundled by %s", (bundler) => {
  test.each(Object.entries(APPS))("%s keeps to its dependencies and its budget, with no warning", async (name, app) => {
    const { kB, ...rest } = await measure(name, bundler);
    expect(rest).toEqual({ packages: app.packages, warnings: [] });
    expect(kB).toBeLessThan(app.budget);
  });
});
