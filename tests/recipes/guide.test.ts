import { expect, test } from "vitest";
import { readerOf } from "./reader.ts";

test("the guide can be followed from top to bottom", async () => {
  const reader = readerOf("docs/guide.md");
  reader.save("restart.yaml", "release.mjs", "holdpoint.yaml");

  const asked = await reader.run("ask", { input: "y\n" });
  expect(asked.stdout).toContain("restarting");
  expect(asked.stderr).not.toContain("warning");
  for (const input of ["n\n", ""]) {
    expect((await reader.start("ask", { input }).ended).stdout).not.toContain("restarting");
  }

  expect((await reader.start("leave").ended).code).toBe(3);
  expect((await reader.run("answer", { input: "y\n" })).stdout).toContain("incident-12");
  expect((await reader.run("again")).stdout).toMatch(/restarting\n.*restart-queue/s);

  const { stdout } = await reader.run("program", { input: "staging\n" });
  expect(stdout).toMatch(/\nbuilding\nsuspended\ndeploying to staging\ndone\n$/);

  expect((await reader.run("explain")).stdout).toMatch(/^free +git status\n.*\nMUST +git push\n/);
  expect(reader.unused()).toEqual([]);
});
