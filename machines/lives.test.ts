import { describe, expect, test } from "vitest";
import { getAdjacencyMap, getShortestPaths } from "xstate/graph";
import { requestMachine, requirementsMachine, toolCallMachine } from "./index.ts";
import { tableOf } from "./table.ts";

const typed = (...types) => types.map((type) => ({ type }));
const answers = (...values) => values.map((value) => ({ type: "answer", value }));
const flags = (...names) => Object.fromEntries(names.map((name) => [name, [false, true]]));

/** Every object that takes one of the listed values for each key. */
const combinations = (choices) =>
  Object.entries(choices).reduce(
    (all, [key, values]) => all.flatMap((each) => values.map((value) => ({ ...each, [key]: value }))),
    [{}],
  );

const REQUEST = {
  machine: requestMachine,
  events: [
    ...typed("answer", "default", "cancel", "stale", "delivered", "replay", "stop.ended", "withdrawn"),
    ...combinations({ type: ["read"], ...flags("valid") }),
  ],
  inputs: combinations({ part: ["answer", "retry"], ...flags("must", "unattended", "lasting", "secret", "singleUse") }),
};
const HELD = {
  machine: requestMachine,
  events: [
    ...typed("default", "grant", "withdrawn", "expired", "replay", "catch"),
    ...combinations({
      type: ["answer", "approval", "cancel"],
      by: [undefined, "LEAD", "ops", "author", "guest"],
      via: ["web", "pipe"],
      value: [true, false],
    }),
  ],
  inputs: combinations({
    hold: [
      { expires: "2030-01-01T00:00:00Z" },
      { expires: "2030-01-01T00:00:00Z", approvers: ["lead", "ops", "author"], except: ["author"], quorum: 2 },
    ],
    approvals: [[], ["lead"]],
    unattended: [true],
    ...flags("overdue", "must"),
  }),
};
const CALL = {
  machine: toolCallMachine,
  events: [
    ...typed("cancel", "expire", "finish", "fail", "resubmit"),
    { type: "edit", before: { tier: "SHOULD" }, after: { tier: "MUST", requires: ["confirm"] } },
    { type: "edit", before: { tier: "MUST", requires: ["confirm"], quorum: 2 }, after: undefined },
    { type: "edit", before: { tier: "MUST", requires: ["phrase", "confirm"] }, after: undefined },
    ...answers(true, false, "true", "yes", 1, null, undefined),
    ...combinations({ type: ["start"], ...flags("first", "rerunApproved", "grantLapsed") }),
  ],
  inputs: combinations(flags("backedOut", "denied")),
};
const REQUIREMENTS = {
  machine: requirementsMachine,
  events: [...typed("check.passed", "check.failed"), ...answers(true, false, "go", "retry", "stop", "")],
  inputs: combinations({
    requires: [[], ["check"], ["phrase"], ["check", "confirm"], ["check", "phrase"], ["confirm", "phrase", "check"]],
    phrase: ["go"],
    ...flags("checkReliedOn", "failureAnswered"),
  }),
};

/** Every move that XState's own interpreter makes, from every state that it can reach, with every input. */
function moves({ machine, events, inputs }) {
  return inputs.flatMap((input) =>
    Object.values(getAdjacencyMap(machine, { events, input })).flatMap(({ state, transitions }) =>
      Object.values(transitions).map(({ event, state: to }) => ({ input, from: state.value, event, to: to.value })),
    ),
  );
}

const reaches = ({ machine }, target, events, input = {}) =>
  getShortestPaths(machine, { events, input }).some(({ state }) => state.value === target);

test.each([REQUEST, HELD, CALL, REQUIREMENTS])("the table of $machine.id agrees with the interpreter", (subject) => {
  const table = tableOf(subject.machine.config);
  const all = moves(subject);
  for (const { input, from, event, to } of all) expect(table.next(from, event, input) ?? from).toBe(to);
  for (const input of subject.inputs) expect(table.start(input)).toBe(all.find((move) => move.input === input).from);
});

describe("a request", () => {
  const changes = moves(REQUEST).filter(({ from, to }) => from !== to);
  const inputsFor = (type) => changes.filter(({ event }) => event.type === type).map(({ input }) => input);

  test("is settled once, and its answer is used once", () => {
    expect(new Set(changes.map(({ from, to }) => `${from} > ${to}`))).toEqual(
      new Set(["open > answered", "open > cancelled", "open > stale", "open > withdrawn", "answered > used"]),
    );
  });

  test("takes a default only when unattended, and never for a MUST", () => {
    expect(inputsFor("default")).toEqual(REQUEST.inputs.filter(({ unattended, must }) => unattended && !must));
  });

  test("keeps its answer past the end of its stop only if that lasts", () => {
    expect(inputsFor("stop.ended")).toEqual(REQUEST.inputs.filter(({ lasting }) => !lasting));
  });

  test.each([
    [{ part: "answer" }, true, undefined],
    [{ part: "answer" }, false, "used"],
    [{ part: "retry" }, true, "used"],
    [{ part: "answer", singleUse: true }, true, "used"],
  ])("with %j, read as valid: %s, goes to %s", (facts, valid, state) => {
    expect(tableOf(requestMachine.config).next("answered", { type: "read", valid }, facts)).toBe(state);
  });
});

describe("a request with a hold", () => {
  const closings = moves(HELD).filter(({ from, to }) => from === "open" && to !== "open");
  const named = closings.filter(({ input }) => input.hold.quorum);

  test("can only expire once its deadline has passed, and never before", () => {
    expect(new Set(closings.filter(({ input }) => input.overdue).map(({ to }) => to))).toEqual(new Set(["expired"]));
    expect(closings.filter(({ input, to }) => !input.overdue && to === "expired")).toEqual([]);
    for (const input of HELD.inputs)
      expect(
        tableOf(requestMachine.config).next("open", { type: "approval", by: "ops" }, { ...input, overdue: true }),
      ).toBeUndefined();
  });

  test("takes a yes only from the second of two different approvers", () => {
    const yeses = named.filter(({ event, to }) => to === "answered" && event.value !== false);
    expect(
      new Set(yeses.map(({ input, event }) => `${input.approvals}, then ${event.by} on the ${event.via}`)),
    ).toEqual(new Set(["lead, then ops on the web"]));
  });

  test("takes a no or a cancel from any one approver, and from nobody else", () => {
    const noes = named.filter(({ event, to }) => to === "cancelled" || event.value === false);
    expect(new Set(noes.map(({ event }) => `${event.by} on the ${event.via}`))).toEqual(
      new Set(["LEAD on the web", "ops on the web"]),
    );
  });

  test("takes a grant only if it is no MUST and names nobody", () => {
    const granted = closings.filter(({ event }) => event.type === "grant").map(({ input }) => input);
    expect(granted).toEqual(HELD.inputs.filter(({ must, overdue, hold }) => !must && !overdue && !hold.quorum));
  });
});

describe("a tool call", () => {
  const isYes = ({ type, value }) => type === "answer" && value === true;

  test("never runs without a yes", () => {
    expect(reaches(CALL, "running", CALL.events)).toBe(true);
    expect(
      reaches(
        CALL,
        "running",
        CALL.events.filter((event) => !isYes(event)),
      ),
    ).toBe(false);
  });

  test("passes through a yes before every attempt, and through a person's say before any but the first", () => {
    const into = (state) => moves(CALL).filter(({ from, to }) => from !== state && to === state);
    expect(new Set(into("running").map(({ from, event }) => `${from} ${event.first || event.rerunApproved}`))).toEqual(
      new Set(["approved true"]),
    );
    expect(new Set(into("approved").map(({ from, event }) => `${from} ${isYes(event)}`))).toEqual(
      new Set(["held true"]),
    );
  });

  test("never runs if the policy denies it, or denies its edit", () => {
    expect(reaches(CALL, "running", CALL.events, { denied: true })).toBe(false);
    const edit = { type: "edit", before: { tier: "MUST" }, after: { tier: "deny" } };
    expect(reaches(CALL, "refused", [edit])).toBe(true);
    expect(reaches(CALL, "approved", [edit])).toBe(false);
  });

  test("never starts on a grant that has ended", () => {
    const lapsed = CALL.events.filter(({ type, grantLapsed }) => type !== "start" || grantLapsed);
    expect(reaches(CALL, "running", lapsed)).toBe(false);
  });

  test("never runs once someone has backed out, whatever is answered later", () => {
    expect(reaches(CALL, "running", CALL.events, { backedOut: true })).toBe(false);
  });
});

test.each([
  [{}, "check"],
  [{ failureAnswered: true }, "retry"],
  [{ checkReliedOn: true }, "phrase"],
  [{ checkReliedOn: true, failureAnswered: true }, "phrase"],
  [{ requires: ["confirm"], checkReliedOn: true, failureAnswered: true }, "confirm"],
])("a MUST with a check and a phrase, given %j, starts at %s", (facts, state) => {
  expect(tableOf(requirementsMachine.config).start({ requires: ["check", "phrase"], ...facts })).toBe(state);
});

test.each([
  ["request", requestMachine],
  ["tool-call", toolCallMachine],
  ["requirements", requirementsMachine],
])("in the machine %s, a state with no way out is final", (id, { config }) => {
  expect(config.id).toBe(id);
  for (const [name, { type, on, always }] of Object.entries(config.states))
    expect(type === "final", name).toBe(!on && !always);
});
