import type { ToolPolicy } from "../guard/policy.ts";

/** Reads a policy file, as the `policy` option of every adapter takes it. A fault gets its file and line. */
export async function readPolicy(path: string): Promise<ToolPolicy> {
  // Imported late, since most users of `holdpoint/node` have no use for a shell parser.
  const [{ readRules }, { judgeCall }, { policyFrom }] = await Promise.all([
    import("./policy-rules.ts"),
    import("./policy-judge.ts"),
    import("../guard/rules/policy.ts"),
  ]);
  const rules = await readRules(path);
  for (const warning of rules.warnings) process.emitWarning(warning, "HoldpointWarning");
  return policyFrom((call) => judgeCall(rules, call));
}
