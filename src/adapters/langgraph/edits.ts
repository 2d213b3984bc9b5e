import { ToolMessage } from "@langchain/core/messages";
import { Validator } from "@langchain/core/utils/json_schema";
import { interopParseAsync, isInteropZodSchema } from "@langchain/core/utils/types";
import { type Command, isCommand } from "@langchain/langgraph";
import { checkedBy, type Editing } from "../../guard/editing.ts";

/** Checks an edit as LangChain checks a tool's arguments: by Zod, or else as JSON Schema. */
export function editingOf(tool: object | undefined): Editing {
  const { schema } = Object(tool);
  if (!schema) return true;
  return checkedBy((input) => {
    if (isInteropZodSchema(schema)) return interopParseAsync(schema, input);
    const { valid, errors } = new Validator(schema).validate(input);
    if (!valid) throw new Error(errors.map(({ error }) => error).join(" "));
    return input;
  });
}

/** Puts the sentence about an edit into the message that answers a call, also where that is inside a `Command`. */
export function tellEdit(output: ToolMessage | Command, callId: string | undefined, edited: string): void {
  const update: unknown = isCommand(output) ? output.update : [output];
  // An update is a list of messages, an object of channels, or a list of pairs.
  for (const message of Object.values(Object(update)).flat(2).map(Object)) {
    if (message.tool_call_id !== callId) continue;
    const { content } = message;
    message.content = Array.isArray(content) ? [{ type: "text", text: edited }, ...content] : `${edited}\n\n${content}`;
    // A checkpointer stores a message from the arguments that it was made with.
    if (ToolMessage.isInstance(message)) message.lc_kwargs.content = message.content;
  }
}
