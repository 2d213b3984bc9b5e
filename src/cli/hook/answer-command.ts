import { withoutPassword } from "../password.ts";
import { ownPath, ownProgram } from "./places.ts";

const { existsSync } = process.getBuiltinModule("node:fs");
const { delimiter, join } = process.getBuiltinModule("node:path");

/** As one word for a POSIX shell. A `$` ends its quotes, since Gemini CLI expands `$NAME` in its settings even there. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  return `'${text.replaceAll("'", "'\\''").replaceAll("$", () => "$''")}'`;
}

/** How a person starts this command. It is not on the PATH if it was installed in a project, or run from a checkout. */
export function typedName(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  if (folders.some((folder) => existsSync(join(folder, "holdpoint")))) return "holdpoint";
  return ownProgram().includes("node_modules") ? "npx holdpoint" : `node ${shellWord(ownProgram())}`;
}

/** What a person types to answer the requests in this journal. It must never reach a model. */
export function answerCommand(journal: string | undefined, name = "holdpoint"): string {
  const isDefault = journal === undefined || journal === ownPath();
  return `${name} answer${isDefault ? "" : ` ${shellWord(withoutPassword(journal))}`}`;
}
