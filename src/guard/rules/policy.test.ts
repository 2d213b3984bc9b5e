import { describe, expect, test } from "vitest";
import { expectEach } from "../../../tests/support/pretend-disk.ts";
import { pretendPolicy } from "../../../tests/support/pretend-policy.ts";
import { policyFrom } from "./policy.ts";

/** What the guard is given for a call under these rules. */
async function ruleOf(policy: object) {
  const { call } = await pretendPolicy(policy);
  const rule = policyFrom(({ tool, input, bareName }) => call(tool, input, { bareName }))["*"];
  const held = (name: string, input, bareName?) => rule(input, { id: "1", name, input, bareName });
  return { frees: rule.frees, held, line: (command: string) => held("Bash", { command }) };
}

test("a rule for a tool holds it by any of its names, and holds no other", async () => {
  const { held } = await ruleOf({
    rules: [
      { tool: ["a", "Deploy*"], tier: "MUST" },
      { tool: "shell", run: "ls", tier: "deny" },
    ],
    otherwise: "free",
  });
  expect([held("deployAll", {}), held("ops.deploy", {}, "deploy"), held("deploy.all", {}, "all")]).toMatchObject(
    Array(3).fill({ tier: "MUST" }),
  );
  expect([held("other", {}), held("Bash", { command: "ls" })]).toEqual([false, false]);
});

test("a tool may be left unguarded only if no call to it can be held", async () => {
  const { frees } = await ruleOf({ rules: [{ tool: "deploy", tier: "MAY" }], otherwise: "free" });
  expectEach(frees, { search: true, deploy: false, Bash: false, Write: false });
});

test("a call needs a grant for each part that is held, and takes none if one part cannot be granted", async () => {
  const { held, line } = await ruleOf({ rules: [{ run: "ls *", tier: "free" }] });
  expectEach((command) => line(command).judged.needs, {
    "ls; make; git commit; make": [{ command: "make" }, { command: "git commit" }],
    "make; sudo make": [],
    "make >a": [],
  });
  expect(held("Write", { path: "src/a.ts", content: "" }).judged.needs).toEqual([{ folder: "/app/src/" }]);
  expect(held("Write", { path: "holdpoint.yaml", content: "" }).judged.needs).toEqual([]);
  expect(held("deploy", {}).judged.needs).toEqual([{}]);
});

test("no grant covers a command that a stricter rule may turn out to hold", async () => {
  const { line } = await ruleOf({
    rules: [
      { run: "make a *", tier: "SHOULD" },
      { run: "git push --force *", tier: "deny" },
    ],
  });
  expect(line("git push $x")).toMatchObject({ tier: "SHOULD", judged: { needs: [] } });
});

describe("the terms of a line", () => {
  const must = (run: string, hold: object) => ({ run, tier: "MUST", hold });
  const POLICY = {
    deadline: "1h",
    rules: [
      must("a", { quorum: 2, approvers: ["lead", "ops", "qa"], deadline: "10m" }),
      must("b", { quorum: 3, deadline: "2h" }),
      must("c", { except: ["qa"] }),
      { run: "d", tier: "MUST", phrase: " go " },
    ],
  };

  test("have the largest quorum and the nearest deadline, in any order", async () => {
    const { line } = await ruleOf(POLICY);
    for (const command of ["a; b", "b; a"])
      expect(line(command).hold).toEqual({ quorum: 3, approvers: ["lead", "ops", "qa"], deadline: "10m" });
    expect(line("d; d")).toEqual({ tier: "MUST", phrase: "go", hold: { deadline: "1h" }, judged: expect.anything() });
  });

  test("deny it if too few people are left to meet them", async () => {
    const { line } = await ruleOf(POLICY);
    expect([line("a; c").tier, line("a; b; c").tier]).toEqual(["MUST", "deny"]);
    expect(line("a; b; c").why("en")).not.toBe("");
  });

  test("are none where its rules have none", async () => {
    expect((await pretendPolicy({})).line("a")).toStrictEqual({
      tier: "SHOULD",
      actions: [expect.objectContaining({ cause: "otherwise" })],
    });
  });
});

describe("the reason", () => {
  const POLICY = {
    rules: [
      { run: "ls", tier: "free" },
      { run: "rm *", tier: "deny", reason: "Keep it." },
      { run: "git push *", tier: "MUST" },
    ],
  };

  test("for a hold names the parts that are held, strictest first, and counts those past eight", async () => {
    const { line } = await ruleOf(POLICY);
    const values = (command) =>
      line(command)
        .judged.why("en")
        .fields.map(({ value }) => value);
    expect(values("ls; make; git push")).toEqual([
      "git push",
      expect.stringContaining("git push *"),
      "make",
      expect.any(String),
    ]);
    expect(values("a;b;c;d;e;f;g;h")).toHaveLength(16);
    expect(values("a;b;c;d;e;f;g;h;i;j").slice(16)).toEqual([expect.stringMatching(/\b2\b/)]);
    expect(values("a".repeat(201))[0]).toBe(`${"a".repeat(200)}...`);
  });

  test("for a denial names only the parts that are denied", async () => {
    const lines = (await ruleOf(POLICY)).line("make; rm a; rm b").why("en").split("\n");
    expect(lines).toEqual([expect.stringMatching(/^`rm a`: .*rm \*.*: Keep it.$/), expect.stringMatching(/^`rm b`/)]);
  });
});

test("a built-in hold is named as the cause, unless a rule already asks as much", async () => {
  const { line } = await pretendPolicy({ rules: [{ run: "rm *", tier: "MUST" }], otherwise: "MUST" });
  expectEach((command) => line(command).actions[0].cause, {
    "rm holdpoint.yaml": "rule",
    "tee holdpoint.yaml": "protected-file",
  });
});
