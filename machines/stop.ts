import {
  assign,
  type EventObject,
  type MetaObject,
  type NonReducibleUnknown,
  type StateMachine,
  type StateSchema,
  setup,
} from "xstate";
import type { Part, Rules, StopEvent, StopState } from "./terms.ts";

export interface StopContext extends Rules {
  /** What is still to do, in order. */
  readonly parts: readonly Part[];
  readonly typing: boolean;
  readonly refusals: number;
  /** Asking again is of no use: the request stays pending. */
  readonly stalled: boolean;
}

export type StopMachine = StateMachine<
  StopContext,
  StopEvent,
  Record<string, never>,
  never,
  never,
  never,
  never,
  StopState,
  string,
  Rules | undefined,
  NonReducibleUnknown,
  EventObject,
  MetaObject,
  StateSchema
>;

const MAX_REFUSALS = 10;

const FRESH = { typing: false, refusals: 0, stalled: false };

const stop = setup({
  types: {} as { context: StopContext; events: StopEvent; input: Rules | undefined },
  actions: {
    finishPart: assign(({ context }) => ({ ...FRESH, parts: context.parts.slice(1) })),
    askFirst: assign(({ context }, part: Part) => ({ ...FRESH, parts: [part, ...context.parts] })),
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
  parts: (rules: Rules) => readonly Part[],
  states: Partial<Record<StopState, State>>,
): StopMachine {
  const machine = stop.createMachine({
    id,
    context: ({ input = {} }) => ({ ...input, ...FRESH, parts: parts(input) }),
    initial: "render",
    states,
  });
  return machine as unknown as StopMachine;
}

/** A stop that resolves on one answer of the right shape. */
export function askOnce(id: string, fits: (value: unknown) => boolean): StopMachine {
  return defineStop(id, () => ["answer"], {
    ...asking({
      on: { answer: [{ guard: ({ event }) => fits(event.value), target: "resolved" }, { actions: "refuse" }] },
    }),
    resolved: final,
  });
}
