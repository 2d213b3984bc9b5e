import type {
  AnyTransitionDefinition,
  EventObject,
  MetaObject,
  NonReducibleUnknown,
  StateMachine,
  StateSchema,
} from "xstate";

/** A flat machine, typed by its states, its events and its input. */
export type Machine<
  State extends string,
  Event extends EventObject,
  Input extends object,
  Context extends object = Input,
> = StateMachine<
  Context,
  Event,
  Record<string, never>,
  never,
  never,
  never,
  never,
  State,
  string,
  Input | undefined,
  NonReducibleUnknown,
  EventObject,
  MetaObject,
  StateSchema
>;

/** A machine's transitions as plain lookups. `facts` is the machine's input, which its guards read. */
export interface Table<State, Event, Facts> {
  start(facts: Facts): State;
  /** Undefined if the machine does not take this event in this state. */
  next(state: State, event: Event, facts: Facts): State | undefined;
}

interface Row {
  readonly guard: ((given: { context: unknown; event: unknown }) => boolean) | undefined;
  readonly target: string;
}

/** The event type under which XState keeps the transitions that need no event. */
const ALWAYS = "";

/**
 * Derives a table from a machine, for code that asks it thousands of questions, as the fold over a journal does. It
 * follows guards and targets and runs no actions, so it suits a flat machine whose guards read only its input.
 */
export function tableOf<State extends string, Event extends EventObject, Input extends object, Context extends object>(
  machine: Machine<State, Event, Input, Context>,
): Table<State, Event, Input> {
  const states = new Map<string, Map<string, Row[]>>();
  for (const [key, { transitions, always = [] }] of Object.entries(machine.states)) {
    const rowOf = ({ guard, target }: AnyTransitionDefinition): Row => ({
      guard: guard as Row["guard"],
      target: target?.[0]?.key ?? key,
    });
    states.set(
      key,
      new Map([...transitions, [ALWAYS, always] as const].map(([type, list]) => [type, list.map(rowOf)])),
    );
  }

  function next(state: string, event: { type: string }, context: unknown): string | undefined {
    const rows = states.get(state)?.get(event.type);
    const taken = rows?.find(({ guard }) => !guard || guard({ context, event }));
    return taken && enter(taken.target, context);
  }

  function enter(state: string, context: unknown): string {
    return next(state, { type: ALWAYS }, context) ?? state;
  }

  return { start: (facts: unknown) => enter(machine.config.initial as string, facts), next } as never;
}
