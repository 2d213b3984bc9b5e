import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { CLI, holdpoint } from "../../../tests/support/cli.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { parseDocument } from "../../documents/parse.ts";

const PAGE = readFileSync(new URL("../../../docs/reference/policy.md", import.meta.url), "utf8");
const [, POLICY] = /```yaml\n(.*?)```/s.exec(PAGE);
const project = (policy = POLICY) => folderWith({ "holdpoint.yaml": policy });

test("explain prints what the manual shows", async () => {
  const [, line, output] = /\$ holdpoint explain '(.*?)'\n(.*?)```/s.exec(PAGE);
  expect(await holdpoint(project(), ["explain", line])).toEqual({ code: 0, stdout: output, stderr: "" });
});

test("--json gives the tier of the line and of each action", async () => {
  const { stdout } = await holdpoint(project(), ["explain", "--json", "git status; git push --force"]);
  expect(JSON.parse(stdout)).toMatchObject({
    tier: "deny",
    actions: [
      { text: "git status", tier: "free", rule: "git status *" },
      { text: "git push --force", tier: "deny", rule: "git push --force *", reason: "Open a pull request." },
    ],
  });
});

test("a line cannot forge a row of the output", async () => {
  const { stdout } = await holdpoint(project(), ["explain", "rm 'a\nfree    b\u001b[2J'"]);
  expect(stdout.split("\n")[0]).toBe("SHOULD  rm 'a\\u000afree    b\\u001b[2J'");
});

test("a wrong policy exits 2 with its line", async () => {
  const ran = await holdpoint(project("rules:\n  - { rnu: ls, tier: free }"), "explain ls");
  expect(ran).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(/holdpoint.yaml:2: .*"run"/) });
});

test("an editing tool is refused, with the way to try a path", async () => {
  const { code, stderr } = await holdpoint(project(), "explain --tool Write src/a.ts");
  expect([code, stderr]).toEqual([2, expect.stringContaining("holdpoint explain '> PATH'")]);
  expect((await holdpoint(project(), ["explain", "> src/a.ts"])).stdout).toContain("free: it runs unasked.");
});

test("the shipped JSON Schema is the one printed, takes the manual's policy and refuses a slip", async () => {
  const { stdout } = await holdpoint(project(), "schema policy");
  expect(readFileSync(join(CLI, "../policy.schema.json"), "utf8")).toBe(stdout);
  const schema = z.fromJSONSchema(JSON.parse(stdout));
  expect(schema.safeParse(parseDocument({ name: "policy", text: POLICY }).value).success).toBe(true);
  expect(schema.safeParse({ rules: [{ rnu: "ls", tier: "free" }] }).success).toBe(false);
  expect(schema.safeParse({ otherwise: "allow" }).success).toBe(false);
});
