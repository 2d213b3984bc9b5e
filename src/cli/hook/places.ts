// Importing `node:fs` would also load Node's streams, which takes longer than judging a call.
const { realpathSync } = process.getBuiltinModule("node:fs");
const { join, resolve } = process.getBuiltinModule("node:path");

/** A path under `~/.holdpoint`, which every policy protects. */
export function ownPath(...parts: string[]): string {
  return join(process.getBuiltinModule("node:os").homedir(), ".holdpoint", ...parts);
}

/** The file that this command was started from. */
export function ownProgram(): string {
  return realpathSync.native(process.argv[1] as string);
}

/** An agent runs its hooks in whatever folder it has moved to, so the project's folder is used where it is known. */
export function policyPath(given: string | undefined): string {
  if (given === undefined) return ownPath("holdpoint.yaml");
  return given.startsWith("~/") ? ownPath("..", given.slice(2)) : resolve(process.env.CLAUDE_PROJECT_DIR ?? "", given);
}
