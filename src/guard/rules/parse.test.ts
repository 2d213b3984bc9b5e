import { expect, test } from "vitest";
import { projectWith } from "../../../tests/support/policy.ts";

test.each([
  ['{ runs: "ls *", tier: free }', 'Did you mean "run"?'],
  ['{ run: "ls *", teir: free }', 'Did you mean "tier"?'],
  ['{ run: "ls *" }', "tier: is missing"],
  ['{ run: "ls *", tier: allow }', '"free"'],
  ["{ tier: MUST }", "matches nothing"],
  ["{ run: [], tier: MUST }", "is empty"],
  ['{ run: " ", tier: MUST }', "is empty"],
  ['{ run: "a && b", tier: MUST }', "not one simple command"],
  ['{ run: "curl * | sh", tier: deny }', "not one simple command"],
  ['{ run: "a > b", tier: MUST }', "write rule"],
  ['{ run: "rm $X", tier: MUST }', "cannot be matched"],
  ['{ run: "rm [ab]", tier: MUST }', "cannot be matched"],
  ['{ run: "git push:*", tier: MUST }', 'Did you mean "git push *"?'],
  ['{ run: "git push*", tier: MUST }', 'Did you mean "git push *"?'],
  ['{ run: "git push *, npm publish *", tier: MUST }', "[a, b]"],
  ['{ run: "git push –force *", tier: deny }', "U+2013"],
  ['{ run: "git\u00a0push *", tier: deny }', "U+00A0"],
  ["{ tool: Bsah, tier: MUST }", 'Did you mean "Bash"?'],
  ['{ tool: "Bash(git push)", tier: MUST }', "not a tool's name"],
  ['{ tool: "Edit|Write", tier: MUST }', "not a tool's name"],
  ["{ tool: Read, run: ls, tier: MUST }", "not known to run commands"],
  ["{ run: ls, write: a, tier: MUST }", "two rules"],
  ["{ write: src, tier: MUST }", 'Did you mean "src/**"?'],
  ["{ write: 'src\\a.ts', tier: MUST }", "backslash"],
  ['{ write: "!a", tier: MUST }', "exception"],
  ['{ write: "**.ts", tier: MUST }', "inside a name"],
  ['{ write: "$HOME/a", tier: MUST }', "~/"],
  ["{ run: ls, tier: SHOULD, phrase: go }", "only for a MUST"],
  ["{ run: ls, tier: free, hold: { deadline: 1h } }", "no effect"],
  ["{ run: ls, tier: MUST, hold: { approver: [lead] } }", 'Did you mean "approvers"?'],
  ["{ run: ls, tier: MUST, hold: { approvers: [lead], quorum: 2 } }", "it takes 2"],
  ["{ run: ls, tier: MUST, hold: { deadline: 30 } }", "no unit"],
])("the rule %s is an error with its line", async (rule, message) => {
  const reading = projectWith(`rules:\n  - { tool: Read, tier: free }\n  - ${rule}\n`, { "src/a.ts": "" });
  await expect(reading).rejects.toMatchObject({ code: "invalid", line: 3, message: expect.stringContaining(message) });
});

test.each([
  ["rules: []\notherwize: MUST", 'holdpoint.yaml:2: otherwize: is not known. Did you mean "otherwise"?'],
  ["rules: []\ndeadline: soon", "holdpoint.yaml:2: deadline: must be a time span"],
  ["rules: []\njournal: ftp://host/a", "holdpoint.yaml:2: journal: must be a path"],
  ["- { run: ls, tier: free }", "must be a map"],
  ["# nothing", "is empty"],
])("%j is refused", async (policy, message) => {
  await expect(projectWith(policy)).rejects.toThrow(message);
});

test("patterns that only look like slips are read", async () => {
  const { notAt } = await projectWith(
    'rules: [{ run: ["npm run test:*", "[ *", "ls *.ts"], tier: free }, { write: "*.{js,ts}", tier: free }]',
  );
  expect(notAt("free", ["npm run test:unit", "[ -f a ]", "ls *.ts > a.js"])).toEqual([]);
});

test("a rule that an earlier one hides is warned of", async () => {
  const { rules } = await projectWith(
    'rules:\n  - { run: "git *", tier: free }\n  - { run: "git push *", tier: MUST }',
  );
  expect(rules.warnings).toEqual([
    expect.stringContaining("holdpoint.yaml:3: rules[1]: the rule on line 2 matches first"),
  ]);
});

test.each([
  ['{ tool: Bash, tier: free }, { run: "git push *", tier: deny }', ["does not apply to Bash."]],
  ['{ tool: [Read, Write], tier: free }, { write: "**/.env", tier: MUST }', ["does not apply to Write."]],
  ['{ tool: [Read, Write], tier: free }, { run: "git push *", tier: deny }', []],
  ['{ tool: PowerShell, tier: deny }, { run: "ls *", tier: free }', []],
])("a looser rule for a whole tool is warned of where it leaves a gap: %s", async (list, warnings) => {
  const { rules } = await projectWith(`rules: [${list}]`);
  expect(rules.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

test("the journal's place is absolute, and the rules survive being cached as JSON", async () => {
  const { rules, home } = await projectWith(
    'journal: ~/runs\nrules: [{ run: "a *", tier: MUST, hold: { quorum: 2 } }]',
  );
  expect(rules.journal).toBe(`${home}/runs`);
  expect(JSON.parse(JSON.stringify(rules))).toEqual(rules);
});
