// @module-tag long
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";

async function output(name, typed) {
  const running = promisify(execFile)(process.execPath, [`examples/${name}.js`], { env: {} });
  running.child.stdin.end(typed);
  return (await running).stdout;
}

describe.each(["ai-sdk", "openai-agents", "langgraph"])("examples/%s.js, on the built package,", (name) => {
  test.each([
    ["production\nyes\n", "Deployed to production.\n"],
    ["staging\nno\n", "The person refused this call to deploy, so it did not run.\n"],
  ])("given %j prints %j", async (typed, printed) => {
    expect(await output(name, typed)).toBe(printed);
  });
});
