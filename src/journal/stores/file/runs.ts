import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { HoldpointError } from "../../../common/error.ts";
import { quote } from "../../../common/messages.ts";
import type { Run, Runs } from "../../runs.ts";
import { fileJournal } from "./journal.ts";

export const JSONL = /\.jsonl$/i;

/** Most file systems allow 255 bytes, and `.jsonl.lease` has to fit. */
const NAME_BYTES = 200;

export function fileRun(path: string): Run {
  return { name: basename(path).replace(JSONL, ""), place: path, label: path, journal: fileJournal(path) };
}

/** The `.jsonl` files in a folder. The run NAME is the file `NAME.jsonl`. */
export function folderRuns(folder: string): Runs {
  return {
    where: folder,
    many: true,
    list: async () =>
      readdirSync(folder)
        .filter((file) => JSONL.test(file))
        .sort()
        .map((file) => fileRun(join(folder, file))),
    open: (name) => fileRun(join(folder, `${checkedName(name)}.jsonl`)),
  };
}

/** Refuses a name that would lead out of the folder, on any system. */
function checkedName(name: string): string {
  const isUnsafe = /^\.{0,2}$|[/\\\p{Cc}]/u.test(name) || (process.platform === "win32" && name.includes(":"));
  if (!isUnsafe && Buffer.byteLength(name) <= NAME_BYTES) return name;
  const fix = `Use a plain file name of up to ${NAME_BYTES} bytes, with no slash.`;
  throw new HoldpointError("invalid", `${quote(name)} cannot name a run in a folder. ${fix}`);
}
