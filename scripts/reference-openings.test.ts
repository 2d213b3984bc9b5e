import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { shell } from "../tests/support/cli.ts";
import { folderWith } from "../tests/support/folder.ts";

const root = fileURLToPath(new URL("..", import.meta.url));

// These pages open with a shell block. docs.test.ts runs the ones that open with TypeScript.
test.each([
  { page: "cli", typed: "y", code: 0, shows: "Deploying" },
  { page: "breakpoints", typed: "b", code: 0, shows: '"selectedLabel":"F2: Start an hour later"' },
  { page: "registry", typed: "y", code: 2, shows: "is registered as MUST, not MAY" },
  { page: "journal-format", typed: "", code: 0, shows: '"type":"answer"' },
  { page: "gallery", typed: "a", code: 0, shows: '"selected":"A"' },
  // The first command reads all of the pipe, so the second is left waiting at its menu.
  { page: "flows", typed: "c", code: 3, shows: /"action":"continue".*"id":"orchestration-menu"/s },
])("the opening example of the $page page works in an empty folder", async ({ page, typed, code, shows }) => {
  const home = mkdtempSync(join(tmpdir(), "opening-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  symlinkSync(root, join(home, "holdpoint"));
  const [, block] = /```sh\n(.*?)```/s.exec(readFileSync(join(root, `docs/reference/${page}.md`), "utf8"));

  const ran = await shell(home, `HOME=$PWD; echo ${typed} | { ${block} }`);

  expect(ran.stdout + ran.stderr).toMatch(shows);
  expect(ran.code).toBe(code);
});

test("the hook takes the event that its page shows", async () => {
  const folder = folderWith({ "holdpoint.yaml": 'rules: [{ run: "git push *", tier: deny, reason: Not today. }]' });
  const [, block] = /```sh\n(echo .*?)```/s.exec(readFileSync(join(root, "docs/reference/coding-agents.md"), "utf8"));
  expect((await shell(folder, `export HOME=$PWD; ${block}`)).stdout).toMatch(/"deny".*Not today/);
});
