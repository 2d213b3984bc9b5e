import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { holdpoint } from "../../../tests/support/cli.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { render } from "../../stops/render.ts";

const PATH = "examples/specs/plan-review.yaml";
const TEXT = readFileSync(PATH, "utf8");

test("draws what the library draws, from a file or from stdin, with each flag", async () => {
  expect(await holdpoint(".", ["render", PATH])).toEqual({ code: 0, stdout: `${render(parse(TEXT))}\n`, stderr: "" });
  const narrow = await holdpoint(".", "render - --width=40 --ascii --locale fr", JSON.stringify(parse(TEXT)));
  expect(narrow.stdout).toBe(`${render(parse(TEXT), { width: 40, ascii: true, locale: "fr" })}\n`);
  expect((await holdpoint(".", "render - --format html", TEXT)).stdout).toBe(
    `${render(parse(TEXT), { format: "html" })}\n`,
  );
});

test("a warning goes to stderr, and --strict makes it an error", async () => {
  const spec = "tier: SHOULD\naction: Run QA\ndetails: It takes a minute.";
  expect(await holdpoint(".", "render -", spec)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^warning: risk: /),
  });
  expect(await holdpoint(".", "render - --strict", spec)).toMatchObject({ code: 2, stdout: "" });
});

test.each([
  ["# a plan\ntype: plan-reveiw", /^holdpoint: a.yaml:2: .*Did you mean "plan-review"/],
  [
    "type: validation\nask:\n  options: [a1, a2, a3, a4]",
    /^holdpoint: a.yaml:3: .*Maximum 3 options \+ 1 free response/,
  ],
  ["type: validation\ntitle: Fix: it", /^holdpoint: a.yaml:2: not valid YAML/],
  [`type: info-only\ndata: ${"[".repeat(40)}${"]".repeat(40)}`, /^holdpoint: a.yaml:2: .*32 deep/],
])("bad input gets its place, and exit 2: case %#", async (text, message) => {
  expect(await holdpoint(folderWith({ "a.yaml": text }), "render a.yaml")).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
