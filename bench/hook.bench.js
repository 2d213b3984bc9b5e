// The hook as a whole process, against a Node that does nothing, with 10,000 earlier conversations in its folder.
// Runs are interleaved, so that load hits all alike. It also gives CPU time, which load changes far less.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median, verdict } from "./targets.js";

const ROUNDS = 31;
const CONVERSATIONS = 10_000;

const cli = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "holdpoint-"));
const project = join(home, "project");
mkdirSync(project);
// A bare environment: extra certificates can treble the time that Node takes to start, which would flatter every ratio.
const options = { cwd: project, env: { HOME: home, PATH: "/usr/bin:/bin" } };

// Each process reports its own CPU time: when it says that a request is waiting, or else when it ends.
const meter = join(home, "meter.cjs");
writeFileSync(
  meter,
  `const fs = process.getBuiltinModule("node:fs"), { writeSync } = fs;
const report = () => { const { user, system } = process.cpuUsage(); writeSync(3, (user + system) / 1000 + "\\n"); };
fs.writeSync = (file, ...rest) => { if (file === 2) report(); return writeSync(file, ...rest); };
process.on("exit", report);`,
);
writeFileSync(join(home, "empty.cjs"), "");

/** Runs Node until it ends or a request is in the journal, and gives the milliseconds that passed and that it used. */
async function measure(args, input = "", held = false) {
  const start = performance.now();
  const child = spawn(process.execPath, ["-r", meter, ...args], {
    ...options,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const said = { 1: "", 2: "", 3: "" };
  for (const file of [1, 2, 3]) child.stdio[file].on("data", (text) => (said[file] += text));
  child.stdin.end(input);
  const closed = once(child, "close");
  await (held ? Promise.race([once(child.stderr, "data"), closed]) : closed);
  const wall = performance.now() - start;
  child.kill();
  await closed;
  if (held ? !said[2].includes("is waiting") : said[1] + said[2] !== "")
    throw new Error(`Unexpected: ${said[1]}${said[2]}`);
  return { wall, cpu: Number.parseFloat(said[3]) };
}

function hook(tool_name, tool_input, session_id, held) {
  const event = { hook_event_name: "PreToolUse", session_id, cwd: project, tool_name, tool_input };
  return measure(
    [cli, "hook", "claude-code", "--policy", join(project, "holdpoint.yaml")],
    JSON.stringify(event),
    held,
  );
}

await once(spawn(process.execPath, [cli, "init", "claude-code"], { ...options, stdio: "ignore" }), "close");
await hook("Bash", { command: "make" }, "first", true);
const journal = (name) => join(home, ".holdpoint", `claude-code-${name}.jsonl`);
for (let each = 0; each < CONVERSATIONS; each++) copyFileSync(journal("first"), journal(each));

const cases = [
  { name: "bare node", run: () => measure([join(home, "empty.cjs")]) },
  { name: "free, Read", target: 2, run: () => hook("Read", { file_path: "a.txt" }, "now") },
  { name: "free, shell line", target: 2, run: () => hook("Bash", { command: "git status && git diff | head" }, "now") },
  {
    name: "free, Write",
    target: 2,
    run: () => hook("Write", { file_path: "src/a.js", content: "a\n".repeat(500) }, "now"),
  },
  { name: "held, new run", target: 4, run: (round) => hook("Bash", { command: "git push" }, `new-${round}`, true) },
  { name: "held, same run", target: 4, run: () => hook("Bash", { command: "git push" }, "now", true) },
].map((each) => ({ ...each, times: [] }));

for (let round = 0; round < ROUNDS; round++) for (const { run, times } of cases) times.push(await run(round));
rmSync(home, { recursive: true });

console.log(`${"".padEnd(18)}${"elapsed".padStart(14)}${"CPU".padStart(16)}`);
for (const { name, times, target } of cases) {
  const [wall, cpu] = ["wall", "cpu"].map((clock) => ({
    ms: median(times.map((time) => time[clock])),
    ratio: median(times.map((time, round) => time[clock] / cases[0].times[round][clock])),
  }));
  const columns = [wall, cpu].map(({ ms, ratio }) => `${ms.toFixed(0).padStart(4)} ms  ${ratio.toFixed(2)}x`);
  const said = target ? `  ${verdict(Math.max(wall.ratio, cpu.ratio), target)}` : "";
  console.log(name.padEnd(18) + columns.join("  ") + said);
}
