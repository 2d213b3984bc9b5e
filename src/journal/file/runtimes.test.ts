import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { dist, journalPath } from "../../../test-support/journals.ts";
import { journalConformance } from "../../testing/journal-conformance.ts";
import { fileJournal } from "./journal.ts";

const bin = (name) => fileURLToPath(new URL(`../../../node_modules/.bin/${name}`, import.meta.url));

test.each([
  ["Bun", bin("bun"), ["--no-install"]],
  ["Deno", bin("deno"), ["run", "--allow-all"]],
  ["Deno with few permissions", bin("deno"), ["run", "--no-prompt", "--allow-read", "--allow-write", "--allow-env"]],
])("under %s the file journal conforms, and respects a lease that Node holds", async (_, command, args) => {
  const path = journalPath();
  const script = join(dirname(path), "script.mjs");
  writeFileSync(
    script,
    `import { fileJournal } from ${dist("node")};
    import { journalConformance } from ${dist("testing")};
    const path = ${JSON.stringify(path)};
    const cases = journalConformance(() => {
      const own = path + crypto.randomUUID();
      return () => fileJournal(own);
    });
    for (const { run } of cases) await run();
    console.log(JSON.stringify({ passed: cases.length, leased: Boolean(await fileJournal(path).lease()) }));`,
  );
  const lease = await fileJournal(path).lease();
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  const { stdout } = await promisify(execFile)(command, [...args, script], { env }).finally(lease.release);
  expect(JSON.parse(stdout)).toEqual({ passed: journalConformance(() => {}).length, leased: false });
});
