import { isId, toId } from "../../checkpoints/id.ts";
import type { RegistryEntry } from "../../checkpoints/registry.ts";
import { quote } from "../../spec/issues.ts";
import type { Row } from "./row.ts";

export interface IdFault {
  readonly rule: "bad-id" | "duplicate-id";
  readonly row: Row;
  readonly message: string;
}

/** What is wrong with a registry's ids, in the order of its rows. */
export function* idFaults(rows: readonly Row[]): Generator<IdFault> {
  const seen = new Map<string, Row>();
  for (const row of rows) {
    const { id } = row.entry;
    const message = badId(row.entry);
    if (message) yield { rule: "bad-id", row, message };
    const first = seen.get(id);
    if (first)
      yield {
        rule: "duplicate-id",
        row,
        message: `${quote(id)} is already registered on line ${first.line()}. Keep one row, or rename one.`,
      };
    else seen.set(id, row);
  }
}

/** Why an id is badly formed, with the corrected id. */
export function badId({ id, command }: Pick<RegistryEntry, "id" | "command">): string | undefined {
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
