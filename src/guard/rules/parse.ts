import type * as v from "valibot";
import { BARE_ADDRESS, isBareAddress } from "../../common/bare-address.ts";
import { checked, didYouMean } from "../../common/checked.ts";
import { isObject, type Json } from "../../common/json.ts";
import { invalid, located, type Path } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { type Document, withLine } from "../../documents/document.ts";
import { sortOfTool } from "../../stops/calls/known-tools.ts";
import { refuseTooFewApprovers } from "../../stops/spec/hold.ts";
import type { Disk } from "../shell/action.ts";
import { from, tidy, withHome } from "../shell/paths.ts";
import { namesTool } from "./judge.ts";
import { readRunPattern, readToolPattern, readWritePattern } from "./patterns.ts";
import { folderOf, type Rule, type Rules, type RunPattern, rank } from "./rules.ts";
import { policySchema, ruleHoldSchema, ruleSchema } from "./schema.ts";
import { fits, fitsPath } from "./wildcard.ts";

/** Checks a policy file, whose absolute path is `file`. A fault gets the file's name and its line. */
export function parseRules(document: Document, file: string, disk: Disk): Rules {
  try {
    refuseStrayKeys(document.value);
    const { journal, deadline, otherwise = "SHOULD", rules: written = [] } = checked(policySchema, document.value);
    const folder = folderOf({ file });
    const rules = written.map((rule, at) => ({
      ...readRule(rule, ["rules", at], folder, disk),
      line: document.lineOf(["rules", at]),
    }));
    const warnings = rules.flatMap((rule, at) => {
      const message = whyHidden(rule, rules.slice(0, at));
      return message ? `${document.name}:${rule.line}: ${located(["rules", at], message)}` : [];
    });
    return { file, journal: journal && placeOf(journal, folder, disk), deadline, rules, otherwise, warnings };
  } catch (error) {
    throw withLine(document, error);
  }
}

function placeOf(journal: string, folder: string, disk: Disk): string {
  if (/^(?:postgres(?:ql)?|https?):\/\//i.test(journal)) return journal;
  if (/:\/\/|\$|^~[^/]/.test(journal)) {
    throw invalid(["journal"], "must be a path, which may start with ~/, or a postgres:// or https:// URL.");
  }
  if (isBareAddress(journal)) throw invalid(["journal"], BARE_ADDRESS);
  return tidy(from(folder, withHome(journal, disk.home)) as string);
}

/** Comes before the schema, since a misspelt key explains the missing one that the schema would report. */
function refuseStrayKeys(policy: Json): void {
  const refuse = (value: unknown, entries: object, path: Path): void => {
    if (Array.isArray(value))
      throw invalid(path, `must be a map, such as { ${Object.keys(entries).at(-1)}: … }, not a list.`);
    const keys = Object.keys(entries).filter((key) => key !== "$schema");
    const stray = isObject(value) ? Object.keys(value).find((key) => !Object.hasOwn(entries, key)) : undefined;
    if (stray === undefined) return;
    throw invalid(
      [...path, stray],
      `is not known.${didYouMean(nearest(stray, keys, 2))} The keys here are ${keys.join(", ")}.`,
    );
  };
  refuse(policy, policySchema.entries, []);
  const rules = isObject(policy) && Array.isArray(policy.rules) ? policy.rules : [];
  rules.forEach((rule, at) => {
    refuse(rule, ruleSchema.entries, ["rules", at]);
    if (isObject(rule)) refuse(rule.hold, ruleHoldSchema.entries, ["rules", at, "hold"]);
  });
}

function readRule(written: v.InferOutput<typeof ruleSchema>, path: Path, folder: string, disk: Disk): Rule {
  const each = <Read>(key: "tool" | "run" | "write", read: (text: string, path: Path) => Read): Read[] | undefined => {
    const value = written[key];
    if (typeof value === "string") return [read(value, [...path, key])];
    return value?.map((text, at) => read(text, [...path, key, at]));
  };
  const tool = each("tool", readToolPattern);
  const run = each("run", (text, at) => readRunPattern(text, at, disk.home));
  const write = each("write", (text, at) => readWritePattern(text, at, folder, disk));
  if (!tool && !run && !write) throw invalid(path, "matches nothing. Give it a tool, a run or a write.");
  if (run && write) throw invalid(path, "has run and write, and no action is both. Make it two rules.");
  const unable = tool?.find(
    (name) => !/[*?]/.test(name) && (run ? sortOfTool(name) !== "shell" : write && !sortOfTool(name)),
  );
  if (unable) {
    throw invalid(
      [...path, "tool"],
      `${unable} is not known to ${run ? "run commands" : "write files"}, so this would match nothing. Make it two rules.`,
    );
  }
  checkTerms(written, path);
  return { ...written, phrase: written.phrase?.trim(), tool, run, write };
}

function checkTerms({ tier, phrase, hold }: Pick<Rule, "tier" | "phrase" | "hold">, path: Path): void {
  const onlyMust = "is only for a MUST. Remove it, or make this a MUST.";
  if (phrase !== undefined && tier !== "MUST") throw invalid([...path, "phrase"], onlyMust);
  if (!hold) return;
  if (tier === "free" || tier === "deny")
    throw invalid([...path, "hold"], `has no effect, since ${tier} asks nobody. Remove it.`);
  if (hold.quorum !== undefined && tier !== "MUST") throw invalid([...path, "hold", "quorum"], onlyMust);
  refuseTooFewApprovers(hold, [...path, "hold"]);
}

function whyHidden(rule: Rule, earlier: readonly Rule[]): string | undefined {
  const say = ({ line }: Rule, where = ""): string =>
    `the rule on line ${line} matches first, so this one does not apply${where}. Move it above that one.`;
  const hider = earlier.find((each) => each.tier !== rule.tier && hides(each, rule));
  if (hider) return say(hider);
  if (rule.tool) return undefined;
  // A rule with no tool is for every shell or editor, so a looser rule for one of them leaves a gap in it.
  const acts = (name: string): boolean =>
    sortOfTool(name) !== undefined && (sortOfTool(name) === "shell") === !!rule.run;
  for (const each of earlier) {
    const tool = each.tool?.find(acts);
    if (tool && rank(each.tier) < rank(rule.tier) && hides(each, { ...rule, tool: [tool] }))
      return say(each, ` to ${tool}`);
  }
  return undefined;
}

/** Whether the first rule matches what the second spells out. */
function hides(first: Rule, second: Rule): boolean {
  const all = <Item>(
    ours: readonly Item[] | undefined,
    theirs: readonly Item[] | undefined,
    has: (a: Item, b: Item) => boolean,
  ): boolean => !ours || (theirs?.every((item) => ours.some((each) => has(each, item))) ?? false);
  const hasPath = (ours: string, theirs: string): boolean =>
    fitsPath(ours, theirs.replaceAll("**", "*/*")) && (!/^[~/.]/.test(theirs) || ours[0] === theirs[0]);
  return (
    all(first.tool, second.tool, namesTool) &&
    all(first.run, second.run, hasCommand) &&
    all(first.write, second.write, hasPath)
  );
}

function hasCommand(ours: RunPattern, theirs: RunPattern): boolean {
  return (
    ours.assignments.join() === theirs.assignments.join() &&
    (ours.open || (!theirs.open && ours.words.length === theirs.words.length)) &&
    ours.words.every((piece, at) => at < theirs.words.length && fits(piece, theirs.words[at] as string))
  );
}
