// The real Claude Code, as a reader who has used it before has it, but with a scripted model.
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { AGENTS } from "../agents/agents.ts";
import { type ScriptedCall, scriptedModel } from "../agents/model.ts";
import { root } from "../support/npm.ts";
import { startPty } from "../support/pty.ts";

const BIN = join(root, "tests/agents/node_modules/.bin");

export async function claudeCodeFor({ home, folder, env }, script: ScriptedCall[]) {
  const model = await scriptedModel(script);
  onTestFinished(() => void model.close());
  const state = {
    hasCompletedOnboarding: true,
    hasSeenAutoDefaultNudge: true,
    hasResetAutoModeOptInForDefaultOffer: true,
    customApiKeyResponses: { approved: ["dummy"], rejected: [] },
    projects: { [folder]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(home, ".claude.json"), JSON.stringify(state));
  // Its auto mode has the provider judge each call, which a scripted model cannot do.
  mkdirSync(join(home, ".claude"));
  writeFileSync(join(home, ".claude/settings.json"), JSON.stringify({ permissions: { defaultMode: "default" } }));

  // Nothing of this machine's user is passed on.
  const own = { HOME: home, PATH: BIN + delimiter + env.PATH, ...AGENTS["claude-code"].env(model.url) };
  return {
    model,
    /** Runs a step that uses `claude`, in a terminal. */
    start(lines: string) {
      const terminal = startPty("bash", ["-e", "-c", lines], {
        cols: 100,
        rows: 70,
        cwd: folder,
        env: own,
        inherit: false,
      });
      onTestFinished(async () => {
        terminal[Symbol.dispose]();
        await terminal.exited;
      });
      return { ...terminal, waitFor: (expected) => terminal.waitFor(expected, 90_000) };
    },
  };
}
