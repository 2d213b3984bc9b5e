import { expect, test } from "vitest";
import { CALL, guarding } from "../../tests/support/guarded.ts";
import { memoryJournal } from "../index.ts";
import { numbered } from "./call.ts";
import { placed, wasPlaced } from "./origins.ts";
import { callId, firstNot, Repeats, subjectOf } from "./repeats.ts";

test("the first repeat that has not ended is found, however many have", () => {
  for (let ended = 0; ended < 40; ended++) expect(firstNot((repeat) => repeat <= ended)).toBe(ended + 1);
});

test("an id that comes again is given a number", () => {
  expect([0, 1, 2].map((earlier) => numbered("a", earlier))).toEqual(["a", "a#2", "a#3"]);
});

test("identical calls share a repeat until it ends, and take turns", async () => {
  const repeats = new Repeats(memoryJournal(), undefined);
  const use = (subject) => repeats.take(subject, (repeat) => repeats.end(subject, repeat).then(() => repeat));
  expect(await repeats.take("a", async (repeat) => repeat)).toBe(1);
  expect(await Promise.all(["a", "a", "b"].map(use))).toEqual([1, 2, 1]);
});

test("closing a subject's requests leaves those of others open", async () => {
  const { attempt, journal, open } = guarding({ deploy: "MUST" }, { conversation: undefined });
  const [ours, other] = [subjectOf("deploy", 1), subjectOf("deploy", 2)];
  for (const subject of [ours, other]) await attempt({ id: callId(subject, 1) });
  const repeats = new Repeats(journal, undefined);
  expect([await repeats.closeRequests(ours), await repeats.closeRequests(ours)]).toEqual([true, false]);
  expect(await open()).toMatchObject([{ key: `${other}#1` }]);
});

test("a yes to a call does not stand for an identical one from another turn", async () => {
  const { attempt, reply } = guarding({ deploy: "MUST" });
  const statusIn = async (origin) => (await attempt({ origin })).status;
  await statusIn("first");
  await reply({ value: true });
  expect([await statusIn("second"), await statusIn("first"), await statusIn("second")]).toEqual([
    "waiting",
    "ran",
    "waiting",
  ]);
});

test("a call keeps the id of its turn, and one whose turn is not known takes the latest", async () => {
  const { guard, journal } = guarding({});
  const ids = [];
  for (const origin of [null, "a", "b", "c", "a", null, "b", undefined])
    ids.push((await placed(guard.asker, { ...CALL, origin })).id);
  expect(ids).toEqual(["1", "1", "1~2", "1~3", "1", "1~3", "1~2", "1"]);
  expect((await journal.read(0)).map(({ type }) => type)).toEqual(Array(3).fill(["step-started", "step-done"]).flat());
});

test("the names under which a call is stored never change, or it would be asked about and run again", async () => {
  const { attempt, journal } = guarding({ deploy: "SHOULD" }, { conversation: undefined, defaults: true });
  await attempt({ origin: "turn" });
  const steps = (await journal.read(0)).filter(({ type }) => type === "step-started");
  expect(steps.map(({ id, key }) => [id, key])).toEqual([
    ["tool-call-origin", "e721b21e295d867d10b1ed77#1"],
    ["deploy", "1 d14add1169e561d910e9bc7131d9f291"],
  ]);
});

test("a call counts as held only from the turn that it was held in", async () => {
  const { attempt, guard } = guarding({ deploy: "MUST" });
  const wasHeld = (call) => wasPlaced(guard.asker, { ...CALL, ...call });
  expect(await wasHeld({ origin: "first" })).toBe(false);
  await attempt({ origin: "first" });
  const others = [{ origin: "second" }, { origin: undefined }, { origin: "first", id: "" }];
  expect(await Promise.all([{ origin: "first" }, ...others].map(wasHeld))).toEqual([true, false, false, false]);
});
