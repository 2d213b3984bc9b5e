export interface ListFilesOptions {
  /** The folder that patterns and results are relative to. */
  readonly cwd?: string | undefined;
  /** Patterns to leave out. By default, all that is under `node_modules`. */
  readonly ignore?: readonly string[] | undefined;
}

/** The files that match a glob, for a `fileSelect`. They are sorted, so that a replay sees the same question. */
export async function listFiles(
  patterns: string | readonly string[],
  { cwd = ".", ignore = ["**/node_modules/**"] }: ListFilesOptions = {},
): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  return (await glob(patterns, { cwd, ignore })).sort();
}
