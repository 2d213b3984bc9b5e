import { loadDocument } from "../documents/document.ts";
import type { Source } from "../documents/source.ts";
import { parseRules } from "../guard/rules/parse.ts";
import type { Rules } from "../guard/rules/rules.ts";
import { readSource } from "./document/source.ts";
import { absolute, realDisk } from "./policy-judge.ts";

/** Reads and checks a policy file, in YAML or JSON. */
export async function readRules(path: string): Promise<Rules> {
  return rulesIn(await readSource(path));
}

/** The same for a file that has been read, and whose name is its path. */
export async function rulesIn(source: Source): Promise<Rules> {
  return parseRules(await loadDocument(source), absolute(source.name), realDisk());
}
