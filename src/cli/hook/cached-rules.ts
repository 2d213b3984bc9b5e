// Parsing and checking a policy takes longer than all the rest of a free call, so the result is kept.
import { version } from "../../../package.json" with { type: "json" };
import type { Rules } from "../../guard/rules/rules.ts";
import { readSource } from "../../node/document/source.ts";
import { mayCacheFor, readKept, shortName, tryToKeep } from "../kept-files.ts";
import { ownPath, ownProgram } from "./places.ts";

const { statSync } = process.getBuiltinModule("node:fs");

/** The rules of the policy at this absolute path. The file is read every time, and all of its text is compared. */
export async function cachedRules(file: string): Promise<Rules> {
  const source = await readSource(file);
  const from = JSON.stringify([version, statSync(ownProgram()).ctimeMs, file, source.text]);
  const path = mayCacheFor(file) ? ownPath("hook", "policies", `${shortName(file)}.json`) : undefined;
  try {
    const kept = path && JSON.parse(String(readKept(path)));
    if (kept?.from === from) return kept.rules;
  } catch {
    // There is no copy, or it is damaged.
  }
  const { rulesIn } = await import("../../node/policy-rules.ts");
  const rules = await rulesIn(source);
  if (path) tryToKeep(path, JSON.stringify({ from, rules }));
  return rules;
}
