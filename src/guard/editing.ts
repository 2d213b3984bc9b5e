// How an adapter offers a person's edit, given its framework's own way to check a tool's arguments.
import { HoldpointError, messageOf } from "../common/error.ts";
import type { Json } from "../common/json.ts";
import { type Editing, readEdit } from "../inbox/refusals.ts";
import { digestOf } from "../journal/digest.ts";
import type { ToolCall } from "./call.ts";
import { isEditable } from "./checkpoint.ts";

export type { Editing };

/** Gives the arguments as the tool would get them, and throws if they do not fit. */
export type Parse = (input: unknown) => unknown;

/** For a framework that parses after the guard. The edit is passed on as written, or it would be transformed twice. */
export function checkedBy(parse: Parse): Editing {
  return parsedBy(async (input) => {
    await parse(structuredClone(input));
    return input;
  });
}

/**
 * For a framework that parses before the guard, so that the person sees parsed arguments. No edit is offered if parsing
 * them again would change them: with dollars turned into cents, an amount that was left alone would grow a hundredfold.
 */
export async function reparsedBy(parse: Parse, call: ToolCall): Promise<Editing> {
  if (!isEditable(call)) return undefined;
  const editing = parsedBy(parse);
  const again = await readEdit(call.input as Json, editing, "en");
  const same = !again.refusal && isEditable({ ...call, input: again.value });
  return same && digestOf(again.value as Json) === digestOf(call.input as Json) ? editing : undefined;
}

function parsedBy(parse: Parse): Editing {
  async function validate(input: unknown): Promise<{ value: unknown } | { issues: { message: string }[] }> {
    try {
      return { value: await parse(input) };
    } catch (error) {
      // A schema library's error lists its issues with their places, and its message is only that list as JSON.
      const { issues } = Object(error);
      return { issues: Array.isArray(issues) ? issues : [{ message: messageOf(error) }] };
    }
  }
  return { "~standard": { version: 1, vendor: "holdpoint", validate } } as Editing;
}

/** Does a tool's work. If that fails after an edit, the error says what ran, since it is all that the model will get. */
export async function tellingEdit<Value>(edited: string | undefined, work: () => Value): Promise<Awaited<Value>> {
  try {
    return await work();
  } catch (cause) {
    if (!edited || cause instanceof HoldpointError) throw cause;
    throw new Error(`${edited}\n\n${messageOf(cause)}`, { cause });
  }
}
