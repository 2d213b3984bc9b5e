import { describe, expect, test } from "vitest";
import { createActor } from "xstate";
import * as machines from "./index.ts";

const answer = (value) => ({ type: "answer", value });

/** The snapshot once the stop is drawn and these events have come. A string is an event's type. */
function after(machine, events, input) {
  const actor = createActor(machine, { input }).start();
  for (const event of ["rendered", ...events]) actor.send(typeof event === "string" ? { type: event } : event);
  const { value: state, status, context } = actor.getSnapshot();
  return { state, status, ...context };
}

const VALUES = {
  yes: true,
  no: false,
  text: "A",
  texts: ["a", "b"],
  mixed: ["a", 1],
  free: { freeText: "x" },
  map: { a: 1 },
  number: 1,
  null: null,
  nothing: undefined,
};

test.each([
  ["validation", machines.validationMachine, "text free"],
  ["analysis", machines.analysisMachine, "text free"],
  ["plan-review", machines.planReviewMachine, "text free"],
  ["phase-transition", machines.phaseTransitionMachine, "text free"],
  ["diagnostic", machines.diagnosticMachine, "text free"],
  ["decomposition", machines.decompositionMachine, "text free"],
  ["MUST", machines.mustMachine, "yes no"],
  ["SHOULD", machines.shouldMachine, "yes no text"],
  ["MAY", machines.mayMachine, "yes no"],
  ["choice", machines.choiceMachine, "text"],
  ["multiChoice", machines.multiChoiceMachine, "texts"],
  ["freeText", machines.freeTextMachine, "text"],
  ["confirm", machines.confirmMachine, "yes no"],
  ["fileSelect", machines.fileSelectMachine, "text texts"],
  ["parameterForm", machines.parameterFormMachine, "free map"],
])("%s ends on an answer of its own shape, and counts any other as refused", (id, machine, taken) => {
  expect(machine.id).toBe(id);
  expect(after(machine, []).part).toBe(id === "MUST" ? "confirm" : "answer");
  for (const [shape, value] of Object.entries(VALUES)) {
    const expected = taken.split(" ").includes(shape) ? { status: "done" } : { state: "await", refusals: 1 };
    expect(after(machine, [answer(value)]), shape).toMatchObject(expected);
  }
});

test("a display-only type has only to be shown", () => {
  expect(after(machines.infoOnlyMachine, [])).toMatchObject({ state: "resolved", status: "done", part: "show" });
});

test("the skip of a SHOULD is no, unless it says otherwise", () => {
  expect(after(machines.shouldMachine, [answer(false)]).state).toBe("skipped-logged");
});

describe("while it waits", () => {
  const waiting = (...events) => after(machines.decompositionMachine, events, { modifyOn: "B" });
  const refusals = (count) => Array(count).fill("refuse");

  test("the tenth refusal in a row stalls it", () => {
    expect(waiting(...refusals(9))).toMatchObject({ refusals: 9, stalled: false });
    expect(waiting(...refusals(10))).toMatchObject({ refusals: 10, stalled: true });
    expect(waiting(...refusals(11))).toMatchObject({ refusals: 10, stalled: true });
  });

  test("a refusal does not undo a stall", () => {
    expect(waiting("unavailable", "unavailable", "refuse").stalled).toBe(true);
  });

  test("the next question starts afresh", () => {
    expect(waiting("refuse", "free-text")).toMatchObject({ typing: true, refusals: 1 });
    expect(waiting("refuse", "free-text", answer("B"))).toMatchObject({ typing: false, refusals: 0, state: "await" });
  });

  test("it can be cancelled, in fallback too", () => {
    expect(waiting("cancel")).toMatchObject({ state: "cancelled", status: "done" });
    expect(waiting("unavailable", "cancel")).toMatchObject({ state: "cancelled", status: "done" });
  });

  test("only the second menu has a way back, which leads to the first", () => {
    expect(waiting(answer("B"), "back")).toMatchObject({ state: "await", part: "answer" });
    expect(waiting("refuse", "back")).toMatchObject({ part: "answer", refusals: 1 });
  });

  test("only Modify opens the second menu", () => {
    expect(waiting(answer("A")).state).toBe("resolved");
    expect(waiting(answer("B"), answer("B")).state).toBe("resolved");
  });
});

describe("MUST", () => {
  const must = (...events) =>
    after(machines.mustMachine, events, { requires: ["confirm", "phrase", "check"], phrase: "go" });

  test.each([
    ["checks before it asks", [], "check"],
    ["offers a retry when the check fails", ["check.failed"], "retry"],
    ["checks again on a retry", ["check.failed", answer("retry")], "check"],
    ["takes no other answer for a retry or a stop", ["check.failed", answer("go"), answer(true)], "retry"],
    ["takes no retry or stop that it did not offer", ["check.passed", answer("retry"), answer("stop")], "phrase"],
    ["ignores a check that it did not ask for", ["check.passed", "check.passed", "check.failed"], "phrase"],
    ["takes the phrase only once", ["check.passed", answer("go"), answer("go")], "confirm"],
  ])("%s", (_name, events, part) => expect(must(...events)).toMatchObject({ state: "await", part }));

  test.each([
    ["stop at a failed check", ["check.failed", answer("stop")]],
    ["a no in place of the phrase", ["check.passed", answer(false)]],
  ])("is blocked by %s", (_name, events) => expect(must(...events).state).toBe("blocked"));
});
