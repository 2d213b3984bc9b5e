#!/usr/bin/env node
// The executable. It is built apart from the rest, which start.ts leads to, so that the hook can load that precompiled.
import { runCompiled } from "./hook/compile-cache.ts";
import { mayCacheFor } from "./hook/kept-files.ts";
import { policyPath } from "./hook/places.ts";

const START = `${__dirname}/cli/start.cjs`;
const args = process.argv.slice(2);

if (args[0] === "hook") {
  try {
    const at = args.findIndex((each) => /^--policy(?:=|$)/.test(each));
    const policy = policyPath(at < 0 ? undefined : (/=(.*)/s.exec(args[at] as string)?.[1] ?? args[at + 1]));
    if (process.versions.bun || process.versions.deno || !mayCacheFor(policy)) require(START);
    else runCompiled(START, require);
  } catch (error) {
    // A coding agent runs the tool after any other code, or if nothing is said.
    process.exitCode = 2;
    process.stderr.write(`holdpoint: ${String(error).split("\n")[0]}\n`);
  }
} else require(START);
