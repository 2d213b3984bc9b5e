import { randomUUID } from "node:crypto";
import type { Json, JsonObject } from "../../../common/json.ts";
import { subjectOf } from "../../../guard/repeats.ts";
import type { CallRequest } from "./message.ts";

/** An approved call for which the server has asked the client something. */
export interface Round {
  /** The arguments that were approved, which may be a person's edit. */
  readonly input: JsonObject;
  /** The server's own `requestState`. */
  readonly state: Json | undefined;
  /** What the model must read ahead of the call's last result, such as the sentence about an edit. */
  readonly told: readonly Json[];
}

/** A client need not come back. Past this many, the oldest round is forgotten, and its call is asked about anew. */
const MOST_ROUNDS = 1000;

/**
 * On the 2026 revision a server asks by returning `input_required`, and the client calls again with the reply. That is
 * still the approved call, so the client is given a ticket in place of the server's state: good once, for that call only.
 */
export class Rounds {
  readonly #open = new Map<string, Round>();

  /** Gives the ticket. */
  open(call: CallRequest, round: Round): string {
    const ticket = randomUUID();
    this.#open.set(keyOf(call, ticket), round);
    if (this.#open.size > MOST_ROUNDS) this.#open.delete(this.#open.keys().next().value as string);
    return ticket;
  }

  /** The round that this call continues, if it has a ticket. */
  take(call: CallRequest): Round | undefined {
    const { requestState } = call.params;
    if (typeof requestState !== "string") return undefined;
    const key = keyOf(call, requestState);
    const round = this.#open.get(key);
    this.#open.delete(key);
    return round;
  }
}

function keyOf({ name, input }: CallRequest, ticket: string): string {
  return `${subjectOf(name, input)} ${ticket}`;
}
