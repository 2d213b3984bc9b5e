import { expect, test } from "vitest";
import { createActor } from "xstate";
import { getAdjacencyMap } from "xstate/graph";
import * as breakpoints from "./breakpoints.ts";
import * as machines from "./index.ts";
import { mayStop } from "./may.ts";
import { mustStop } from "./must.ts";
import * as questions from "./questions.ts";
import { shouldStop } from "./should.ts";

const STOPS = Object.values({ ...breakpoints, ...questions, mayStop, mustStop, shouldStop });
const MACHINES = Object.values(machines).filter(({ states }) => "render" in states);

const TYPES = ["rendered", "refuse", "free-text", "back", "unavailable", "cancel", "check.passed", "check.failed"];
const VALUES = [true, false, "go", "retry", "stop", "B", "", 0, null, undefined, ["a"], { freeText: "x" }];
const events = [...TYPES.map((type) => ({ type })), ...VALUES.map((value) => ({ type: "answer", value }))];

const REQUIREMENTS = ["check", "phrase", "confirm"];
const INPUTS = {
  MUST: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => {
    const rules = { requires: REQUIREMENTS.filter((_, index) => bits & (1 << index)), phrase: "go" };
    return bits & 1 ? [rules, { ...rules, checkReliedOn: true }, { ...rules, failureAnswered: true }] : [rules];
  }),
  SHOULD: [{}, { skipOn: true }],
  decomposition: [{}, { modifyOn: "B" }],
};

const snapshotOf = ({ value, context }) => ({ state: value, context });

test("every stop has an XState machine", () => {
  expect(MACHINES.map(({ id }) => id).sort()).toEqual(STOPS.map(({ chart }) => chart.id).sort());
});

test.each(STOPS)("$chart.id moves as XState's interpreter does, from every state that it can reach", (stop) => {
  const machine = MACHINES.find(({ id }) => id === stop.chart.id);
  for (const input of INPUTS[machine.id] ?? [{}]) {
    expect(stop.start(input)).toEqual(snapshotOf(createActor(machine, { input }).getSnapshot()));
    const nodes = Object.values(getAdjacencyMap(machine, { events, input }));
    expect(nodes.length).toBeGreaterThan(1);
    for (const { state, transitions } of nodes) {
      const from = snapshotOf(state);
      const moves = Object.values(transitions);
      expect(moves.map(({ event }) => stop.next(from, event) ?? from)).toEqual(moves.map((to) => snapshotOf(to.state)));
      expect(events.filter((event) => stop.next(from, event))).toEqual(events.filter((event) => state.can(event)));
      expect(stop.chart.states[from.state].type === "final").toBe(state.status === "done");
    }
  }
});
