// What adapters share when they put a prompt to another program's dialog.
import { namesPeople } from "../../machines/people.ts";
import { yesOrNo } from "../replies/yes-no.ts";
import type { Prompt, Reply } from "../stops/spec/prompt.ts";

/** Whether only named people may answer. A dialog that can name nobody would have every reply refused. */
export function needsNames({ hold }: Prompt): boolean {
  return namesPeople(hold);
}

/** Reads "no, because…" as a no to a tool call, with its reason. Undefined for any other text. */
export function noBecause(text: string, { call, spec, locale }: Prompt): Reply | undefined {
  const typed = text.trim();
  const end = typed.search(/[,:]/);
  if (!call || end < 0 || typed === String(spec.phrase).trim()) return undefined;
  if (yesOrNo(typed.slice(0, end).trim(), locale) !== false) return undefined;
  return { value: false, note: typed.slice(end + 1).trim() };
}

/** Arguments that a person typed as JSON. Anything else stays text, which is then refused with the reason. */
export function typedArguments(text: unknown): unknown {
  try {
    return JSON.parse(text as string);
  } catch {
    return text;
  }
}
