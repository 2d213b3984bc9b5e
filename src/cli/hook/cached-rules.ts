// Parsing and checking a policy takes longer than all the rest of a free call, so the result is kept.
import { version } from "../../../package.json" with { type: "json" };
import type { Rules } from "../../guard/rules/rules.ts";
import { readSource } from "../../node/document/source.ts";
import { ownPath, ownProgram, tryToKeep } from "./places.ts";

const { readFileSync, statSync } = process.getBuiltinModule("node:fs");

interface Kept {
  readonly from: string;
  readonly rules: Rules;
}

/** The rules of the policy at this absolute path. The file is read every time, and all of its text is compared. */
export async function cachedRules(file: string): Promise<Rules> {
  const source = await readSource(file);
  const from = JSON.stringify([version, statSync(ownProgram()).ctimeMs, file, source.text]);
  const path = ownPath("hook", "policies", `${shortName(file)}.json`);
  const owner = statSync(file).uid;
  const kept = readKept(path, owner);
  if (kept?.from === from) return kept.rules;
  const { rulesIn } = await import("../../node/policy-rules.ts");
  const rules = await rulesIn(source);
  if (isTrusted(process.getuid?.(), owner)) tryToKeep(path, { from, rules } satisfies Kept);
  return rules;
}

/** A copy counts only if nobody could have written it who could not also write the policy. */
function readKept(path: string, policyOwner: number): Kept | undefined {
  try {
    const { uid, mode } = statSync(path);
    return isTrusted(uid, policyOwner) && (mode & 0o022) === 0 ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  } catch {
    return undefined;
  }
}

function isTrusted(writer: number | undefined, policyOwner: number): boolean {
  return writer === policyOwner || writer === 0;
}

/** Two paths may share a name. They then only take turns in the cache. */
function shortName(path: string): string {
  return [...path].reduce((hash, each) => (Math.imul(hash, 31) + each.charCodeAt(0)) >>> 0, 0).toString(36);
}
