// A chart is the definition of an XState machine, as `createMachine` takes it. `index.ts` makes the machines from the
// charts, and `table.ts` follows the same charts without XState. These types allow only what both understand.

export interface Given<Context, Event> {
  readonly context: Context;
  readonly event: Event;
}

/** An action's name, alone or with a parameter. The parameter may be a function of the context and the event. */
export type Action<Name> = Name | { readonly type: Name; readonly params: unknown };

export interface Transition<State, Event, Context, Name> {
  readonly guard?: (given: Given<Context, Event>) => boolean;
  /** Without one, the state stays the same. */
  readonly target?: State;
  readonly actions?: Action<Name>;
}

/** A target alone, one transition, or several, of which the first whose guard passes is taken. */
export type Transitions<State, Event, Context, Name> =
  State | Transition<State, Event, Context, Name> | readonly Transition<State, Event, Context, Name>[];

type OfType<Event, Type> = Event extends { type: infer Types } ? (Type extends Types ? Event : never) : never;

export interface ChartState<State, Event extends { type: string }, Context, Name = never> {
  readonly type?: "final";
  /** Taken as soon as a guard passes, with no event. */
  readonly always?: Transitions<State, unknown, Context, never> | undefined;
  readonly on?: { readonly [Type in Event["type"]]?: Transitions<State, OfType<Event, Type>, Context, Name> };
}

/** A flat chart. `Name` is the names of its actions. */
export interface Chart<State extends string, Event extends { type: string }, Context, Name = never> {
  readonly id: string;
  readonly initial: State;
  readonly states: { readonly [Key in State]?: ChartState<State, Event, Context, Name> };
}
