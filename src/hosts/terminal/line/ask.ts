import { terminalWording } from "../../../locales/terminal.ts";
import { emptyReply } from "../../../replies/keys/text.ts";
import type { FormInput, Input, Reply, TextInput } from "../../../stops/spec/prompt.ts";
import type { Dialogue } from "./dialogue.ts";
import { MAX_REPLY, tooLong } from "./pipe.ts";

export async function askByLine(dialogue: Dialogue, input: Exclude<Input, FormInput>): Promise<Reply> {
  dialogue.say(input.hint);
  if (input.control === "text") return askText(dialogue, input);
  const line = await dialogue.read();
  if (typeof line !== "string") return line;
  return line.trim() === "" && input.default !== undefined ? { default: true } : { text: line };
}

async function askText(dialogue: Dialogue, input: TextInput): Promise<Reply> {
  const text = await (input.multiline ? readLines(dialogue, input) : dialogue.read(input.secret));
  if (typeof text !== "string") return text;
  return (text.trim() === "" && emptyReply(input)) || { text };
}

/** Lines up to a lone full stop, or up to the end of a pipe once there is some text. */
async function readLines({ say, read, exhausted, locale }: Dialogue, input: TextInput): Promise<string | Reply> {
  say(terminalWording[locale].line.multiline);
  const lines: string[] = [];
  for (let size = 0; size <= MAX_REPLY; ) {
    const line = await read(input.secret);
    if (typeof line !== "string") {
      return "defer" in line && exhausted() && lines.some((it) => it.trim()) ? lines.join("\n") : line;
    }
    if (line === "." || (line === "" && lines.length === 0 && input.default !== undefined)) return lines.join("\n");
    lines.push(line);
    size += line.length + 1;
  }
  throw tooLong();
}
