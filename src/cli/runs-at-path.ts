import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Runs } from "../journal/runs.ts";
import { fileRun, folderRuns, watchFileRun } from "../journal/stores/file/runs.ts";

/** The runs in a folder, or the one run in a file. */
export function runsAt(path: string): Runs {
  if (isDirectory(path)) return folderRuns(path);
  return existsSync(path) ? oneFile(path) : unmade(path);
}

export function isDirectory(path: string): boolean {
  return existsSync(resolve(path)) ? statSync(resolve(path)).isDirectory() : /[/\\]$/.test(path);
}

function oneFile(path: string): Runs {
  return {
    where: path,
    many: false,
    async list({ orNone } = {}) {
      if (orNone && !existsSync(path)) return [];
      // The store reads a missing file as an empty journal. Here it is a slip, and must not read as "all clear".
      statSync(path);
      return [fileRun(path)];
    },
    open: () => fileRun(path),
    watch: (listener) => watchFileRun(path, listener),
  };
}

/** A command that stays open may start before anything is at its path, which may then become a file or a folder. */
function unmade(path: string): Runs {
  const [file, folder] = [oneFile(path), folderRuns(path)];
  return {
    ...file,
    list: (wanted) => (isDirectory(path) ? folder : file).list(wanted),
    watch(listener) {
      const asFile = watchFileRun(path, { ...listener, changed: (run) => isDirectory(path) || listener.changed(run) });
      const asFolder = folder.watch?.(listener);
      return {
        ready: asFile.ready,
        stop(): void {
          asFile.stop();
          asFolder?.stop();
        },
      };
    },
  };
}
