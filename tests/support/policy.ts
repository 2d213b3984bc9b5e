import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { Json } from "../../src/common/json.ts";
import { judgeCall } from "../../src/node/policy-judge.ts";
import { readRules } from "../../src/node/policy-rules.ts";
import { folderWith } from "./folder.ts";

/** A project with this policy file, beside a home folder of its own. */
export async function projectWith(policy: string, files: Record<string, string> = {}) {
  const inProject = Object.entries({ ...files, "holdpoint.yaml": policy }).map(([name, text]) => [
    `project/${name}`,
    text,
  ]);
  const root = folderWith({ "home/.bashrc": "", ...Object.fromEntries(inProject) });
  const [cwd, home] = [join(root, "project"), join(root, "home")];
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const file = join(cwd, "holdpoint.yaml");
  const rules = await readRules(file);
  const call = (tool: string, input: Json) => judgeCall(rules, { tool, input, cwd });
  const line = (command: string) => call("Bash", { command });
  /** The lines that do not get this tier, with the one that they get. */
  const notAt = (tier: string, lines: string[]) =>
    lines.flatMap((each) => (line(each).tier === tier ? [] : `${line(each).tier}: ${each}`));
  return { root, cwd, home, file, rules, call, line, notAt };
}
