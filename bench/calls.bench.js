// What guarding a large argument costs, beside `ctx.must` on the same data. Exits 1 if it is over 3 times as much.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { preToolUse } from "../dist/claude.js";
import { createHoldpoint, memoryJournal } from "../dist/index.js";
import { median } from "./targets.js";

const ROUNDS = 7;
const MOST = 3;

const INPUTS = {
  "2 MB file": () => ({ file_path: "a.ts", content: "const total = price * quantity;\n".repeat(62_500) }),
  "1 MB of numbers": () => ({ values: Array.from({ length: 500_000 }, (_, index) => index % 10) }),
};

const host = async () => ({ value: true });

const WAYS = {
  must: (input) =>
    createHoldpoint({ host, journal: memoryJournal() }).must({ condition: "it is wanted", context: input }),
  async guard(tool_input) {
    const [hook] = preToolUse({ policy: { "*": "MUST" }, host, journal: memoryJournal() }).hooks;
    const event = { hook_event_name: "PreToolUse", tool_name: "Write", tool_input, tool_use_id: "1" };
    const { hookSpecificOutput } = await hook(event, "1", { signal: new AbortController().signal });
    if (hookSpecificOutput.permissionDecision !== "allow") throw new Error(hookSpecificOutput.permissionDecisionReason);
  },
};

const [way, name] = process.argv.slice(2);
if (way) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const input = INPUTS[name]();
    const before = process.cpuUsage();
    await WAYS[way](input);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  console.log(JSON.stringify({ ms: median(times), mb: process.resourceUsage().maxRSS / 1024 }));
} else {
  console.log(`CPU time (median of ${ROUNDS}) and peak memory, each in a process of its own`);
  for (const each of Object.keys(INPUTS)) {
    const [must, guard] = Object.keys(WAYS).map((which) =>
      JSON.parse(spawnSync(process.execPath, [fileURLToPath(import.meta.url), which, each]).stdout),
    );
    const figures = ({ ms, mb }) => `${ms.toFixed(0)} ms, ${mb.toFixed(0)} MB`;
    console.log(
      `  ${each.padEnd(16)} ctx.must ${figures(must)}; guarded ${figures(guard)}; ${(guard.ms / must.ms).toFixed(1)}x`,
    );
    if (guard.ms > must.ms * MOST) process.exitCode = 1;
  }
}
