// The command as a whole process, against a Node that does nothing. Runs are interleaved, so that load hits all alike.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

const ROUNDS = 41;
const TARGET = 2;

// Extra certificates can treble the time that Node takes to start, which would flatter every ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

const cli = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const yaml = fileURLToPath(new URL("../examples/specs/plan-review.yaml", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "holdpoint-"));
const spec = parse(readFileSync(yaml, "utf8"));

function saved(name, value) {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return join(folder, name);
}

const cases = [
  { name: "node -e 0", args: ["-e", "0"] },
  { name: "render, YAML", args: [cli, "render", yaml], held: true },
  { name: "render, JSON", args: [cli, "render", saved("plain.json", spec)], held: true },
  { name: "render, stdin", args: [cli, "render", "-"], input: readFileSync(yaml), held: true },
  {
    name: "render, emoji and CJK",
    args: [cli, "render", saved("wide.json", { ...spec, title: "🚀 計画の確認" })],
    held: true,
  },
  {
    name: "render, joined emoji",
    args: [cli, "render", saved("joined.json", { ...spec, title: "⚠️ 👩‍💻 Plan" })],
    held: true,
  },
  { name: "ask, piped reply", args: [cli, "ask", yaml], input: "a\n" },
].map((each) => ({ ...each, times: [] }));

for (let round = 0; round < ROUNDS; round++) {
  for (const { name, args, input, times } of cases) {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { input, env });
    times.push(performance.now() - start);
    if (status !== 0) throw new Error(`${name} exited with ${status}: ${stderr}`);
  }
}
rmSync(folder, { recursive: true });

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];

console.log(`${"".padEnd(22)} median  ratio  middle half`);
for (const { name, times, held } of cases) {
  const ratios = times.map((time, round) => time / cases[0].times[round]);
  const [low, ratio, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share).toFixed(2));
  const verdict = held ? `  ${ratio <= TARGET ? "within" : "MISSED"} ${TARGET}x` : "";
  console.log(
    `${name.padEnd(22)}${quantile(times, 0.5).toFixed(0).padStart(4)} ms  ${ratio}x  ${low} to ${high}${verdict}`,
  );
}
