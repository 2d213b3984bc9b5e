import { parseRules } from "../guard/rules/parse.ts";
import type { Rules } from "../guard/rules/rules.ts";
import { readDocument } from "./document/document.ts";
import { absolute, realDisk } from "./policy-judge.ts";

/** Reads and checks a policy file, in YAML or JSON. */
export async function readRules(path: string): Promise<Rules> {
  return parseRules(await readDocument(path), absolute(path), realDisk());
}
