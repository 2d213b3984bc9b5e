import { type Actor, createActor } from "xstate";
import * as breakpoints from "../../machines/breakpoints.ts";
import { mayMachine } from "../../machines/may.ts";
import { mustMachine } from "../../machines/must.ts";
import * as questions from "../../machines/questions.ts";
import { shouldMachine } from "../../machines/should.ts";
import type { StopMachine } from "../../machines/stop.ts";
import type { Rules } from "../../machines/terms.ts";
import type { Json } from "../common/json.ts";
import type { Stop } from "../stops/spec/stop.ts";

export type StopActor = Actor<StopMachine>;

const MACHINES = Object.values({ ...breakpoints, ...questions, mustMachine, shouldMachine, mayMachine });
const BY_NAME = new Map<string, StopMachine>(MACHINES.map((machine) => [machine.id, machine]));

/** `facts` are what the journal adds to the spec's rules. A custom type runs on the machine of the plainest type. */
export function actorFor({ name, ask, rules }: Stop, facts?: Rules): StopActor {
  const machine = BY_NAME.get(name) ?? (ask ? breakpoints.validationMachine : breakpoints.infoOnlyMachine);
  return createActor(machine, { input: { ...rules, ...facts } });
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
