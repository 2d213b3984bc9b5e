// The command as a whole process, against a Node that does nothing. Runs are interleaved, so that load hits all alike.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { median, plainEnv, quantile, verdict } from "./targets.js";

const ROUNDS = 41;

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const yaml = fileURLToPath(new URL("../examples/specs/plan-review.yaml", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "holdpoint-"));
const spec = parse(readFileSync(yaml, "utf8"));

function saved(name, value) {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return join(folder, name);
}

/** A copy of the command as it is just after it is installed, with no compiled code. */
function installed(name) {
  for (const part of ["cli", "cli.cjs"]) cpSync(join(dist, part), join(folder, name, part), { recursive: true });
  return join(folder, name, "cli.cjs");
}

const cli = installed("usual");
// A file in the place of its folder leaves this one nowhere to keep compiled code, as in a read-only installation.
const uncached = installed("uncached");
writeFileSync(join(folder, "uncached", "compiled"), "");

const render = (name, value) => [cli, "render", saved(name, value)];

const cases = [
  { name: "node -e 0", args: ["-e", "0"] },
  { name: "render, YAML", args: [cli, "render", yaml], target: 2 },
  { name: "render, JSON", args: render("plain.json", spec), target: 2 },
  { name: "render, stdin", args: [cli, "render", "-"], input: readFileSync(yaml), target: 2 },
  { name: "render, emoji and CJK", args: render("wide.json", { ...spec, title: "🚀 計画の確認" }), target: 2 },
  { name: "render, joined emoji", args: render("joined.json", { ...spec, title: "⚠️ 👩‍💻 Plan" }), target: 2 },
  { name: "ask, piped reply", args: [cli, "ask", yaml], input: "a\n", target: 2.5 },
  { name: "render, YAML, no cache", args: [uncached, "render", yaml] },
  { name: "ask, no cache", args: [uncached, "ask", yaml], input: "a\n" },
].map((each) => ({ ...each, times: [] }));

for (let round = 0; round < ROUNDS; round++) {
  for (const { name, args, input, times } of cases) {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { input, env: plainEnv });
    times.push(performance.now() - start);
    if (status !== 0) throw new Error(`${name} exited with ${status}: ${stderr}`);
  }
}
rmSync(folder, { recursive: true });

console.log(`${"".padEnd(23)} median  ratio  middle half`);
for (const { name, times, target } of cases) {
  const ratios = times.map((time, round) => time / cases[0].times[round]);
  const [low, ratio, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share).toFixed(2));
  const figures = `${median(times).toFixed(0).padStart(4)} ms  ${ratio}x  ${low} to ${high}`;
  console.log(name.padEnd(23) + figures + (target ? `  ${verdict(median(ratios), target)}` : ""));
}
