import { quote } from "../../../common/messages.ts";
import type { ToolPolicy } from "../../../guard/policy.ts";
import { policyFrom } from "../../../guard/rules/policy.ts";
import { judgeCall } from "../../../node/policy-judge.ts";
import { readRules } from "../../../node/policy-rules.ts";
import { tell } from "../../output.ts";
import { pathOf } from "../../where.ts";

/** As `readPolicy`, but it also gives the journal to use, and protects one that `--journal` names. */
export async function proxyPolicy(
  path: string,
  journal: string | undefined,
): Promise<{ policy: ToolPolicy; where: string | undefined }> {
  const rules = await readRules(pathOf(path));
  for (const warning of rules.warnings) tell(`holdpoint: ${warning}`);
  // A coding agent puts the server's name before a tool's, and a rule that is written so would hold nothing here.
  const prefixed = rules.rules.flatMap(({ tool = [] }) => tool).find((name) => /^mcp_/i.test(name));
  if (prefixed)
    tell(`holdpoint: ${path}: ${quote(prefixed)} is an agent's name for a tool. Here, use the server's own.`);
  const protect = journal === undefined || journal.includes("://") ? [] : [pathOf(journal)];
  return { policy: policyFrom((call) => judgeCall(rules, call, protect)), where: journal ?? rules.journal };
}
