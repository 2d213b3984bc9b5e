import { expect, test } from "vitest";
import { expectOnly, pretendDisk } from "../../../tests/support/pretend-disk.ts";
import { pretendPolicy } from "../../../tests/support/pretend-policy.ts";
import { readRunPattern, readToolPattern, readWritePattern } from "./patterns.ts";

const refusedBy = (read) => (text: string) => {
  try {
    read(text);
    return false;
  } catch (error) {
    if (error.code !== "invalid") throw error;
    return true;
  }
};

test("a tool's name is refused if it is a slip, which would leave the tool unguarded", () => {
  expectOnly(
    refusedBy((text) => readToolPattern(text, [])),
    ["Wirte", "Bas", "a b", "WebFetc"],
    ["BASH", "bsah", "Bas*", "aBas", "Wrap", "mcp__a__*"],
  );
});

test("a command is refused if it would not match what its author meant", () => {
  expectOnly(
    refusedBy((text) => readRunPattern(text, [], "/home")),
    [
      "a; b",
      "a &",
      "a 'b",
      "# a",
      "(a)",
      "^git push",
      "a, b",
      "git .*",
      "git **",
      "rm {a,b}",
      "rm a[bc]",
      "git push*",
      "npm run test*",
      "git test:*",
    ],
    [
      "yarn test:*",
      "rm a.b*",
      "rm a*b",
      "rm a* *",
      "a^b",
      "a,b c",
      "rm a.*",
      "rm .*a",
      "rm **a",
      "rm a**",
      "rm *,a",
      "rm '[a]'",
      "A=1",
    ],
  );
});

test("a glob is refused if it would not match what its author meant", () => {
  const braces = (count) => "{a,b}".repeat(count);
  expectOnly(
    refusedBy((text) => readWritePattern(text, [], "/app", pretendDisk(["/home/a/b"]))),
    [" a", "a ", "~lead/a", "[ab]", "a|b", "a,b", "{a}", "{a,b", braces(5), "a**", "b/", "~/a", "a–b"],
    ["~/b", "a~b", "a!", "{ab,cd}", braces(4), "**/a/**"],
  );
});

test("a rule is refused if it can never apply, or has terms that its tier would ignore", async () => {
  const faults = {
    "tool: Read, write: a": { tool: "Read", write: "a", tier: "MUST" },
    "a quorum on a SHOULD": { run: "a", tier: "SHOULD", hold: { quorum: 2 } },
    "a hold on a deny": { run: "a", tier: "deny", hold: { except: ["ops"] } },
    ...Object.fromEntries(
      ["0m", "1mx", "x1m", "3651d"].map((deadline) => [deadline, { run: "a", tier: "MUST", hold: { deadline } }]),
    ),
  };
  for (const [name, rule] of Object.entries(faults))
    await expect(pretendPolicy({ rules: [rule] }), name).rejects.toMatchObject({ code: "invalid" });
  const sound = [
    { tool: "mcp__*", run: "a" },
    { tool: "Bash", write: "a" },
    { run: "b", hold: { deadline: "3650d" } },
  ];
  expect((await pretendPolicy({ rules: sound.map((rule) => ({ ...rule, tier: "MUST" })) })).rules.rules).toHaveLength(
    3,
  );
});

test("a journal is a URL as it is written, or a path from the policy's folder", async () => {
  const placeOf = async (journal) => (await pretendPolicy({ journal })).rules.journal;
  for (const url of [
    "postgres://example.com/a",
    "postgresql://example.com/a",
    "http://example.com",
    "https://example.com",
  ])
    expect(await placeOf(url)).toBe(url);
  expect(await placeOf("a/~b")).toBe("/app/a/~b");
  for (const wrong of ["~lead/a", "$HOME/a", "git+https://example.com"])
    await expect(placeOf(wrong)).rejects.toThrow("must be a path");
});

test.each([
  [{ run: ["a", "git *"] }, { run: ["git push *", "git"] }, true],
  [{ run: "git pu?h" }, { run: "git push" }, true],
  [{ write: "src/**" }, { write: "src/a/**" }, true],
  [{ write: "~/**" }, { write: "~/a" }, true],
  [{ write: "**" }, { write: "a/.env" }, true],
  [{ tool: "mcp__*" }, { tool: "mcp__a__b" }, true],
  [{ run: "git *" }, { run: ["git push *", "make"] }, false],
  [{ run: "git *" }, { run: "A=1 git push" }, false],
  [{ run: "git push" }, { run: "git push *" }, false],
  [{ run: "git" }, { run: "git push" }, false],
  [{ run: "git push *" }, { run: "git *" }, false],
  [{ run: "git log *" }, { run: "git push *" }, false],
  [{ run: "git *" }, { tool: "Bash" }, false],
  [{ write: "src/*" }, { write: "src/**" }, false],
  [{ write: "**" }, { write: "~/a" }, false],
  [{ tool: "Bash" }, { tool: "shell", run: "a" }, false],
  [{ tool: "Bash", run: "a" }, { run: "b" }, false],
])("a rule that frees %j hides one that holds %j: %s", async (first, second, hides) => {
  const { rules } = await pretendPolicy({
    rules: [
      { ...first, tier: "free" },
      { ...second, tier: "MUST" },
    ],
  });
  expect(rules.warnings).toHaveLength(hides ? 1 : 0);
});
