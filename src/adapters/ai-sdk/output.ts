// What the model is told of a call's result. The result itself keeps the tool's own type, for the application.
import type { JSONValue, Tool, ToolResultPart } from "ai";

type Output = ToolResultPart["output"];

/** What is known about a call that its result does not say. */
export interface Aside {
  readonly edited?: string | undefined;
  /** The result is from the journal: JSON, or a sentence where it was not kept. */
  readonly replayed?: boolean;
  /** The SDK has not asked us whether to pause for this call. */
  readonly unconsulted?: boolean;
  /** A fault in the set-up. The SDK gives the model what `execute` throws, and rejects with what is thrown here. */
  readonly fault?: Error;
}

/** By the call's arguments, which the SDK passes to `execute` and to `toModelOutput` as the same object. */
export type Asides = WeakMap<object, Aside>;

export function guardedOutput(tool: Tool, asides: Asides, unrecorded: string): NonNullable<Tool["toModelOutput"]> {
  return async (options) => {
    const { edited, replayed, fault } = asides.get(options.input) ?? {};
    if (fault) throw fault;
    let output: Output | undefined;
    try {
      if (options.output !== unrecorded) output = await tool.toModelOutput?.(options);
    } catch (error) {
      // The tool's own function may need what JSON has lost, such as a Date.
      if (!replayed) throw error;
    }
    output ??= plainOutput(options.output);
    return edited ? withEdit(output, edited) : output;
  };
}

/** As the SDK gives a result where a tool has no `toModelOutput`. */
function plainOutput(result: unknown): Output {
  if (typeof result === "string") return { type: "text", value: result };
  return { type: "json", value: JSON.parse(JSON.stringify(result) ?? "null") as JSONValue };
}

/** Puts the sentence about an edit ahead of an output, unless it is there already. */
export function withEdit(output: Output, edited: string): Output {
  if (output.type === "execution-denied") return output;
  if (output.type === "content") {
    const [first] = output.value;
    if (first?.type === "text" && first.text === edited) return output;
    return { ...output, value: [{ type: "text", text: edited }, ...output.value] };
  }
  const text = typeof output.value === "string" ? output.value : JSON.stringify(output.value);
  if (text.startsWith(edited)) return output;
  return { ...output, type: output.type.startsWith("error") ? "error-text" : "text", value: `${edited}\n\n${text}` };
}
