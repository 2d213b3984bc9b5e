// What the model is told of a call's result. The result itself keeps the tool's own type, for the application.
import type { JSONValue, Tool, ToolResultPart } from "ai";

type Output = ToolResultPart["output"];

/** What `execute` learnt about a call that its result does not say. */
export interface Aside {
  readonly edited?: string | undefined;
}

/** By the call's arguments, which the SDK passes to `execute` and to `toModelOutput` as the same object. */
export type Asides = WeakMap<object, Aside>;

export function guardedOutput(tool: Tool, asides: Asides): NonNullable<Tool["toModelOutput"]> {
  return async (options) => {
    const { edited } = asides.get(options.input) ?? {};
    const output = tool.toModelOutput ? await tool.toModelOutput(options) : plainOutput(options.output);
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
