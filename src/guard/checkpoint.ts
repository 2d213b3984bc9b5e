import type { Block } from "../../renderers/view.ts";
import { isPlain, literal, membersOf } from "../stops/calls/literal.ts";
import type { Words } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import type { Held } from "./policy.ts";

type Shown = Omit<ToolCall, "id">;

/** The spec that a person decides on. It holds the whole call, so an edit to the call makes another request. */
export function specFor({ check, ...held }: Held, call: Shown, key: string, words: Words): Record<string, unknown> {
  const must = held.tier === "MUST";
  const wording = must ? { next: words.next(call.name) } : { action: words.run(call.name) };
  return {
    ...wording,
    ...held,
    key,
    description: held.description ?? words.call(call.name),
    blocks: [...describeCall(call, words), ...(held.blocks ?? [])],
  };
}

function describeCall({ name, input }: Shown, words: Words): Block[] {
  const tool = { label: words.tool, value: /^[\w.-]+$/.test(name) ? name : literal(name), tone: "strong" } as const;
  const fields = isPlain(input) ? membersOf(input).map(([label, value]) => ({ label, value: literal(value) })) : [];
  const whole = input === undefined || isPlain(input) ? words.none : literal(input);
  const given = fields.length > 0 ? { value: "", blocks: [{ block: "fields", fields } as const] } : { value: whole };
  return [{ block: "fields", fields: [tool, { label: words.arguments, ...given }] }];
}
