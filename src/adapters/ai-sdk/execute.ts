import type { Tool, ToolExecutionOptions } from "ai";
import { tellingEdit } from "../../guard/editing.ts";
import { haltOf, type Toolbox } from "../../guard/toolbox.ts";
import { HoldpointError } from "../../index.ts";
import { currentCall } from "./history.ts";
import type { Asides } from "./output.ts";

type Execute = (input: unknown, options: ToolExecutionOptions) => unknown;

/**
 * Wraps a tool's `execute` so that the guard decides first. A call that may not run becomes a tool error, which the
 * model sees.
 */
export function guardedExecute(toolbox: Toolbox, name: string, tool: Tool, asides: Asides): Execute {
  async function run(input: unknown, options: ToolExecutionOptions, emit?: (part: unknown) => void): Promise<unknown> {
    async function work(approved: unknown): Promise<unknown> {
      const result = tool.execute?.(approved, options);
      if (!(Symbol.asyncIterator in Object(result))) return result;
      let last: unknown;
      for await (last of result) emit?.(last);
      return last;
    }
    const [call] = currentCall(name, input, options);
    const attempt = await toolbox.run(call, (approved, edited) => tellingEdit(edited, () => work(approved)), {
      signal: options.abortSignal,
    });
    if (attempt.status === "waiting" && asides.get(Object(input))?.unconsulted) {
      const message = `toolApproval: kept the run from pausing for ${name}, which did not run. Wrap a function in the toolApproval that guardTools gives, or leave ${name} out of an object.`;
      asides.set(Object(input), { fault: new HoldpointError("invalid", message, { path: ["toolApproval"] }) });
      emit?.(message);
      return message;
    }
    // Early releases of version 6 give the model an error as JSON, which would leave its message out.
    if (!("value" in attempt)) throw Object.defineProperty(haltOf(attempt), "message", { enumerable: true });
    asides.set(Object(input), { edited: attempt.edited, replayed: attempt.status === "replayed" });
    if (attempt.status === "replayed") emit?.(attempt.value);
    return attempt.value;
  }

  // The SDK must know at once whether a result streams, and the tool cannot be called to find out.
  if (Object(tool.execute)[Symbol.toStringTag] !== "AsyncGeneratorFunction")
    return (input, options) => run(input, options);
  return (input, options) => emitted((emit) => run(input, options, emit));
}

/**
 * Yields what a task emits. The task runs to its end even if nobody reads, so that the journal records that it
 * finished.
 */
async function* emitted(task: (emit: (part: unknown) => void) => Promise<unknown>): AsyncGenerator<unknown> {
  const reader = new ReadableStream({
    start(controller) {
      task((part) => controller.enqueue(part)).then(
        () => controller.close(),
        (error) => controller.error(error),
      );
    },
  }).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}
