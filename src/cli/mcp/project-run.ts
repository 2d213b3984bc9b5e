import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { HoldpointError, messageOf } from "../../common/error.ts";
import type { Run } from "../../journal/runs.ts";
import { fileRun, JSONL } from "../../journal/stores/file/runs.ts";
import { DEFAULT_WHERE, openWhere, runOf } from "../where.ts";

/**
 * Unless it is named, one run for each working directory, so that a yes in one project is not delivered in another. The
 * default place is outside the project, where an agent is less often allowed to write.
 */
export async function projectRun(where = DEFAULT_WHERE, name?: string): Promise<Run> {
  const runs = await openWhere(where, !JSONL.test(where));
  const run = runOf(runs, name ?? (runs.many ? projectName() : undefined));
  if (runs.database) return run;
  const path = resolve(run.place);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    accessSync(dirname(path), constants.W_OK);
  } catch (cause) {
    const message = `Cannot keep journals in ${dirname(path)} (${messageOf(cause)}).\nName another folder with --journal.`;
    throw new HoldpointError("storage", message, { cause });
  }
  return fileRun(path);
}

function projectName(): string {
  const project = process.cwd();
  const folder = basename(project)
    .replace(/[^\w-]+/g, "-")
    .slice(0, 40);
  return ["mcp", folder, createHash("sha256").update(project).digest("hex").slice(0, 8)].filter(Boolean).join("-");
}
