import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { renderView as built } from "../dist/renderers.js";
import { hardText } from "../property-tests/hard-text.ts";
import { renderView } from "../renderers/index.ts";

/** Whether drawing a title with the built package makes a segmenter or compiles the emoji expression. */
function loadsUnicode(title) {
  const program = `
    const loaded = new Set();
    const construct = (Real, args) => {
      if (Real.name === "Segmenter") loaded.add("segmenter");
      else if (/RGI_Emoji/.test(args[0])) loaded.add("emoji");
      return new Real(...args);
    };
    Intl.Segmenter = new Proxy(Intl.Segmenter, { construct });
    globalThis.RegExp = new Proxy(RegExp, { construct });
    const { renderView } = await import("holdpoint/renderers");
    renderView({ title: process.argv[1], sections: [] });
    console.log([...loaded].join());`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", program, title], { encoding: "utf8" }).trim();
}

test.each(["plain", "déjà vu — e\u0301\tx\r\n\x1b[1my", "部署 🚀 ⚠\ufe0f", "👩\u200d💻 🇯🇵 👍🏽 ok"])(
  "%j needs neither",
  (title) => {
    expect(loadsUnicode(title)).toBe("");
  },
);

test("a conjunct loads both", () => {
  expect(loadsUnicode("क्षि")).toBe("segmenter,emoji");
});

test("the build draws what the source does", () => {
  fc.assert(
    fc.property(hardText, (title) => {
      expect(built({ title, sections: [] })).toBe(renderView({ title, sections: [] }));
    }),
  );
});

test("string-width's licence is shipped", () => {
  expect(readFileSync("dist/licenses/string-width.txt", "utf8")).toContain("Permission is hereby granted");
});
