// Finds what would make an agent skip the hook, or run a tool after the hook has failed, without a word to anyone.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { version } from "../../../package.json" with { type: "json" };
import type { CodingAgent } from "../../adapters/coding-agents/agent.ts";
import { isObject } from "../../common/json.ts";
import { isWithin } from "../../guard/shell/paths.ts";
import { ownProgram } from "../hook/places.ts";
import { runProgram } from "./program.ts";
import { firstCommentLine } from "./settings.ts";

export interface Finding {
  /** `off`: a setting keeps the hook from running. `step`: the agent needs the person's trust first. */
  readonly sort: "off" | "step" | "warning";
  readonly text: string;
}

/** What `init` has put in the agent's settings. */
export interface Installed {
  readonly text: string;
  readonly command: string;
  readonly status: string;
}

interface Checks {
  /** The first version known to do all that the hook relies on, and what an earlier one does. */
  readonly since: string;
  readonly before: string;
  find(installed: Installed): Finding[] | Promise<Finding[]>;
}

const CHECKS: Readonly<Record<string, Checks>> = {
  "claude-code": {
    since: "2.1.295",
    before: "runs the tool if the hook is killed or times out",
    find: checkClaudeCode,
  },
  codex: { since: "0.177.3", before: "may run the tool if the hook is killed or times out", find: checkCodex },
  gemini: {
    since: "0.72.0",
    before: "is untested, and may skip the hook or keep part of an edited call",
    find: checkGemini,
  },
};

export async function findingsFor(agent: CodingAgent, installed: Installed): Promise<Finding[]> {
  const checks = CHECKS[agent.name] as Checks;
  const line = agent.takesComments ? undefined : firstCommentLine(installed.text);
  const [ofVersion, own] = await Promise.all([checkVersion(agent, checks), checks.find(installed)]);
  return [
    ...when(line, "off", `${agent.settings}:${line} has a comment, so ${agent.title} skips the whole file. Remove it.`),
    ...own,
    ...ofVersion,
    ...when(
      ownProgram().includes("/_npx/"),
      "warning",
      "The hook runs from npx's cache, and every call is denied once that is cleared. Install holdpoint, and run this again.",
    ),
  ];
}

async function checkVersion({ program, title }: CodingAgent, { since, before }: Checks): Promise<Finding[]> {
  const { stdout, missing } = await runProgram([program, "--version"]);
  const found = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (found && found.localeCompare(since, "en", { numeric: true }) >= 0) return [];
  const unknown = `${program} ${missing ? "is not on the PATH" : "gave no version"}, so its version was not checked.`;
  const text = found
    ? `${title} ${found} is old: it ${before}. Update it to ${since} or later.`
    : `${unknown} Before ${since}, ${title} ${before}.`;
  return [{ sort: "warning", text }];
}

function checkClaudeCode(): Finding[] {
  const system = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
  const managed = join(system, "managed-settings.json");
  const user = join(process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), ".claude"), "settings.json");
  const [file, disabled] = firstSetting(
    [managed, ".claude/settings.local.json", ".claude/settings.json", user],
    "disableAllHooks",
  );
  return [
    ...when(disabled === true, "off", `${file} sets disableAllHooks, so no hook runs. Remove that.`),
    ...when(
      settingIn(managed, "allowManagedHooksOnly"),
      "off",
      `${managed} allows only its own hooks. Add this one there.`,
    ),
    { sort: "warning", text: "claude --bare runs no hooks, and so is not guarded." },
  ];
}

/** Codex keeps a hash of each hook that the person trusts, so only Codex can say whether this one is. */
async function checkCodex({ command }: Installed): Promise<Finding[]> {
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "holdpoint", version } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [process.cwd()] } },
  ];
  const listIn = (stdout: string): string | undefined => /^\{.*"id":2\b.*\n/m.exec(stdout)?.[0];
  const input = messages.map((message) => `${JSON.stringify(message)}\n`).join("");
  const { stdout } = await runProgram(["codex", "app-server"], input, (seen) => listIn(seen) !== undefined);
  const listed: unknown = parse(listIn(stdout) ?? "")?.result?.data?.[0]?.hooks;
  const ours = Array.isArray(listed) ? listed.filter((hook) => hook?.command === command) : [];
  const isTrusted = ours.length > 0 && ours.every(({ trustStatus }) => ["trusted", "managed"].includes(trustStatus));
  const config = join(process.env.CODEX_HOME ?? join(homedir(), ".codex"), "config.toml");
  const off = [".codex/config.toml", config].find((file) =>
    /^\s*(?:features\.)?(?:codex_)?hooks\s*=\s*false/m.test(textOf(file)),
  );
  return [
    ...when(off, "off", `${off} sets hooks = false, so no hook runs. Remove that.`),
    ...when(
      ours.some(({ enabled }) => enabled === false),
      "off",
      "The hook is turned off in Codex. Turn it on in /hooks.",
    ),
    ...when(
      !isTrusted,
      "step",
      "Codex silently skips an untrusted hook. Start codex here, trust this folder, and trust holdpoint's hooks in /hooks.",
    ),
    { sort: "warning", text: "Codex shows no hook what it types into a program that is already running." },
  ];
}

function checkGemini({ status }: Installed): Finding[] {
  const home = join(process.env.GEMINI_CLI_HOME ?? homedir(), ".gemini");
  const system = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  const files = [join(system, "settings.json"), ".gemini/settings.json", join(home, "settings.json")];
  const [file, enabled] = firstSetting(files, "hooksConfig.enabled");
  const listing = files.find((each) => [settingIn(each, "hooksConfig.disabled")].flat().includes(status));
  const needsTrust = firstSetting(files, "security.folderTrust.enabled")[1] !== false && !isTrustedByGemini(home);
  return [
    ...when(enabled === false, "off", `${file} sets hooksConfig.enabled to false, so no hook runs. Remove that.`),
    ...when(listing, "off", `${listing} lists the hook in hooksConfig.disabled. Remove it there.`),
    ...when(
      needsTrust,
      "step",
      "Gemini CLI skips the hooks of an untrusted folder. Start gemini here, and trust this one.",
    ),
    {
      sort: "warning",
      text: "Gemini CLI runs the tool if the hook's shell is killed, and skips the hook under --skip-trust.",
    },
  ];
}

/** The longest path that holds this folder decides. */
function isTrustedByGemini(home: string): boolean {
  const rules: unknown = parse(
    textOf(process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH ?? join(home, "trustedFolders.json")),
  );
  const [nearest] = Object.entries(isObject(rules) ? rules : {})
    .filter(([path, level]) => isWithin(process.cwd(), level === "TRUST_PARENT" ? dirname(path) : path))
    .sort(([a], [b]) => b.length - a.length);
  return nearest !== undefined && nearest[1] !== "DO_NOT_TRUST";
}

function when(condition: unknown, sort: Finding["sort"], text: string): Finding[] {
  return condition ? [{ sort, text }] : [];
}

/** The first of these files that has the setting, and its value there. */
function firstSetting(files: readonly string[], path: string): [file?: string, value?: unknown] {
  const file = files.find((each) => settingIn(each, path) !== undefined);
  return file ? [file, settingIn(file, path)] : [];
}

function settingIn(file: string, path: string): unknown {
  return path.split(".").reduce((value, key) => value?.[key], parse(textOf(file)));
}

/** Empty for a file that is not there or cannot be read, which the agent would pass over too. */
function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
