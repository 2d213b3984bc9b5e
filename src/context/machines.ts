import { type Actor, createActor } from "xstate";
import * as machines from "../../machines/index.ts";
import type { StopMachine } from "../../machines/stop.ts";
import type { Json } from "../json.ts";
import type { Stop } from "../spec/stop.ts";

export type StopActor = Actor<StopMachine>;

const BY_NAME = new Map<string, StopMachine>(Object.values(machines).map((machine) => [machine.id, machine]));

/** A custom type has no machine of its own, and behaves as the plainest of its sort. */
export function actorFor({ name, ask, rules }: Stop): StopActor {
  const machine = BY_NAME.get(name) ?? (ask ? machines.validationMachine : machines.infoOnlyMachine);
  return createActor(machine, { input: rules });
}

/** An actor that is waiting for its first answer. */
export function awaitingActor(stop: Stop): StopActor {
  const actor = actorFor(stop).start();
  actor.send({ type: "rendered" });
  return actor;
}

/** Asks the machine ahead of time, so that an answer and its skip line reach the journal as one record. */
export function wouldSkip(actor: StopActor, value: Json): boolean {
  const snapshot = actor.getSnapshot();
  const [transition] = snapshot.machine.getTransitionData(snapshot, { type: "answer", value });
  return transition?.target?.[0]?.key === "skipped-logged";
}
