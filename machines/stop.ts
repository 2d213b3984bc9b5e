import type { Chart, ChartState } from "./chart.ts";
import { tableOf } from "./table.ts";
import type { Progress, Rules, StopEvent, StopState } from "./terms.ts";

export interface StopContext {
  readonly rules: Rules;
  /** What to do next. */
  readonly part: Progress;
  readonly typing: boolean;
  readonly refusals: number;
  /** The host has failed or been refused too often, so the request is left pending. */
  readonly stalled: boolean;
}

const MAX_REFUSALS = 10;

function freshAt(rules: Rules, part: Progress): StopContext {
  return { rules, part, typing: false, refusals: 0, stalled: false };
}

type ActionName = "goTo" | "refuse" | "startTyping" | "stall";

/** What a stop's transitions can do. Each action gives the next context. */
export const ACTIONS: Readonly<Record<ActionName, (context: StopContext, part: Progress) => StopContext>> = {
  goTo: ({ rules }, part) => freshAt(rules, part),
  refuse: (context) => ({
    ...context,
    refusals: Math.min(context.refusals + 1, MAX_REFUSALS),
    stalled: context.stalled || context.refusals + 1 >= MAX_REFUSALS,
  }),
  startTyping: (context) => ({ ...context, typing: true }),
  stall: (context) => ({ ...context, stalled: true }),
};

export interface StopSnapshot {
  readonly state: StopState;
  readonly context: StopContext;
}

/** A stop's chart, and the functions that follow it as XState would. */
export interface StopRules {
  readonly chart: Chart<StopState, StopEvent, StopContext, ActionName>;
  start(rules: Rules): StopSnapshot;
  /** Undefined if the stop does not take this event now. */
  next(snapshot: StopSnapshot, event: StopEvent): StopSnapshot | undefined;
}

type State = ChartState<StopState, StopEvent, StopContext, ActionName>;
type States = StopRules["chart"]["states"];

/** A state that a machine may end in. */
export const final: State = { type: "final" };

/** The states of every stop that asks. `await` and `fallback` differ in how they ask, never in what they accept. */
export function asking({ always = [], on }: State): States {
  const shared: State["on"] = { refuse: { actions: "refuse" }, "free-text": { actions: "startTyping" } };
  return {
    render: { on: { rendered: "await" } },
    await: { always, on: { ...on, ...shared, cancel: "cancelled", unavailable: "fallback" } },
    fallback: { always, on: { ...on, ...shared, cancel: "cancelled", unavailable: { actions: "stall" } } },
    cancelled: final,
  };
}

export function defineStop(id: string, firstPart: (rules: Rules) => Progress, states: States): StopRules {
  const chart: StopRules["chart"] = { id, initial: "render", states };
  // A process may ask one stop and end, so a table is made only when it is needed.
  let table: ReturnType<typeof tableOf<StopState, StopEvent, StopContext, ActionName>> | undefined;
  return {
    chart,
    start: (rules) => ({ state: chart.initial, context: freshAt(rules, firstPart(rules)) }),
    next({ state, context }, event) {
      table ??= tableOf(chart);
      const taken = table.taken(state, event, context);
      if (!taken) return undefined;
      const { target = state, actions } = taken;
      const { type, params } = typeof actions === "object" ? actions : { type: actions, params: undefined };
      const part = typeof params === "function" ? params({ context, event }) : params;
      const after = type ? ACTIONS[type](context, part) : context;
      return { state: table.start(after, target), context: after };
    },
  };
}

/** A stop that resolves on one answer of the right shape. */
export function askOnce(id: string, fits: (value: unknown) => boolean): StopRules {
  return defineStop(id, () => "answer", {
    ...asking({
      on: { answer: [{ guard: ({ event }) => fits(event.value), target: "resolved" }, { actions: "refuse" }] },
    }),
    resolved: final,
  });
}
