import { closeSync, constants, openSync, readdirSync, readSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setImmediate as yieldTurn } from "node:timers/promises";
import { HoldpointError } from "../../../common/error.ts";
import { quote } from "../../../common/messages.ts";
import { lazyRun, type Run, type Runs, type RunsListener, type RunsWatch } from "../../runs.ts";
import { realPathOf } from "./disk.ts";
import { unless } from "./errno.ts";
import { mayBeWaiting } from "./glance.ts";
import { fileJournal } from "./journal.ts";
import { FILES_PER_TURN, watchFile, watchFolder } from "./watch.ts";

export const JSONL = /\.jsonl$/i;

/** Most file systems allow 255 bytes, and `.jsonl.lease` has to fit. */
const NAME_BYTES = 200;

const TOMBSTONE_OPENING = '{"v":1,"seq":1,"pruned":';

export function fileRun(path: string): Run {
  return lazyRun({ name: basename(path).replace(JSONL, ""), place: path, label: path }, () => fileJournal(path));
}

/** `Runs.watch`, for a place that is one file. */
export function watchFileRun(path: string, { changed }: RunsListener): RunsWatch {
  return keptAlive(watchFile(realPathOf(resolve(path)), () => changed(fileRun(path))));
}

/** The watchers of files do not keep the process alive by themselves. */
function keptAlive(unwatch: () => void): RunsWatch {
  const timer = setInterval(() => {}, 2 ** 30);
  return {
    ready: Promise.resolve(),
    stop(): void {
      clearInterval(timer);
      unwatch();
    },
  };
}

/** The `.jsonl` files in a folder. The run NAME is the file `NAME.jsonl`. */
export function folderRuns(folder: string): Runs {
  return {
    where: folder,
    many: true,
    async list({ waiting, unverified, pruned, orNone } = {}) {
      const files = unless(orNone ? ["ENOENT"] : [], () => readdirSync(folder)) ?? [];
      const isWanted = waiting && unverified ? mayBeWaiting : (path: string) => pruned || !isTombstone(path);
      const runs: Run[] = [];
      for (const [index, file] of files.sort().entries()) {
        if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await yieldTurn();
        if (JSONL.test(file) && isWanted(join(folder, file))) runs.push(fileRun(join(folder, file)));
      }
      return runs;
    },
    notebook: (name) => fileJournal(join(folder, ".inbox", `${name}.jsonl`)),
    open: (name) => fileRun(join(folder, `${checkedName(name)}.jsonl`)),
    watch: ({ changed }) =>
      keptAlive(watchFolder(realPathOf(resolve(folder)), JSONL, (file) => changed(fileRun(join(folder, file))))),
  };
}

/** False for a file that cannot be read, so that it is listed and its fault is reported. */
function isTombstone(path: string): boolean {
  const opening = Buffer.alloc(TOMBSTONE_OPENING.length);
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    readSync(file, opening, 0, opening.length, 0);
    return opening.toString() === TOMBSTONE_OPENING;
  } catch {
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Refuses a name that would lead out of the folder, on any system. */
function checkedName(name: string): string {
  const isUnsafe = /^\.{0,2}$|[/\\\p{Cc}]/u.test(name) || (process.platform === "win32" && name.includes(":"));
  if (!isUnsafe && Buffer.byteLength(name) <= NAME_BYTES) return name;
  const fix = `Use a plain file name of up to ${NAME_BYTES} bytes, with no slash.`;
  throw new HoldpointError("invalid", `${quote(name)} cannot name a run in a folder. ${fix}`);
}
