import { diffArrays } from "diff/lib/diff/array.js";
import { expect, test, vi } from "vitest";
import { parseSpec } from "../parse.ts";

vi.mock("diff/lib/diff/array.js", { spy: true });

test("an edit's diff is worked out once, when a view is first read, though a hold and a key are drawn around it", () => {
  const call = { tool: "Edit", input: { file_path: "a.ts", old_string: "one", new_string: "two" } };
  const { stop } = parseSpec({ tier: "SHOULD", key: "eu", hold: { deadline: "1h" }, call }, {});
  const asked = stop.ask("answer");
  expect(diffArrays).not.toHaveBeenCalled();
  expect(JSON.stringify(asked.view.sections)).toMatch(/"eu".*"removed".*"Deadline"/);
  expect(stop.view).toEqual(asked.view);
  expect(diffArrays).toHaveBeenCalledOnce();
});
