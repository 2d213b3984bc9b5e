import { expect, test } from "vitest";
import { projectWith } from "../../../tests/support/policy.ts";

test.each([
  ["changes folder thousands of times", `${"cd a; ".repeat(2000)}echo > x`],
  ["is too deep for the parser", `echo $((${"1+".repeat(30_000)}1))`],
  ["nests hundreds of substitutions", `${"echo $(".repeat(500)}${")".repeat(500)}`],
  ["has a hundred wrappers", `${"sudo ".repeat(100)}x`],
])("a line that %s is at least a SHOULD", async (_, command) => {
  const { line } = await projectWith('rules: [{ run: "git push *", tier: MUST }]\notherwise: free');
  expect(line(command).tier).toBe("SHOULD");
});
