import { describe, expect, test } from "vitest";
import { getAdjacencyMap, getShortestPaths } from "xstate/graph";
import * as machines from "./index.ts";

const VALUES = [
  true,
  false,
  "discard",
  "Discard",
  "retry",
  "stop",
  "A",
  "B",
  "",
  0,
  null,
  undefined,
  ["a"],
  { freeText: "x" },
];
const events = [
  ...["rendered", "refuse", "free-text", "back", "unavailable", "cancel", "check.passed", "check.failed"].map(
    (type) => ({
      type,
    }),
  ),
  ...VALUES.map((value) => ({ type: "answer", value })),
];

/** Every transition that can be taken, from every state that can be reached. */
function edges(machine, input = {}) {
  return Object.values(getAdjacencyMap(machine, { events, input })).flatMap(({ state, transitions }) =>
    Object.values(transitions).map(({ event, state: to }) => ({ from: state, event, to })),
  );
}

const reached = (machine, input) => new Set(edges(machine, input).map(({ from }) => from.value));
const entering = (name, machine, input) =>
  edges(machine, input).filter(({ from, to }) => from.value !== name && to.value === name);

const all = Object.values(machines).filter(({ states }) => "render" in states);
const ASKING = ["render", "await", "fallback", "resolved", "cancelled"];
const STATES = {
  MUST: [...ASKING, "blocked"],
  SHOULD: [...ASKING, "skipped-logged"],
  "ems-status": ["render", "resolved"],
  "info-only": ["render", "resolved"],
};

test("each type, tier and kind has a machine of its own", () => {
  expect(new Set(all.map(({ id }) => id)).size).toBe(8 + 3 + 6);
});

describe.each(all.map((machine) => [machine.id, machine]))("%s", (id, machine) => {
  const states = STATES[id] ?? ASKING;

  test("has just the states that it can reach", () => {
    expect(new Set(Object.keys(machine.states))).toEqual(new Set(states));
    expect(reached(machine)).toEqual(new Set(states));
  });

  if (!states.includes("await")) return;

  test("resolves on nothing but an answer", () => {
    expect(new Set(entering("resolved", machine).map(({ event }) => event.type))).toEqual(new Set(["answer"]));
  });

  test("falls back when the host is unavailable, and stalls if it is again", () => {
    const unavailable = edges(machine).filter(({ event }) => event.type === "unavailable");
    for (const { from, to } of unavailable) {
      if (from.value === "await") expect(to.value).toBe("fallback");
      if (from.value === "fallback") expect([to.value, to.context.stalled]).toEqual(["fallback", true]);
    }
    expect(unavailable.length).toBeGreaterThan(1);
  });
});

describe("MUST", () => {
  const MEETS = {
    check: (event) => event.type === "check.passed",
    phrase: (event) => event.type === "answer" && event.value === "discard",
    confirm: (event) => event.type === "answer" && event.value === true,
  };
  const names = Object.keys(MEETS);
  const combinations = [1, 2, 3, 4, 5, 6, 7].map((bits) => [names.filter((_, index) => bits & (1 << index))]);
  const resolves = (input, allowed) =>
    getShortestPaths(machines.mustMachine, { events: allowed, input }).some(({ state }) => state.value === "resolved");

  test.each(combinations)("requiring %j, has no path to resolved that leaves one out", (requires) => {
    const input = { requires, phrase: "discard" };
    expect(resolves(input, events)).toBe(true);
    for (const name of requires) {
      expect(
        resolves(
          input,
          events.filter((event) => !MEETS[name](event)),
        ),
        name,
      ).toBe(false);
    }
  });

  test("requiring nothing, still needs a yes", () => {
    expect(
      resolves(
        { requires: [] },
        events.filter((event) => !MEETS.confirm(event)),
      ),
    ).toBe(false);
  });

  test("with no phrase to type, cannot be met by a missing or an empty one", () => {
    expect(resolves({ requires: ["phrase"] }, events)).toBe(false);
    expect(resolves({ requires: ["phrase"], phrase: "" }, events)).toBe(false);
  });
});

test.each([false, true])("SHOULD logs a skip exactly when the answer is %s, if that is the skip", (skipOn) => {
  const values = (state) =>
    new Set(entering(state, machines.shouldMachine, { skipOn }).map(({ event }) => event.value));
  expect(values("skipped-logged")).toEqual(new Set([skipOn]));
  expect(values("resolved").has(skipOn)).toBe(false);
});

test("a decomposition's Modify resolves only through its second menu", () => {
  const ways = entering("resolved", machines.decompositionMachine, { modifyOn: "B" });
  const parts = ways.filter(({ event }) => event.value === "B").map(({ from }) => from.context.part);
  expect(new Set(parts)).toEqual(new Set(["modification"]));
});
