import { terminalWording } from "../../../locales/terminal.ts";
import { wayWording } from "../../../locales/ways.ts";
import { type KeyedInput, movesOn, type StepExtras, type StepReply } from "../../../replies/keys/state.ts";
import { emptyReply } from "../../../replies/keys/text.ts";
import { typedWay } from "../../../replies/keys/ways.ts";
import type { TextInput } from "../../../stops/spec/prompt.ts";
import type { Dialogue } from "./dialogue.ts";
import { MAX_REPLY, tooLong } from "./pipe.ts";

export async function askByLine(dialogue: Dialogue, input: KeyedInput): Promise<StepReply> {
  const { say, read, locale, keyboard } = dialogue;
  // A pipe's lines answer prompts in order, so none of them may open a step. It can still give a reason on its line.
  const offered = keyboard || !input.ways ? input : { ...input, ways: [] };
  if (!input.code) say(input.hint);
  for (const line of stepHints(offered, dialogue)) say(line);
  const line = await (input.control === "text" ? readText(dialogue, input) : read(false, input));
  if (typeof line !== "string") return line;
  const blank = line.trim() === "" && !input.code;
  if (blank && input.draft !== undefined) return askByLine(dialogue, input);
  const preset =
    input.control === "text" ? emptyReply(input) : input.default !== undefined && { default: true as const };
  return (blank && preset) || (typedWay(offered, line, locale)?.reply ?? { text: line });
}

function stepHints({ ways, back, editor }: KeyedInput, { locale, keyboard }: Dialogue): string[] {
  const { keys, line } = terminalWording[locale];
  const { labels, names } = wayWording[locale];
  const others = ways?.map((way) => `[${names[way][0]}] ${labels[way]}`) ?? [];
  const leaving = [editor && keys.editor, back && keys.back].filter(Boolean).join(", ");
  return [...others, ways && !keyboard && line.because, leaving].filter((hint): hint is string => Boolean(hint));
}

/** A line can be edited where it stands. Several cannot, so they are shown and typed again. */
async function readText(dialogue: Dialogue, input: TextInput & StepExtras): Promise<string | StepReply> {
  const { draft } = input;
  if (!input.multiline) return dialogue.read(input.secret, input);
  if (draft === undefined) return readLines(dialogue, input);
  dialogue.say(`${terminalWording[dialogue.locale].line.retype}\n${draft}`);
  const text = await readLines(dialogue, { ...input, draft: undefined });
  if (typeof text !== "string") return movesOn(text) ? { ...text, typed: draft } : text;
  return text && draft.endsWith("\n") ? `${text}\n` : text;
}

/** Lines up to a lone full stop, or up to the end of a pipe once there is some text. */
async function readLines(
  { say, read, exhausted, locale }: Dialogue,
  input: TextInput & StepExtras,
): Promise<string | StepReply> {
  say(terminalWording[locale].line.multiline);
  const lines: string[] = [];
  for (let size = 0; size <= MAX_REPLY; ) {
    const line = await read(input.secret, input);
    if (typeof line !== "string") {
      return "defer" in line && exhausted() && lines.some((it) => it.trim()) ? lines.join("\n") : line;
    }
    if (line === "." || (line === "" && lines.length === 0 && input.default !== undefined)) return lines.join("\n");
    lines.push(line);
    size += line.length + 1;
  }
  throw tooLong();
}
