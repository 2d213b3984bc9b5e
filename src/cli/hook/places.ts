// Importing `node:fs` would also load Node's streams, which takes longer than judging a call.
const { mkdirSync, realpathSync, renameSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { dirname, join } = process.getBuiltinModule("node:path");

/** A path under `~/.holdpoint`, which every policy protects. */
export function ownPath(...parts: string[]): string {
  return join(process.getBuiltinModule("node:os").homedir(), ".holdpoint", ...parts);
}

/** The file that this command was started from. */
export function ownProgram(): string {
  return realpathSync(process.argv[1] as string);
}

/** Writes a private file that only saves time or a prompt, so a failure is passed over. It is never seen half written. */
export function tryToKeep(path: string, value: unknown): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const draft = `${path}.${process.pid}.draft`;
    writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flag: "wx" });
    renameSync(draft, path);
  } catch {}
}
