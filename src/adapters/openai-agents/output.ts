import { toSmartString } from "@openai/agents/utils";

const PARTS: readonly unknown[] = ["text", "image", "file"];

/** A tool's result, with the sentence that tells the model about an edit. A result that has a schema stays an object. */
export function withEdit(result: unknown, edited: string, hasSchema: boolean): unknown {
  if (hasSchema) {
    const isRecord = typeof result === "object" && result !== null && !Array.isArray(result);
    return { ...(isRecord ? result : { result }), editedByPerson: edited };
  }
  const parts = [result].flat();
  if (parts.length > 0 && parts.every(isPart)) return [{ type: "text", text: edited }, ...parts];
  return `${edited}\n\n${toSmartString(result)}`;
}

/** Whether the SDK would send this as text, an image or a file, and not as JSON. */
function isPart(value: unknown): boolean {
  const part = Object(value);
  return PARTS.includes(part.type) && part[part.type] !== undefined;
}
