import { expect, test } from "vitest";
import { holdpoint } from "../../../tests/support/cli.ts";
import { folderWith } from "../../../tests/support/folder.ts";

const FILES = {
  "registry.md": `| ID | Command | Tier |
|---|---|---|
| ship-tests | ship | MUST |
| ship-notes | ship | MAY |
| ship-tag | ship | SHOULD |
| ship-notes | ship | MUST |
| backup | ship | MUST |
`,
  "docs/ship.md": `<!-- checkpoint:SHOULD ship-tests -->
<!-- checkpoint:MAY shipNotes -->
<!-- checkpoint:MUST ship-test -->
<!-- checkpoint:MUST backup --> <!-- checkpoint:MUTS ship-tests -->
<!-- checkpoint:start --> <!-- checkpoint: phase 2 done -->
`,
};

test("the example lints clean, though several commands share one checkpoint", async () => {
  const ran = await holdpoint(".", "lint --registry examples/registry.md examples/commands examples/registry.md");
  expect(ran).toEqual({ code: 0, stdout: "", stderr: "16 annotations in 4 files, 0 findings.\n" });
});

test("prints each finding with its place and rule, and exits 1", async () => {
  const { code, stdout } = await holdpoint(folderWith(FILES), "lint --registry registry.md .");
  expect(code).toBe(1);
  expect(stdout.trimEnd().split("\n")).toEqual([
    'docs/ship.md:1: tier-mismatch: "ship-tests" is SHOULD here and MUST in the registry. Make them agree.',
    'docs/ship.md:2: bad-id: "shipNotes" is not lower-case words joined by hyphens. Write ship-notes.',
    'docs/ship.md:3: unregistered: "ship-test" is not in the registry. Did you mean ship-tests?',
    'docs/ship.md:4: tier-mismatch: "ship-tests" is MUTS here and MUST in the registry. Make them agree.',
    'registry.md:5: unused: "ship-tag" has no annotation. Add one where it applies, or remove its row.',
    'registry.md:6: duplicate-id: "ship-notes" is already registered on line 4. Keep one row, or rename one.',
    'registry.md:7: bad-id: "backup" does not start with its command. Write ship-backup.',
  ]);
});

test("--json gives the count and the findings", async () => {
  const { code, stdout } = await holdpoint(folderWith(FILES), "lint --json --registry registry.md docs");
  const { annotations, findings } = JSON.parse(stdout);
  expect([code, annotations, findings.length]).toEqual([1, 5, 7]);
  expect(findings[1]).toEqual({
    rule: "bad-id",
    id: "shipNotes",
    file: "docs/ship.md",
    line: 2,
    message: expect.stringContaining("ship-notes"),
  });
});

test.each([
  ["lint docs", /--registry is missing/],
  ["lint --registry registry.md", /PATH is missing/],
  ["lint --registry registry.md dosc", /dosc: no such file/],
  ["lint --registry bad.yaml docs", /bad.yaml:2: "a-c" has the tier "SOON"/],
])("%s exits 2", async (args, message) => {
  const ran = await holdpoint(folderWith({ ...FILES, "bad.yaml": "a-b: MAY\na-c: SOON" }), args);
  expect(ran).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});
