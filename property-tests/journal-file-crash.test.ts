// @module-tag long
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fileJournal } from "../src/journal/stores/file/journal.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { journalPath } from "../tests/support/journals.ts";

const script = fileURLToPath(new URL("../tests/support/crashing-run.js", import.meta.url));
const KEYS = ["a", "b", "c"];
// A case is up to seven processes, so there are fewer cases than elsewhere.
const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns / 25);

function pass(path, fatalChance, name) {
  const { stdout, stderr, signal } = spawnSync(process.execPath, [script, path, `${fatalChance}`, name], {
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return { killed: signal === "SIGKILL", events: stdout.split("\n").slice(0, -1).map(JSON.parse) };
}

test("SIGKILL at any point loses no acknowledged answer, and runs no step twice unasked", {
  timeout: numRuns * 15_000,
}, async () => {
  const seen = { kills: 0, reruns: 0 };
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.noBias(fc.integer({ min: 1, max: 60 })), { minLength: 6, maxLength: 6 }),
      async (points) => {
        const path = journalPath();
        const passes = [...points, 0].map((point, index) => pass(path, point, `pass ${index}`));
        const events = passes.flatMap((each) => each.events);
        const records = await fileJournal(path).read(0);
        const labels = KEYS.map((key) => events.find((event) => event.saw && event.key === key).saw);
        for (const { killed, events } of passes) {
          if (!killed) expect(events.at(-1)).toEqual({ status: "done", value: labels });
        }

        for (const [index, key] of KEYS.entries()) {
          const afterSeen = events.slice(events.findIndex((event) => event.saw && event.key === key));
          expect(afterSeen).not.toContainEqual({ asked: "label", key });
          const used = afterSeen.filter((event) => event.key === key).map((event) => event.saw ?? event.ran);
          expect(new Set(used)).toEqual(new Set([labels[index]]));

          const ran = { ran: labels[index], key };
          expect(events).toContainEqual(ran);
          expect(events.slice(events.findIndex((event) => event.finished === key))).not.toContainEqual(ran);
          const starts = records.filter((record) => record.type === "step-started" && record.key === key);
          expect(events.filter((event) => event.ran && event.key === key).length).toBeLessThanOrEqual(starts.length);
          for (const [attempt, { seq }] of starts.slice(1).entries()) {
            expect(records.slice(starts[attempt].seq, seq)).toContainEqual(expect.objectContaining({ value: "rerun" }));
            seen.reruns++;
          }
        }
        expect(readdirSync(dirname(path))).toEqual(["run.jsonl"]);
        seen.kills += passes.filter((each) => each.killed).length;
      },
    ),
    { numRuns },
  );
  expectReached(seen);
});
