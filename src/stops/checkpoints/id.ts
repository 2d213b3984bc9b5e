import { quote } from "../../common/messages.ts";
import { normalize } from "../../common/normalize.ts";

/** Lower-case words joined by hyphens. */
export function isId(text: string): boolean {
  return /^[a-z0-9-]+$/.test(text) && !/^-|--|-$/.test(text);
}

/** The id that the text was meant to be: `finishTestsPass` gives `finish-tests-pass`. */
export function toId(text: string): string {
  const words = normalize(text, "NFD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z0-9])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$& ")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("-") ?? "";
}

/** Why an id is badly formed, with the corrected id. */
export function badId({
  id,
  command,
}: {
  readonly id: string;
  readonly command?: string | undefined;
}): string | undefined {
  const owner = ownerOf(command);
  const words = isId(id) ? id : toId(id);
  if (!isId(words)) return `${quote(id)} is not an id. Use lower-case words joined by hyphens, such as deploy-confirm.`;
  if (words === owner) return `${quote(id)} names only its command. Add what it checks, as in ${owner}-confirm.`;
  const corrected = owner === undefined || words.startsWith(`${owner}-`) ? words : `${owner}-${words}`;
  if (corrected === id) return undefined;
  return `${quote(id)} ${words === id ? "does not start with its command" : "is not lower-case words joined by hyphens"}. Write ${corrected}.`;
}

/** The one command that a checkpoint belongs to. A list, a phrase or a word such as "all" means that it is shared. */
function ownerOf(command = ""): string | undefined {
  const name = /^\/?(?:[\w-]+:)?([a-z][\w-]*)$/i.exec(command)?.[1];
  return name === undefined || /^(?:all|any|every|shared|several|multiple|common|global)$/i.test(name)
    ? undefined
    : toId(name);
}
