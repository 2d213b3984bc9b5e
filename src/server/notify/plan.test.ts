import { expect, test } from "vitest";
import { Outbox } from "./outbox.ts";
import { keyOf, plan, TIMING } from "./plan.ts";

const NOW = 1_000_000;

/** Plans for requests of these ages, and gives the runs that are sent, "wait" or "idle". */
function planned(ages: Record<string, number>, notes = []) {
  const outbox = new Outbox();
  for (const note of notes) outbox.apply(note);
  const open = new Map(Object.entries(ages).map(([run, ageMs]) => [keyOf(run, "r"), { run, ref: "r", ageMs }]));
  const next = plan(outbox, open, NOW, TIMING);
  if (typeof next !== "object") return next === undefined ? "idle" : "wait";
  return next.to === "send" ? next.requests.map(({ run }) => run) : next.to;
}

const sent = (run, time) => [
  { step: "claim", id: run, time, requests: [[run, "r"]] },
  { step: "sent", id: run, time },
];

test("a request is given a moment to be settled, and leaves nothing to do if it is", () => {
  expect([planned({ a: 999 }), planned({}), planned({ a: 1000 })]).toEqual(["wait", "idle", ["a"]]);
});

test("a burst is gathered until it pauses, or for five seconds", () => {
  expect(planned({ a: 3000, b: 500 })).toBe("wait");
  expect(planned({ a: 3500, b: 1000 })).toEqual(["a", "b"]);
  expect(planned({ a: 5000, b: 2000, c: 100 })).toEqual(["a", "b"]);
});

test("notifications are five seconds apart, unless the clock was set back", () => {
  const after = (time) => planned({ a: 9000, b: 2000 }, sent("a", time));
  expect([after(NOW - 4999), after(NOW - 5000), after(NOW + 60_000)]).toEqual(["wait", ["b"], ["b"]]);
});

test("requests that were told of cost nothing while they wait", () => {
  expect(planned({ a: 9000 }, sent("a", 0))).toBe("idle");
});

test("sending comes before withdrawing", () => {
  expect([planned({ b: 2000 }, sent("a", 0)), planned({ b: 0 }, sent("a", 0))]).toEqual([["b"], "withdraw"]);
});
