import { expect, test } from "vitest";
import { renderView } from "../../../renderers/index.ts";
import { describeData } from "./data.ts";

const drawn = (value, locale = "en") =>
  renderView({ title: "T", sections: [describeData(value, locale)] }, { format: "plain" })
    .split("\n")
    .slice(2)
    .map((line) => line.replace(/(\S) +/g, "$1 "));

test("short members come first, and long ones get a heading", () => {
  expect(drawn({ limits: { per_minute: 600, burst: 20 }, dry_run: false, regions: ["eu", "us"] })).toEqual([
    "  Dry run: No",
    "  Regions: eu, us",
    "",
    "Limits",
    "  Per minute: 600",
    "  Burst: 20",
  ]);
});

test("a key that is not in snake case stays as written", () => {
  expect(drawn({ NODE_ENV: "test", "src/a_b.ts": 1, user_id: 0 })).toEqual([
    "  NODE_ENV: test",
    "  src/a_b.ts: 1",
    "  User ID: 0",
  ]);
});

test("nothing, a blank and a placeholder are put in words", () => {
  const value = { a: null, b: [], c: "", d: { slug: null }, e: undefined };
  expect(drawn(value)).toEqual(["  A: (none)", "  B: (none)", "  C: (empty)", "  D: {slug}"]);
  expect(drawn(null, "fr")).toEqual(["  (aucun)"]);
});

test("members that hold commas are not joined by commas", () => {
  expect(drawn({ names: ["a, b", "c"] })).toEqual(["Names", "  - a, b", "  - c"]);
});

test("records that are alike make a table, whose gaps stay empty", () => {
  const records = JSON.parse('[{"id": 1, "constructor": "x", "__proto__": "y"}, {"id": 2}]');
  expect(describeData(records, "en")).toEqual([
    {
      block: "table",
      columns: ["ID", "Constructor", "__proto__"],
      rows: [
        ["1", "x", "y"],
        ["2", "", ""],
      ],
    },
  ]);
});

test("records that are unlike make a list", () => {
  expect(drawn([{ a: 1, b: 2 }, { c: 3 }])).toEqual(["  - A: 1", "    B: 2", "  - C: 3"]);
});
