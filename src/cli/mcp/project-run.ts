import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { HoldpointError, messageOf } from "../../common/error.ts";
import type { Run, Runs } from "../../journal/runs.ts";
import { fileRun, JSONL } from "../../journal/stores/file/runs.ts";
import { isPruned } from "../../journal/tombstone.ts";
import { DEFAULT_WHERE, openWhere, runOf } from "../where.ts";

/**
 * Unless it is named, one run for each working directory, so that a yes in one project is not delivered in another. The
 * default place is outside the project, where an agent is less often allowed to write.
 */
export async function projectRun(where = DEFAULT_WHERE, name?: string): Promise<Run> {
  const runs = await openWhere(where, !JSONL.test(where));
  const run = runs.many && name === undefined ? await unprunedRun(runs) : runOf(runs, name);
  if (runs.database || run.journal.inbox) return run;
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

/** Nobody chose the project's name, so nobody can be told to choose another. Once it is pruned, it gets a number. */
async function unprunedRun(runs: Runs): Promise<Run> {
  for (let number = 1; ; number++) {
    const run = runs.open(number === 1 ? projectName() : `${projectName()}-${number}`);
    // Any other failure is reported when the run is used.
    if (!(await run.journal.read(0, { bytes: 1 }).then(() => false, isPruned))) return run;
  }
}

function projectName(): string {
  const project = process.cwd();
  const folder = basename(project)
    .replace(/[^\w-]+/g, "-")
    .slice(0, 40);
  return ["mcp", folder, createHash("sha256").update(project).digest("hex").slice(0, 8)].filter(Boolean).join("-");
}
