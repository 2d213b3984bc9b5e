import { statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Removal } from "../../runs.ts";
import { type Pruned, tombstone } from "../../tombstone.ts";
import { realPathOf, syncFolder } from "./disk.ts";
import { nextLine, START, scan } from "./lines.ts";
import { isLocked, waitForLock } from "./lock.ts";

export function fileRemoval(path: string): Removal {
  const real = realPathOf(resolve(path));
  const before = versionOf(real);
  return {
    liveRunner: isLocked(`${real}.lease`),
    async remove(pruned) {
      // Records are appended and leases are taken under this lock, so neither can come between the check and the rename.
      const lock = await waitForLock(`${real}.lock`);
      const draft = `${real}.pruning`;
      try {
        await writeTombstone(draft, real, pruned);
        if (!lock.isHeld() || isLocked(`${real}.lease`) || versionOf(real) !== before) return false;
        await rename(draft, real);
        await syncFolder(dirname(real));
        return true;
      } finally {
        await rm(draft, { force: true }).finally(() => lock.release());
      }
    },
  };
}

/** Changes with any write to the file. */
function versionOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}

/** It gets the journal's owner and mode, so that whoever could run that is told why they no longer can. */
async function writeTombstone(draft: string, journal: string, pruned: Pruned): Promise<void> {
  const { mode, uid, gid } = statSync(journal);
  await rm(draft, { force: true });
  const file = await open(draft, "wx", 0o600);
  try {
    await file.writeFile(nextLine(tombstone(pruned, 1), scan(Buffer.alloc(0), START, draft)).text);
    // Only root may give a file away.
    await file.chown(uid, gid).catch(() => {});
    await file.chmod(mode & 0o777);
    await file.sync();
  } finally {
    await file.close();
  }
}
