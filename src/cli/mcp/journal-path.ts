import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { HoldpointError, messageOf } from "../../common/error.ts";

/**
 * One journal for each working directory, so that a yes in one project is not delivered in another. The default is
 * outside the project, where an agent is less often allowed to write.
 */
export function journalPath(given = "~/.holdpoint"): string {
  // Expand `~` here, since an MCP client starts its servers without a shell.
  const place = /^~(?:$|[/\\])/.test(given) ? join(homedir(), given.slice(1)) : resolve(given);
  const project = process.cwd();
  const name = [
    "mcp",
    basename(project)
      .replace(/[^\w-]+/g, "-")
      .slice(0, 40),
    createHash("sha256").update(project).digest("hex").slice(0, 8),
  ];
  const path = /\.jsonl$/i.test(place) ? place : join(place, `${name.filter(Boolean).join("-")}.jsonl`);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    accessSync(dirname(path), constants.W_OK);
  } catch (cause) {
    const message = `Cannot keep journals in ${dirname(path)} (${messageOf(cause)}).\nName another folder with --journal.`;
    throw new HoldpointError("storage", message, { cause });
  }
  return path;
}
