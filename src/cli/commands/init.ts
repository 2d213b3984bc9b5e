import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { CodingAgent } from "../../adapters/coding-agents/agent.ts";
import { AGENTS } from "../../adapters/coding-agents/table.ts";
import type { Locale } from "../../common/locale.ts";
import { hookWording } from "../../locales/hook.ts";
import { readRules } from "../../node/policy-rules.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT, type ExitCode, usage } from "../exit.ts";
import { agentNamed } from "../hook/agent-name.ts";
import { answerCommand, shellWord, typedName } from "../hook/answer-command.ts";
import { findingsFor } from "../init/checks.ts";
import { readIfThere, save, saveOrRemove } from "../init/files.ts";
import { hookCommand, TIMEOUT, tryHook } from "../init/hook-command.ts";
import { withHook, withoutHook } from "../init/settings.ts";
import { STARTER_POLICY } from "../init/starter-policy.ts";
import { inert, print } from "../output.ts";
import { isInboxAddress, pathOf } from "../where.ts";

export const command = defineCommand({
  operands: "AGENT",
  about: `Guards a coding agent in this folder. AGENT is claude-code, codex or gemini.

It writes a policy if there is none, runs the hook once as a test, and adds it
to the agent's settings, keeping all else there. Running it again changes
nothing, unless holdpoint, Node or this folder has moved.

Exits 1 if a setting of the agent's would keep the hook from running.`,
  flags: {
    policy: { value: "FILE", help: "The policy that the hook uses. By default, holdpoint.yaml." },
    remove: { help: "Take the hook out, and the policy if it is as it was written." },
    locale: DRAWING_FLAGS.locale,
  },
  async run([name], flags) {
    const agent = agentNamed(name);
    const policy = pathOf(flags.policy ?? "holdpoint.yaml");
    if (flags.remove) return remove(agent, policy);
    if (process.platform === "win32") throw usage("init writes a line for a POSIX shell. On Windows, run it in WSL.");
    return install(agent, policy, drawingOf(flags).locale);
  },
});

async function install(agent: CodingAgent, policy: string, locale: Locale | undefined): Promise<ExitCode> {
  const settings = await readIfThere(agent.settings);
  // Settings that cannot be edited are found before anything is written.
  withoutHook(settings, agent);
  const isNew = !existsSync(policy);
  if (isNew) save(policy, STARTER_POLICY);
  const { journal, warnings } = await readRules(policy);
  await say(isNew ? `Wrote a policy to ${policy}. Read it, and make it yours.` : `Kept the policy in ${policy}.`);

  const command = hookCommand(agent, resolve(policy), locale);
  await tryHook(agent, command);
  const status = hookWording[locale ?? "en"].status(answerCommand(journal, typedName()));
  const text = withHook(settings, agent, { command, timeout: TIMEOUT, status });
  if (text !== settings.text) save(agent.settings, text);
  await say(
    `${text === settings.text ? "The hook is already in" : "Added the hook to"} ${agent.settings}. It passed a test run.`,
  );

  const findings = await findingsFor(agent, { text, command, status });
  const textsOf = (sort: string): string[] => findings.flatMap((each) => (each.sort === sort ? each.text : []));
  const notes = [...warnings, ...textsOf("warning")].map((each) => `warning: ${each}`);
  const off = textsOf("off").map((each) => `NOT GUARDED: ${each}`);
  const steps = textsOf("step").map((each) => `NOT GUARDED YET: ${each}`);
  const next =
    off.length > 0 ? [`Next: fix that, and run ${typedName()} init ${agent.name} again.`] : howToStart(agent, journal);
  await say("", ...notes, ...steps, ...off, "", ...next);
  return off.length > 0 ? EXIT.no : EXIT.yes;
}

function howToStart({ program }: CodingAgent, journal: string | undefined): string[] {
  // The token in this shell is the agent's, so it could not answer.
  if (isInboxAddress(journal ?? ""))
    return [`Next: start ${program} in this folder, with this HOLDPOINT_TOKEN. People answer at:`, `  ${journal}`];
  return [
    `Next: start ${program} in this folder. To be asked, keep this running in another terminal:`,
    `  ${answerCommand(journal, typedName())} --watch`,
  ];
}

async function remove(agent: CodingAgent, policy: string): Promise<ExitCode> {
  const settings = await readIfThere(agent.settings);
  const text = withoutHook(settings, agent);
  if (text === settings.text) {
    await say(`There is no holdpoint hook in ${agent.settings}, so nothing was changed.`);
    return EXIT.yes;
  }
  saveOrRemove(agent.settings, text);
  await say(`Removed the hook from ${agent.settings}. The journals are kept.`);
  const others = await Promise.all(AGENTS.map((each) => readIfThere(each.settings)));
  const pinned = JSON.stringify(shellWord(resolve(policy))).slice(1, -1);
  // One that was named with --policy may serve other folders too.
  const isOnlyOurs = policy === "holdpoint.yaml" && !others.some((each) => each.text.includes(pinned));
  if (isOnlyOurs && (await readIfThere(policy)).text === STARTER_POLICY) {
    rmSync(policy);
    await say(`Removed ${policy}, which was as it was written.`);
  } else if (existsSync(policy)) await say(`Kept ${policy}.`);
  await say("", `Next: restart ${agent.program} if it is running.`);
  return EXIT.yes;
}

function say(...lines: string[]): Promise<void> {
  return print(lines.map(inert).join("\n"));
}
