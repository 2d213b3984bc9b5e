import {
  assign,
  createMachine,
  type EventObject,
  type MetaObject,
  type NonReducibleUnknown,
  type StateMachine,
  type StateSchema,
} from "xstate";
import type { Chart } from "./chart.ts";
import { ACTIONS, type StopContext, type StopRules } from "./stop.ts";
import type { Progress, Rules, StopEvent, StopState } from "./terms.ts";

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

export type StopMachine = Machine<StopState, StopEvent, Rules, StopContext>;

/** The machine of a chart that has no actions. Its input is its context. */
export function machineOf<State extends string, Event extends EventObject, Facts extends object>(
  chart: Chart<State, Event, Facts>,
): Machine<State, Event, Facts> {
  const context = ({ input }: { input?: Facts }): object => ({ ...input });
  return createMachine({ ...chart, context } as never) as never;
}

export function stopMachineOf({ chart, start }: StopRules): StopMachine {
  const context = ({ input = {} }: { input?: Rules }): StopContext => start(input).context;
  const actions = Object.entries(ACTIONS).map(([name, action]) => [
    name,
    assign(({ context }, part: Progress) => action(context as StopContext, part)),
  ]);
  return createMachine({ ...chart, context } as never, { actions: Object.fromEntries(actions) }) as never;
}
