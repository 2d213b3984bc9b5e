// @module-tag runtimes
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { BUN, DENO } from "../../../../tests/runtimes/programs/index.ts";
import { dist, journalPath } from "../../../../tests/support/journals.ts";
import { journalConformance } from "../../../testing/journal-conformance.ts";
import { fileJournal } from "./journal.ts";

const cwd = fileURLToPath(new URL("../../../..", import.meta.url));
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

test.each([
  "bun run --no-install",
  "deno run --no-lock --allow-all",
  "deno run --no-lock --no-prompt --allow-read --allow-write --allow-env",
])("under `%s` the file journal conforms, and respects a lease that Node holds", async (line) => {
  const [runtime, ...args] = line.split(" ");
  const path = journalPath();
  const input = `
    import { fileJournal } from ${dist("node")};
    import { journalConformance } from ${dist("testing")};
    const path = ${JSON.stringify(path)};
    const leased = Boolean(await fileJournal(path).lease());
    const cases = journalConformance(() => {
      const own = path + crypto.randomUUID();
      return () => fileJournal(own);
    });
    for (const { run } of cases) await run();
    console.log(JSON.stringify({ passed: cases.length, leased }));`;
  onTestFinished((await fileJournal(path).lease()).release);
  const output = execFileSync(runtime === "bun" ? BUN : DENO, [...args, "-"], { input, cwd, env });
  expect(JSON.parse(output)).toEqual({ passed: journalConformance(() => {}).length, leased: false });
});
