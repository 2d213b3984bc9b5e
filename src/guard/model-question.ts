import { HoldpointError } from "../common/error.ts";
import { valueOrThrow } from "../common/halt.ts";
import { parseStop } from "../engine/raised-stop.ts";
import { Session } from "../engine/session.ts";
import { holdStop } from "../engine/stop.ts";
import { identify } from "../journal/history.ts";
import { Ledger } from "../journal/ledger.ts";
import { isPlain } from "../stops/calls/literal.ts";
import type { Asker, CallOptions, Refused, Waiting } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { stateOnArrival } from "./call-state.ts";
import { asMeant } from "./model-input.ts";

export interface Answered {
  readonly status: "answered";
  /** What `ctx.ask` or `ctx.breakpoint` would give. */
  readonly value: unknown;
  readonly note?: string | undefined;
}

/** Puts a model's own breakpoint or question, which is the call's input, to the person. A wrong spec rejects. */
export async function askPerson(
  asker: Asker,
  call: ToolCall,
  options?: CallOptions,
): Promise<Answered | Refused | Waiting> {
  const spec = modelSpec(asker, call);
  const messages = { refused: asker.words.dismissed, waiting: asker.words.unanswered };
  return asker.hold<Answered | Refused>(
    async (_ctx, session) => {
      const raised = parseStop(session, spec);
      const person = (await session.ledger()).history.stops.get(identify(raised))?.backedOut;
      if (stateOnArrival({ backedOut: person !== undefined }) === "refused")
        return asker.refusal(messages.refused, person ?? {});
      const { value, by, note: theirs } = valueOrThrow(await holdStop(session, raised));
      // The default is the model's own, and it must not take that for the person's word.
      const note = by === "default" ? asker.words.defaulted : theirs;
      return { status: "answered", value, ...(note && { note }) };
    },
    messages,
    options,
  );
}

/** Whether this very question was ever put to the person. */
export async function wasAsked(asker: Asker, call: ToolCall): Promise<boolean> {
  const raised = parseStop(new Session({ types: asker.types }), modelSpec(asker, call));
  return (await Ledger.open(asker.journal)).history.stops.has(identify(raised));
}

function modelSpec(asker: Asker, call: ToolCall): Readonly<Record<string, unknown>> {
  const input = asMeant(call.input);
  if (!isPlain(input)) throw new HoldpointError("invalid", "The input must be an object with a kind or a type.");
  if (input.tier != null) {
    throw new HoldpointError("invalid", "tier: only the application sets checkpoints. Ask a confirm question.");
  }
  if (input.secret) {
    throw new HoldpointError("invalid", "secret: the answer would reach the model, so it cannot be one. Do not ask.");
  }
  return { ...input, key: asker.keyOf(call), volatile: undefined };
}
