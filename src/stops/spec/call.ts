import * as v from "valibot";
import { isObject, type Json } from "../../common/json.ts";

/** A tool call that a checkpoint holds, as data. */
export type Call = {
  readonly tool: string;
  readonly input?: Json | undefined;
  /** The folder that it would run in. */
  readonly cwd?: string | undefined;
};

export const callSchema = v.object({ tool: v.string(), input: v.optional(v.unknown()), cwd: v.optional(v.string()) });

/** Whether a spec's `call` is a tool call. Anything else under that name is the author's own data. */
export function isCall(value: unknown): value is Call {
  return isObject(value) && v.is(callSchema, value);
}
