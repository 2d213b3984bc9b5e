import { createHash, randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { errno } from "./errno.ts";

/**
 * The process that holds a lock. These fields are stored in the name of an empty file, so they are never seen half
 * written.
 */
export interface Owner {
  /** The host, boot and namespace within which `pid` means something. */
  readonly scope: string;
  readonly pid: number;
  /** When it started, which tells it from a later process with the same pid. Empty where the system does not say. */
  readonly start: string;
}

interface ProcessStatus {
  readonly pid: number;
  readonly start: string;
  readonly zombie: boolean;
}

let self: (Owner & { readonly statusOf: (pid: number) => ProcessStatus }) | undefined;

export function newOwnerName(): string {
  self ??= identify();
  return `${self.scope}.${self.pid}.${self.start}.${randomUUID()}`;
}

export function parseOwnerName(name: string): Owner | undefined {
  const [, scope, pid, start = ""] = /^(\w+)\.([1-9]\d*)\.(\w*)\.[\w-]+$/.exec(name) ?? [];
  return scope ? { scope, pid: Number(pid), start } : undefined;
}

/**
 * Whether an owner is still running. Undefined if this process cannot tell, as for one on another host or in another
 * container.
 */
export function isAlive(owner: Owner): boolean | undefined {
  self ??= identify();
  if (owner.scope !== self.scope) return undefined;
  const { statusOf } = self;
  const status = owner.start ? ifAvailable(() => statusOf(owner.pid)) : undefined;
  if (status) return !status.zombie && status.start === owner.start;
  try {
    process.kill(owner.pid, 0);
  } catch (thrown) {
    if (errno(thrown) === "ESRCH") return false;
  }
  return undefined;
}

function identify(): NonNullable<typeof self> {
  // The owner is the thread and not the process, so that a terminated worker loses its locks too.
  const thread = ifAvailable(() => statusFromProc("thread-self"));
  const statusOf = thread ? statusFromProc : statusFromPs;
  const { pid = process.pid, start = "" } = thread ?? ifAvailable(() => statusFromPs(process.pid)) ?? {};
  const place = [
    ifAvailable(hostname) ?? randomUUID(),
    ifAvailable(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8")),
    ifAvailable(() => readlinkSync("/proc/self/ns/pid")),
    ifAvailable(() => readlinkSync("/proc/self/ns/time")),
    statusOf === statusFromProc,
  ];
  return { scope: createHash("sha256").update(place.join()).digest("hex").slice(0, 16), pid, start, statusOf };
}

function statusFromProc(pid: number | "thread-self"): ProcessStatus {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  // The command's name, in parentheses, may itself hold spaces and parentheses.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { pid: Number.parseInt(stat, 10), start: fields[19] ?? "", zombie: fields[0] === "Z" || fields[0] === "X" };
}

/** For macOS and the BSDs, which have no /proc. */
export function statusFromPs(pid: number): ProcessStatus {
  // Loaded late, since it slows the start of a hook, and Linux has no use for it.
  const { execFileSync } = process.getBuiltinModule("node:child_process");
  const [state = "", ...started] = execFileSync("/bin/ps", ["-o", "stat=", "-o", "lstart=", "-p", String(pid)], {
    encoding: "utf8",
    env: { LC_ALL: "C", TZ: "UTC" },
    stdio: ["ignore", "pipe", "ignore"],
  })
    .trim()
    .split(/\W+/);
  return { pid, start: started.slice(-6).join(""), zombie: state.startsWith("Z") };
}

/** Undefined if `get` throws. Each source of process details is missing on some system, or denied by some sandbox. */
function ifAvailable<T>(get: () => T): T | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}
