import type { Chart, Transition } from "./chart.ts";

/**
 * A chart's transitions as plain lookups. XState's interpreter takes many times as long, and reading a journal asks
 * thousands of these questions. `facts` is the machine's context, which its guards read.
 */
export interface Table<State, Event, Facts, Name = never> {
  /** The state that the machine comes to rest in, from its initial state or from the one given. */
  start(facts: Facts, from?: State): State;
  /** Undefined if the machine does not take this event in this state. It runs no action. */
  next(state: State, event: Event, facts: Facts): State | undefined;
  /** The transition that the event takes, for a caller that runs its action. */
  taken(state: State, event: Event, facts: Facts): Transition<State, Event, Facts, Name> | undefined;
}

const NONE: readonly never[] = [];

export function tableOf<State extends string, Event extends { type: string }, Facts, Name = never>({
  initial,
  states,
}: Chart<State, Event, Facts, Name>): Table<State, Event, Facts, Name> {
  type Row = Transition<State, Event | undefined, Facts, Name>;
  const rowsOf = (written: unknown = []): Row[] =>
    (typeof written === "string" ? [{ target: written }] : [written].flat()) as Row[];

  /** By state and then by the event's type, which is undefined for the transitions that need no event. */
  const rows = new Map<string, Map<string | undefined, Row[]>>();
  for (const state of Object.keys(states)) {
    const { always, on = {} } = states[state as State] ?? {};
    const lists = [[undefined, always] as const, ...Object.entries(on)];
    rows.set(state, new Map(lists.map(([type, written]) => [type, rowsOf(written)])));
  }

  function taken(state: State, event: Event | undefined, context: Facts): Row | undefined {
    for (const row of rows.get(state)?.get(event?.type) ?? NONE) {
      if (!row.guard || row.guard({ context, event })) return row;
    }
    return undefined;
  }

  function next(state: State, event: Event | undefined, facts: Facts): State | undefined {
    const row = taken(state, event, facts);
    return row && start(facts, row.target ?? state);
  }

  function start(facts: Facts, from = initial): State {
    return next(from, undefined, facts) ?? from;
  }

  return { start, next, taken };
}
