import { assign, setup } from "xstate";
import type { Machine } from "./table.ts";
import type { Progress, Rules, StopEvent, StopState } from "./terms.ts";

export interface StopContext extends Rules {
  /** What to do next. */
  readonly part: Progress;
  readonly typing: boolean;
  readonly refusals: number;
  /** The host has failed or been refused too often, so the request is left pending. */
  readonly stalled: boolean;
}

export type StopMachine = Machine<StopState, StopEvent, Rules, StopContext>;

const MAX_REFUSALS = 10;

const FRESH = { typing: false, refusals: 0, stalled: false };

const stop = setup({
  types: {} as { context: StopContext; events: StopEvent; input: Rules | undefined },
  actions: {
    goTo: assign((_, part: Progress) => ({ ...FRESH, part })),
    refuse: assign(({ context }) => ({
      refusals: Math.min(context.refusals + 1, MAX_REFUSALS),
      stalled: context.stalled || context.refusals + 1 >= MAX_REFUSALS,
    })),
    startTyping: assign({ typing: true }),
    stall: assign({ stalled: true }),
  },
});

type State = Parameters<typeof stop.createStateConfig>[0];

/** A state that a machine may end in. */
export const final: State = { type: "final" };

/** The states of every stop that asks. `await` and `fallback` differ in how they ask, never in what they accept. */
export function asking({ always = [], on }: State): Partial<Record<StopState, State>> {
  const shared: State["on"] = { refuse: { actions: "refuse" }, "free-text": { actions: "startTyping" } };
  return {
    render: { on: { rendered: "await" } },
    await: { always, on: { ...on, ...shared, cancel: "cancelled", unavailable: "fallback" } },
    fallback: { always, on: { ...on, ...shared, cancel: "cancelled", unavailable: { actions: "stall" } } },
    cancelled: final,
  };
}

export function defineStop(
  id: string,
  firstPart: (rules: Rules) => Progress,
  states: Partial<Record<StopState, State>>,
): StopMachine {
  const machine = stop.createMachine({
    id,
    context: ({ input = {} }) => ({ ...input, ...FRESH, part: firstPart(input) }),
    initial: "render",
    states,
  });
  return machine as unknown as StopMachine;
}

/** A stop that resolves on one answer of the right shape. */
export function askOnce(id: string, fits: (value: unknown) => boolean): StopMachine {
  return defineStop(id, () => "answer", {
    ...asking({
      on: { answer: [{ guard: ({ event }) => fits(event.value), target: "resolved" }, { actions: "refuse" }] },
    }),
    resolved: final,
  });
}
