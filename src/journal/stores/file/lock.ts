// A lock is a folder, and its holder is the only live owner with a file in it. A contender adds its file and then
// lists the folder, so of any two at least one sees the other and backs off. A dead owner's file is removed by its
// unique name, so breaking a lock can never remove the claim of whoever took it next.
// The calls are synchronous to keep the moment in which contenders collide short.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  type Stats,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { unless } from "./errno.ts";
import { isAlive, newOwnerName, parseOwnerName } from "./owner.ts";

const HEARTBEAT_MS = 5_000;
const STALE_AFTER_MS = 30_000;
/** Longer than `STALE_AFTER_MS`, so that a waiter is still there when a dead holder on another host loses its lock. */
const WAIT_LIMIT_MS = 45_000;

/** The files of the locks that this process holds. One timer touches them all. */
const held = new Set<string>();
let heartbeat: NodeJS.Timeout | undefined;

export interface Lock {
  /** False once another process has judged the holder dead. */
  isHeld(): boolean;
  release(): void;
}

/** Undefined if the lock is held, or if another contender came at the same moment. */
export function tryLock(folder: string): Lock | undefined {
  const name = newOwnerName();
  const file = join(folder, name);
  if (hasOtherOwner(folder, name)) return undefined;
  unless(["EEXIST"], () => mkdirSync(folder));
  // A holder that is leaving may have removed the folder again.
  if (!unless(["ENOENT"], () => claim(file))) return undefined;

  const stopHeartbeat = startHeartbeat(file);
  const lock = {
    isHeld: (): boolean => existsSync(file),
    release(): void {
      stopHeartbeat();
      unless(["ENOENT"], () => unlinkSync(file));
      unless(["ENOENT", "ENOTEMPTY", "EEXIST", "EBUSY", "EPERM"], () => rmdirSync(folder));
    },
  };
  let won = false;
  try {
    won = !hasOtherOwner(folder, name);
  } finally {
    if (!won) lock.release();
  }
  return won ? lock : undefined;
}

/** Whether a live process holds the lock. It makes no claim, so it disturbs no contender. */
export function isLocked(folder: string): boolean {
  return ownersIn(folder).some((name) => isLive(folder, name));
}

export function waitForLock(folder: string): Promise<Lock> {
  return keepTrying(folder, () => tryLock(folder));
}

/** Waits until whoever holds the lock now has let go. It writes nothing, so it works in a read-only folder. */
export async function waitForRelease(folder: string): Promise<void> {
  const names = ownersIn(folder);
  await keepTrying(folder, () => names.every((name) => !isLive(folder, name)) || undefined);
}

async function keepTrying<T>(folder: string, attempt: () => T | undefined): Promise<T> {
  const deadline = performance.now() + WAIT_LIMIT_MS;
  for (let pause = 2; performance.now() < deadline; pause = Math.min(pause * 2, 64)) {
    const result = attempt();
    if (result !== undefined) return result;
    await sleep(Math.random() * pause);
  }
  const pids = ownersIn(folder).map((name) => parseOwnerName(name)?.pid);
  throw new Error(
    `${folder} has been held for ${WAIT_LIMIT_MS / 1000} s, now by process ${pids}, which may be stopped`,
  );
}

/** Whether another live owner has a file in the folder. It also removes the files of dead owners. */
function hasOtherOwner(folder: string, own: string): boolean {
  for (const name of ownersIn(folder)) {
    if (name === own) continue;
    if (isLive(folder, name)) return true;
    unless(["ENOENT"], () => unlinkSync(join(folder, name)));
  }
  return false;
}

function ownersIn(folder: string): string[] {
  return unless(["ENOENT"], () => readdirSync(folder))?.filter(parseOwnerName) ?? [];
}

function isLive(folder: string, name: string): boolean {
  const owner = parseOwnerName(name);
  const file = unless(["ENOENT"], () => statSync(join(folder, name)));
  if (!owner || !file) return false;
  return isAlive(owner) ?? silentMs(join(folder, name), file) < STALE_AFTER_MS;
}

/** The time since a holder's last heartbeat. A clock that was ahead must not make that last longer. */
function silentMs(path: string, { mtimeMs, ctimeMs }: Stats): number {
  // The holder's clock gave the first time, and the file system's the second.
  const silent = Date.now() - Math.min(mtimeMs, ctimeMs);
  // Both are in the future if the clock was set back. The count then starts now, for every process that looks.
  return silent < -HEARTBEAT_MS && touch(path) ? 0 : Math.abs(silent);
}

function startHeartbeat(file: string): () => void {
  held.add(file);
  heartbeat ??= setInterval(() => held.forEach(touch), HEARTBEAT_MS).unref();
  return () => {
    held.delete(file);
    if (held.size > 0) return;
    clearInterval(heartbeat);
    heartbeat = undefined;
  };
}

function claim(file: string): true {
  writeFileSync(file, "", { flag: "wx" });
  return true;
}

function touch(file: string): boolean {
  try {
    utimesSync(file, new Date(), new Date());
    return true;
  } catch {
    // There is no caller to report to from a timer. If the holder loses its lock over this, its next append fails.
    return false;
  }
}
