import type { Chart } from "./chart.ts";
import { type Table, tableOf } from "./table.ts";
import type { Requirement, RequirementState, Rules, StopEvent } from "./terms.ts";

type Given = { readonly context: Rules };

const requires =
  (requirement: Requirement) =>
  ({ context }: Given): boolean =>
    context.requires?.includes(requirement) === true;

const answers =
  (value: unknown) =>
  ({ event }: { event: { value: unknown } }): boolean =>
    event.value === value;

const no = { guard: answers(false), target: "refused" } as const;

function typesPhrase({ context: { phrase }, event }: Given & { event: { value: unknown } }): boolean {
  return Boolean(phrase) && event.value === phrase;
}

/** The steps of a MUST. The check comes first, so that nobody is asked to approve what could not go ahead. */
export const requirementsChart: Chart<RequirementState, StopEvent, Rules> = {
  id: "requirements",
  initial: "start",
  states: {
    start: {
      always: [
        // A step has run since the check passed, and may have changed what it checks. So that pass stands.
        { guard: (given) => requires("check")(given) && given.context.checkReliedOn === true, target: "checked" },
        // Someone has answered the last failure. If they said stop, a pass by luck must not overrule them.
        { guard: (given) => requires("check")(given) && given.context.failureAnswered === true, target: "retry" },
        { guard: requires("check"), target: "check" },
        { guard: requires("phrase"), target: "phrase" },
        // A MUST that lists no requirement still needs a yes.
        { target: "confirm" },
      ],
    },
    check: { on: { "check.passed": "checked", "check.failed": "retry", answer: no } },
    retry: {
      on: { answer: [{ guard: answers("retry"), target: "check" }, { guard: answers("stop"), target: "refused" }, no] },
    },
    checked: {
      always: [
        { guard: requires("phrase"), target: "phrase" },
        { guard: requires("confirm"), target: "confirm" },
        { target: "met" },
      ],
    },
    phrase: {
      on: {
        answer: [
          { guard: (given) => typesPhrase(given) && requires("confirm")(given), target: "confirm" },
          { guard: typesPhrase, target: "met" },
          no,
        ],
      },
    },
    confirm: { on: { answer: [{ guard: answers(true), target: "met" }, no] } },
    met: { type: "final" },
    refused: { type: "final" },
  },
};

export const requirementsTable: Table<RequirementState, StopEvent, Rules> = tableOf(requirementsChart);
