import { resolve } from "node:path";
import { type Retention, retentionTable } from "../../../machines/retention.ts";
import { HoldpointError, messageOf } from "../../common/error.ts";
import type { Removal, Run } from "../../journal/runs.ts";
import { archiveRun } from "../../journal/stores/file/archive.ts";
import { realPathOf } from "../../journal/stores/file/disk.ts";
import { fileRemoval } from "../../journal/stores/file/removal.ts";
import { postgresRemoval } from "../../journal/stores/postgres/removal.ts";
import { type Survey, survey } from "../../journal/survey.ts";
import type { Where } from "../where.ts";

/** What is to become of one run. */
export interface Plan extends Pick<Survey, "records" | "lastAt"> {
  readonly run: Run;
  readonly retention: Retention;
  readonly removal: Removal;
}

/** Judges a run, and changes nothing. `before` is the time, in milliseconds, that its last record must not be after. */
export function planFor({ database }: Where, run: Run, before: number): Promise<Plan> {
  return failingAs(`Cannot read ${run.label}`, async () => {
    // This comes before the reading, so that a record which the survey did not see stops the removal.
    const removal = database
      ? await postgresRemoval(database.pool, run.name, database.options)
      : fileRemoval(run.place);
    const { records, lastAt, ...facts } = await survey(run.journal, before);
    const old = Date.parse(lastAt ?? "") <= before;
    const retention = retentionTable.start({ ...facts, old, liveRunner: removal.liveRunner });
    return { run, records, lastAt, retention, removal };
  });
}

/** Archives a run if there is a folder for that, and then removes it. False if it has come into use since its plan. */
export async function carryOut({ run, records, removal }: Plan, folder: string | undefined): Promise<boolean> {
  let archive: string | undefined;
  if (folder !== undefined) {
    archive = await failingAs(`Cannot archive ${run.label} in ${folder}`, () => archiveRun(run, records, folder));
    if (archive === undefined) return false;
  }
  const pruned = { at: new Date().toISOString(), records, archive };
  return failingAs(`Cannot remove ${run.label}`, () => removal.remove(pruned));
}

export function isSamePlace(one: string, other: string): boolean {
  try {
    return realPathOf(resolve(one)) === realPathOf(resolve(other));
  } catch {
    // A path that cannot be resolved is reported when it is used.
    return false;
  }
}

async function failingAs<Result>(problem: string, task: () => Promise<Result>): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    if (cause instanceof HoldpointError) throw cause;
    const fix = "Check the path and its permissions, and that the disk has room.";
    throw new HoldpointError("storage", `${problem}: ${messageOf(cause)}. ${fix}`, { cause });
  }
}
