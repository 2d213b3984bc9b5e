import * as breakpoints from "../../machines/breakpoints.ts";
import { mayStop } from "../../machines/may.ts";
import { mustStop } from "../../machines/must.ts";
import * as questions from "../../machines/questions.ts";
import { shouldStop } from "../../machines/should.ts";
import type { StopContext, StopRules, StopSnapshot } from "../../machines/stop.ts";
import type { Rules, StopEvent, StopState } from "../../machines/terms.ts";
import type { Json } from "../common/json.ts";
import type { Stop } from "../stops/spec/stop.ts";

const ALL = [...Object.values(breakpoints), ...Object.values(questions), mustStop, shouldStop, mayStop];
const BY_NAME = new Map(ALL.map((each) => [each.chart.id, each]));

type OnState = (machine: string, state: StopState) => void;

/** One stop on its way through its machine. */
export class StopActor {
  readonly #machine: StopRules;
  readonly #onState: OnState | undefined;
  #snapshot: StopSnapshot;

  /** `facts` are what the journal adds to the spec's rules. `onState` hears of the first state, and of each change. */
  constructor({ name, ask, rules }: Stop, facts?: Rules, onState?: OnState) {
    // A custom type runs on the machine of the plainest type.
    this.#machine = BY_NAME.get(name) ?? (ask ? breakpoints.validationStop : breakpoints.infoOnlyStop);
    this.#snapshot = this.#machine.start({ ...facts, ...rules });
    this.#onState = onState;
    onState?.(this.#machine.chart.id, this.state);
  }

  get state(): StopState {
    return this.#snapshot.state;
  }

  get context(): StopContext {
    return this.#snapshot.context;
  }

  get ended(): boolean {
    return this.#machine.chart.states[this.state]?.type === "final";
  }

  can(event: StopEvent): boolean {
    return this.#machine.next(this.#snapshot, event) !== undefined;
  }

  send(event: StopEvent): void {
    const before = this.state;
    this.#snapshot = this.#machine.next(this.#snapshot, event) ?? this.#snapshot;
    if (this.state !== before) this.#onState?.(this.#machine.chart.id, this.state);
  }
}

/** An actor that is waiting for its first answer. */
export function awaitingActor(stop: Stop): StopActor {
  const actor = new StopActor(stop);
  actor.send({ type: "rendered" });
  return actor;
}

/** Whether this answer would end the stop as a logged skip. */
export function wouldSkip(stop: Stop, value: Json): boolean {
  const actor = awaitingActor(stop);
  actor.send({ type: "answer", value });
  return actor.state === "skipped-logged";
}
