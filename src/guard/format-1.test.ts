import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { calls, policy } from "../../tests/compatibility/fixtures/calls.js";
import { journalOf } from "../../tests/support/journals.ts";
import { pending } from "../index.ts";
import { Guard } from "./guard.ts";

const LINES = readFileSync("tests/compatibility/fixtures/calls.jsonl", "utf8").trim().split("\n");

test.each([
  ["as they were", (call) => call],
  ["now that their tools have a namespace", (call) => ({ ...call, name: `ops.${call.name}`, bareName: call.name })],
])("calls that were stored in format 1 are known again %s", async (_, given) => {
  const journal = journalOf(LINES.map((line) => JSON.parse(line)));
  const found = [];
  for (const { id, name, input, locale } of calls)
    found.push((await new Guard({ policy, journal, locale }).decide(given({ id, name, input }))).status);
  expect(found).toEqual(["spent", "spent", "spent", "approved", "approved", "refused", "refused", "waiting"]);
  expect(await pending(journal)).toMatchObject([{ key: "waiting" }]);
  expect((await journal.read(LINES.length)).filter(({ type }) => type === "request")).toEqual([]);
});

test("one that has run is still spent under a policy that denies it, and one that has not is refused", async () => {
  const guard = new Guard({ policy: { "*": "deny" }, journal: journalOf(LINES.map((line) => JSON.parse(line))) });
  expect([(await guard.decide(calls[0])).status, (await guard.decide(calls[3])).status]).toEqual(["spent", "refused"]);
});

test("a yes that was given in French, and not yet used, still stands", async () => {
  const records = LINES.map((line) => JSON.parse(line));
  const start = records.findIndex(({ type, key }) => type === "step-started" && key.startsWith("run-in-french"));
  const guard = new Guard({ policy, journal: journalOf(records.slice(0, start)), locale: "fr" });
  expect((await guard.decide(calls[2])).status).toBe("approved");
});
