import { HoldpointError } from "../../index.ts";
import type { ToolCall } from "./call.ts";
import type { CallOptions, Desk, Refused, Waiting } from "./desk.ts";
import { isPlain } from "./literal.ts";
import { refuseSlowPatterns } from "./pattern.ts";
import { Trail } from "./trail.ts";

export interface Answered {
  readonly status: "answered";
  /** What `ctx.ask` or `ctx.breakpoint` would give. */
  readonly value: unknown;
  readonly note?: string | undefined;
}

/** Puts a model's own breakpoint or question, which is the call's input, to the person. A wrong spec rejects. */
export async function askPerson(
  desk: Desk,
  call: ToolCall,
  options?: CallOptions,
): Promise<Answered | Refused | Waiting> {
  const spec = modelSpec(desk, call);
  const messages = { refused: desk.words.dismissed, waiting: desk.words.unanswered };
  const person = (await Trail.of(desk.journal)).backedOut(spec);
  if (person) return desk.refusal(messages.refused, person);
  return desk.hold<Answered>(
    async (ctx) => {
      const { value, by, note: theirs } = await ctx.stop(spec);
      // The default is the model's own, and it must not take that for the person's word.
      const note = by === "default" ? desk.words.defaulted : theirs;
      return { status: "answered", value, ...(note && { note }) };
    },
    messages,
    options,
  );
}

/** Whether this very question was ever put to the person. */
export async function wasAsked(desk: Desk, call: ToolCall): Promise<boolean> {
  return (await Trail.of(desk.journal)).wasPut(modelSpec(desk, call));
}

function modelSpec(desk: Desk, call: ToolCall): Readonly<Record<string, unknown>> {
  const { input } = call;
  if (!isPlain(input)) throw new HoldpointError("invalid", "The input must be an object with a kind or a type.");
  if (input.tier != null) {
    throw new HoldpointError("invalid", "tier: only the application sets checkpoints. Ask a confirm question.");
  }
  if (input.secret) {
    throw new HoldpointError("invalid", "secret: the answer would reach the model, so it cannot be one. Do not ask.");
  }
  refuseSlowPatterns(input);
  return { ...input, key: desk.keyOf(call), volatile: undefined };
}
