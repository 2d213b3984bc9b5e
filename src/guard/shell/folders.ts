// Follows `cd` through a line.
import type { Disk, Folders } from "./action.ts";
import { from, tidy } from "./paths.ts";
import type { Word } from "./word.ts";

const MOST_FOLDERS = 8;

/** Where the shell may be after a command, if it succeeded and if it failed. */
export interface After {
  readonly ok: Folders;
  readonly failed: Folders;
}

export function staying(folders: Folders): After {
  return { ok: folders, failed: folders };
}

export function union(...lists: Folders[]): Folders {
  const all = [...new Set(lists.flat())];
  return all.length > MOST_FOLDERS ? [...new Set([...all.slice(0, MOST_FOLDERS), undefined])] : all;
}

export function either({ ok, failed }: After): Folders {
  return union(ok, failed);
}

/** Where `cd` with these arguments leads, if it succeeds. */
export function afterCd(args: readonly Word[], folders: Folders, disk: Disk): Folders {
  const [target, extra] = args.filter((word, at) => at > 0 || !/^(?:--|-L|-P)$/.test(word.value));
  if (extra || (target && (target.kind !== "literal" || target.value.startsWith("-")))) return [undefined];
  const reached = folders.map((folder) => {
    const path = from(folder, target?.value ?? disk.home);
    if (path === undefined) return [undefined];
    // After a link, `..` goes back the way that the shell came, or else to the real parent.
    return [tidy(path), disk.real(path)];
  });
  return union(...reached);
}
