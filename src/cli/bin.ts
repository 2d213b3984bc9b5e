#!/usr/bin/env node
// The executable. It is built apart from the rest, which start.ts leads to, so that it can load that precompiled.
import { runCompiled } from "./compile-cache.ts";
import { ownPath, policyPath } from "./hook/places.ts";
import { isOwn, mayCacheFor, shortName } from "./kept-files.ts";

const START = `${__dirname}/cli/start.cjs`;
const args = process.argv.slice(2);

/** Where compiled code is kept. Whoever can write there decides what runs, so it must give nobody a new power. */
function cacheFolder(): string | undefined {
  if (process.versions.bun || process.versions.deno) return undefined;
  // Beside the program, for the one user who could change the program anyway. It goes when the package does.
  if (args[0] !== "hook") return isOwn(__dirname) ? `${__dirname}/compiled` : undefined;
  // The hook runs before every tool call, so it needs a cache wherever it is installed. Every policy protects this one.
  const at = args.findIndex((each) => /^--policy(?:=|$)/.test(each));
  const policy = policyPath(at < 0 ? undefined : (/=(.*)/s.exec(args[at] as string)?.[1] ?? args[at + 1]));
  return mayCacheFor(policy) ? ownPath("hook", "code", shortName(START)) : undefined;
}

try {
  const folder = cacheFolder();
  if (folder) runCompiled(START, folder, require);
  else require(START);
} catch (error) {
  if (args[0] !== "hook") throw error;
  // A coding agent runs the tool after any other code, or if nothing is said.
  process.exitCode = 2;
  process.stderr.write(`holdpoint: ${String(error).split("\n")[0]}\n`);
}
