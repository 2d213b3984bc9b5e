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

/** Whether this answer would end the stop as a logged skip. */
export function wouldSkip(stop: Stop, value: Json): boolean {
  const actor = awaitingActor(stop);
  actor.send({ type: "answer", value });
  return actor.getSnapshot().value === "skipped-logged";
}
