import { expect, test } from "vitest";
import { execute } from "../../../tests/support/cli.ts";

test.each([
  ["production\nyes\n", "Deployed to production."],
  ["staging\nno\n", "The person refused"],
  ["", "waiting for a person"],
])("examples/mcp.js, given %j, ends with %j", async (typed, ending) => {
  const { code, stdout } = await execute([process.execPath, "examples/mcp.js"], ".", typed);
  expect([code, stdout.trim().split("\n").at(-1)]).toEqual([0, expect.stringContaining(ending)]);
});
