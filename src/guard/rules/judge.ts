// From checked rules and a call to a tier. A hook does this for every tool call, so it loads no schema or machine.
import { sortOfTool } from "../../stops/calls/known-tools.ts";
import type { Call } from "../../stops/spec/call.ts";
import type { Action, Disk } from "../shell/action.ts";
import { actionsOf } from "./actions.ts";
import { commandScopeOf } from "./command-scope.ts";
import { matchRun } from "./match-run.ts";
import { matchWrite, type Target, targetsOf } from "./match-write.ts";
import { Protection } from "./protection.ts";
import { folderOf, type Match, type Rule, type Rules, type RuleTier, rank } from "./rules.ts";
import { jointTerms, type Terms } from "./terms.ts";
import { fits } from "./wildcard.ts";

/** What gave an action its tier. The last three are built in, and raise whatever the rules say. */
export type Cause = "rule" | "otherwise" | "unknown" | "protected-file" | "holdpoint-command";

export interface JudgedAction {
  /** The part of the call that it is. */
  readonly text: string;
  readonly tier: RuleTier;
  readonly cause: Cause;
  /** The pattern that matched, or else the cause. */
  readonly rule: string;
  /** The rule's line in the policy file, and its reason. */
  readonly line?: number | undefined;
  readonly reason?: string | undefined;
  /** What a grant must cover for it to pass: a command's program and subcommand, or an edited file's folder. */
  readonly scope?: string | undefined;
}

export interface Judgement extends Terms {
  readonly tier: RuleTier;
  readonly actions: readonly JudgedAction[];
  /** It is denied because no one person could approve all of its actions. */
  readonly conflict?: true;
}

export interface Setting {
  readonly disk: Disk;
  /** More absolute paths that protect themselves. */
  readonly protect?: readonly string[] | undefined;
}

/** A call takes the strictest tier of its actions. `cwd` is absolute. */
export function judge(
  rules: Rules,
  call: Call & { readonly cwd: string; readonly bareName?: string | undefined },
  { disk, protect = [] }: Setting,
): Judgement {
  const protection = new Protection(rules, call.cwd, disk, protect);
  const namesIt = (pattern: string): boolean =>
    namesTool(pattern, call.tool) || namesTool(pattern, call.bareName ?? call.tool);
  const ofTool = rules.rules.filter(({ tool }) => !tool || tool.some(namesIt));
  const matched = new Set<Rule>();

  function byRules(action: Action, target: Target | undefined): JudgedAction {
    const { text } = action;
    let unknown = action.unknown || (action.sort === "write" && !target);
    // A match that is in doubt can only add a hold, so the search goes on past it.
    const candidates: JudgedAction[] = [];
    const isSettled = ofTool.some((rule) => {
      const match = matchOf(rule, action, target);
      if (match?.maybe) unknown = true;
      if (match?.pattern === undefined) return false;
      matched.add(rule);
      const { tier, line, reason } = rule;
      candidates.push({ text, tier, cause: "rule", rule: match.pattern, line, reason });
      return !match.doubtful;
    });
    if (!isSettled) candidates.push({ text, tier: rules.otherwise, cause: "otherwise", rule: "otherwise" });
    const found = strictest(candidates);
    if (unknown) return atLeast(found, "SHOULD", "unknown");
    const isEdit = target && sortOfTool(call.tool) === "files";
    return { ...found, scope: isEdit ? target.real.replace(/[^/]*$/, "") : commandScopeOf(action) };
  }

  function matchOf(rule: Rule, action: Action, target: Target | undefined): Match | undefined {
    if (rule.write) return target && matchWrite(rule, target, folderOf(rules), disk);
    if (rule.run) return action.sort === "run" ? matchRun(rule, action) : undefined;
    return { pattern: rule.tool?.find(namesIt) };
  }

  const judged = actionsOf(call, disk).map((action) => {
    const targets = action.sort === "write" ? targetsOf(action, disk) : [undefined];
    const found = strictest(targets.map((target) => byRules(action, target)));
    const threat = protection.threatOf(action);
    return threat ? atLeast(found, "MUST", threat === "file" ? "protected-file" : "holdpoint-command") : found;
  });
  const actions = [...new Map(judged.map((action) => [JSON.stringify(action), action])).values()];
  const { tier } = strictest(actions);
  if (tier === "free" || tier === "deny") return { tier, actions };
  const terms = jointTerms([...matched], rules.deadline);
  return terms ? { tier, actions, ...terms } : { tier: "deny", actions, conflict: true };
}

export function namesTool(pattern: string, tool: string): boolean {
  return fits(pattern.toLowerCase(), tool.toLowerCase());
}

function atLeast(action: JudgedAction, tier: RuleTier, cause: Cause): JudgedAction {
  const stands = rank(action.tier) > rank(tier) || (action.tier === tier && action.cause === "rule");
  return stands ? { ...action, scope: undefined } : { text: action.text, tier, cause, rule: cause };
}

function strictest(actions: readonly JudgedAction[]): JudgedAction {
  return actions.reduce((worst, action) => (rank(action.tier) > rank(worst.tier) ? action : worst));
}
