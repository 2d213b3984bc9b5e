// Files that only save time or a prompt. If one cannot be written or trusted, the command does without it.
const { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { dirname } = process.getBuiltinModule("node:path");

/** Writes a private file, which is never seen half written. */
export function tryToKeep(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const draft = `${path}.${process.pid}.draft`;
    writeFileSync(draft, content, { mode: 0o600, flag: "wx", flush: true });
    renameSync(draft, path);
  } catch {}
}

/** Whether this is there, and belongs to this user. */
export function isOwn(path: string): boolean {
  try {
    return statSync(path).uid === process.getuid?.();
  } catch {
    return false;
  }
}

/** Whether this user could change the policy anyway. If not, a cache of theirs would be a way around it. */
export function mayCacheFor(policy: string): boolean {
  return process.getuid?.() === 0 || isOwn(policy);
}

/** Undefined unless the file is there, and only this user can have written it. */
export function readKept(path: string): Buffer | undefined {
  try {
    const { uid, mode } = statSync(path);
    return uid === process.getuid?.() && (mode & 0o022) === 0 ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** A file name for a path. Two paths may share one, and then only take turns in the cache. */
export function shortName(path: string): string {
  return [...path].reduce((hash, each) => (Math.imul(hash, 31) + each.charCodeAt(0)) >>> 0, 0).toString(36);
}
