// The hook is not given the agent's tools, so a policy's names are checked here against what Claude calls them.
import type { ToolPolicy, ToolRule } from "../../guard/policy.ts";
import { HoldpointError } from "../../index.ts";

const SHELLS = ["Bash", "PowerShell", "Monitor"];
const EDITORS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const OTHERS = "Agent Glob Grep Read Skill TaskStop TodoWrite ToolSearch WebFetch WebSearch Workflow".split(" ");

/** Older names that a model may still call a tool by. A hook is given only the new one. */
const RENAMED = {
  Task: "Agent",
  KillShell: "TaskStop",
  KillBash: "TaskStop",
  ListMcpResources: "ListMcpResourcesTool",
  ReadMcpResource: "ReadMcpResourceTool",
};

const MEANT = new Map([
  ...[...SHELLS, ...EDITORS, ...OTHERS].map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries(RENAMED).map(([old, name]) => [old.toLowerCase(), name] as const),
]);

/** Refuses a key that would hold nothing. */
export function checkNames(policy: ToolPolicy): void {
  for (const [key, rule] of Object.entries(policy)) {
    const fault = key !== "*" && rule !== false && faultIn(key);
    if (fault) throw new HoldpointError("invalid", `policy.${key}: ${fault}`, { path: ["policy", key] });
  }
}

function faultIn(key: string): string | undefined {
  if (key === "AskUserQuestion") return "is never held. Pass canUseTool to put its questions to a host.";
  if (!/^[\w.-]+$/.test(key) || (key.startsWith("mcp__") && !/^mcp__.+__./.test(key))) {
    return "must be the whole name of one tool. To match commands, paths or several tools, use a function or a policy file.";
  }
  const meant = MEANT.get(key.toLowerCase()) ?? key;
  return meant === key ? undefined : `matches no tool. Claude calls it "${meant}".`;
}

/**
 * Gives the rule for `Bash` to the other tools that run commands, and the rule for `Write` or `Edit` to the others that
 * change files, or the model could do the same thing unasked. `isHeld` says whether a tool is held without that.
 */
export function withLikeTools(policy: ToolPolicy, isHeld: (name: string) => boolean): ToolPolicy {
  const widened = { ...policy };
  for (const [rule, names] of [
    [policy.Bash, SHELLS],
    [policy.Edit || policy.Write, EDITORS],
  ] as const) {
    if (!rule) continue;
    const stricter = strictnessOf(rule) > strictnessOf(policy["*"]);
    for (const name of names) if (!Object.hasOwn(policy, name) && (stricter || !isHeld(name))) widened[name] = rule;
  }
  return widened;
}

/** NaN, which is neither above nor below any other, where a rule has no fixed tier. */
function strictnessOf(rule: ToolRule | undefined): number {
  return ["MAY", "SHOULD", "MUST", "deny"].indexOf(Object(rule).tier ?? rule) + 1 || Number.NaN;
}
