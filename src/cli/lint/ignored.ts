import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

/** One ignore file's patterns, and the relative path from its folder to the folder being read. */
interface Layer {
  readonly patterns: Ignore;
  readonly prefix: string;
}

/** The ignore files that apply in a folder, in order of precedence. */
export type Ignored = readonly Layer[];

/** Whether git would ignore this entry. Pass a folder's name with a trailing slash. */
export function isIgnored(layers: Ignored, name: string): boolean {
  for (const { patterns, prefix } of layers) {
    const { ignored, unignored } = patterns.test(prefix + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The ignore files for a folder, given by its real path. In a repository, that includes its parents' up to the root. */
export function ignoredIn(folder: string): Ignored {
  const parent = dirname(folder);
  if (parent === folder || existsSync(join(folder, ".git"))) return withOwnFiles([], folder);
  return enter(ignoredIn(parent), folder);
}

/** The ignore files for a folder, given those for its parent. */
export function enter(layers: Ignored, folder: string): Ignored {
  const name = folder.slice(folder.lastIndexOf(sep) + 1);
  const inherited = layers.map(({ patterns, prefix: above }) => {
    const prefix = `${above}${name}/`;
    if (!patterns.ignores(prefix)) return { patterns, prefix };
    // This file ignores the folder, but the user or a file with precedence included it. Exempt the folder itself, so
    // that its files are matched on their own names.
    return { patterns: compile(patterns).add(`!/${prefix.replace(/[\\*?[\]]/g, "\\$&")}`), prefix };
  });
  return withOwnFiles(inherited, folder);
}

function withOwnFiles(inherited: Ignored, folder: string): Ignored {
  const git = join(folder, ".git");
  const above = existsSync(git) ? layerOf(join(commonFolder(git), "info", "exclude")) : inherited;
  return [...layerOf(join(folder, ".gitignore")), ...above];
}

/** In a worktree or a submodule, `.git` is a file that points to the real one. */
function commonFolder(git: string): string {
  const own = resolve(dirname(git), textOf(git)?.replace("gitdir:", "").trim() ?? ".git");
  return resolve(own, textOf(join(own, "commondir"))?.trim() ?? ".");
}

function layerOf(file: string): Layer[] {
  const text = textOf(file);
  return text ? [{ patterns: compile(text), prefix: "" }] : [];
}

function compile(patterns: string | Ignore): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

function textOf(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? new TextDecoder().decode(readFileSync(file)) : undefined;
}
