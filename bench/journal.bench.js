// What a long journal costs: replaying it, and appending to it. A replay is timed as a whole process, from its start to
// its exit, against one that only reads, parses and hashes the same file. The two take turns, so that load hits both.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, statSync, writeFileSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { memoryJournal } from "../dist/index.js";
import { fileJournal } from "../dist/node.js";
import { approveRefunds } from "./journal/workflow.js";
import { goal, median, plainEnv, verdict } from "./targets.js";

const SIZES = [
  { count: 1_000, rounds: 3 },
  { count: 10_000, rounds: 21 },
  { count: 100_000, rounds: 1 },
];
const APPENDS = 200;

/** The lines of a journal, two for each request. It is answered in memory, since an fsync for each would take minutes. */
async function answeredLines(count) {
  const journal = memoryJournal();
  await approveRefunds(count, { journal, host: async () => ({ value: true, by: "ops" }) });
  let hash = "";
  return (await journal.read(0)).map(({ v, seq, ...rest }) => {
    const text = JSON.stringify({ v, seq, ...rest });
    hash = createHash("sha256").update(hash).update(text).digest("hex");
    return `${text.slice(0, -1)},"hash":"${hash}"}\n`;
  });
}

function writeJournals(folder, lines) {
  for (const { count } of SIZES)
    writeFileSync(join(folder, `${count}.jsonl`), lines.slice(0, 2 * count).join(""), { flush: true });
}

function timed(program, ...args) {
  const file = fileURLToPath(new URL(`journal/${program}.js`, import.meta.url));
  const start = performance.now();
  const used = JSON.parse(execFileSync(process.execPath, [file, ...args], { env: plainEnv }));
  return { ms: performance.now() - start, cpu: (used.userCPUTime + used.systemCPUTime) / 1000, mb: used.maxRSS / 1024 };
}

function replayed(path, count, rounds) {
  const pairs = Array.from({ length: rounds }, () => [timed("baseline", path), timed("replay", path, `${count}`)]);
  const of = (figure) => median(pairs.map(([baseline, replay]) => figure(replay, baseline)));
  return {
    baseline: of((_, { ms }) => ms),
    ms: of(({ ms }) => ms),
    ratio: of((replay, baseline) => replay.ms / baseline.ms),
    cpuRatio: of((replay, baseline) => replay.cpu / baseline.cpu),
    mb: of(({ mb }) => mb),
  };
}

function appender(path, last) {
  const journal = fileJournal(path);
  let seq = last;
  return async () => {
    const record = { v: 1, seq: ++seq, at: new Date().toISOString(), type: "shown", id: "note" };
    if (!(await journal.append(record))) throw new Error(`Record ${seq} was refused`);
  };
}

/** The median time of each action, as they take turns. */
async function medians(actions) {
  const times = actions.map(() => []);
  for (let round = 0; round < APPENDS; round++) {
    for (const [index, action] of actions.entries()) {
      const start = performance.now();
      await action();
      times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

async function report(folder) {
  writeJournals(folder, await answeredLines(SIZES.at(-1).count));
  // Otherwise this process might collect its garbage while another is being timed.
  globalThis.gc?.();
  const rows = [];
  for (const { count, rounds } of SIZES) {
    const path = join(folder, `${count}.jsonl`);
    const append = appender(path, 2 * count);
    rows.push({ count, size: statSync(path).size / 2 ** 20, append, ...replayed(path, count, rounds) });
  }
  const file = openSync(join(folder, "floor"), "a");
  const bareWrite = () => writeSync(file, "x".repeat(160)) && fsyncSync(file);
  const [floor, ...appends] = await medians([bareWrite, ...rows.map(({ append }) => append)]);
  closeSync(file);

  console.log(
    "| Answered requests | File, MB | Baseline, ms | Replay, ms | Ratio | Ratio of CPU time | Peak memory, MB | Append, ms |",
  );
  console.log("|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const [index, { count, size, baseline, ms, ratio, cpuRatio, mb }] of rows.entries()) {
    const cells = [
      [count, 0],
      [size, 1],
      [baseline, 0],
      [ms, 0],
      [ratio, 2],
      [cpuRatio, 2],
      [mb, 0],
      [appends[index], 2],
    ];
    console.log(`| ${cells.map(([figure, digits]) => figure.toFixed(digits)).join(" | ")} |`);
  }
  console.log(`\nA bare write and fsync on this disk: ${floor.toFixed(2)} ms.\n`);

  const [, medium, large] = rows;
  const { ratio } = medium;
  console.log(
    `Replay of 10,000 against the baseline: ${ratio.toFixed(2)}x, ${goal(ratio <= 5, "5x")}, ${verdict(ratio, 5.5)}`,
  );
  for (const [what, figure, most, unit] of [
    ["Memory to replay 10,000", medium.mb, 200, " MB"],
    ["Replay of 100,000 against 10,000", large.ms / medium.ms, 15, "x"],
    ["Append after 100,000 against after 1,000", appends[2] / appends[0], 2, "x"],
  ]) {
    console.log(`${what}: ${figure.toFixed(2)}${unit}, ${verdict(figure, most, unit)}`);
  }
}

const folder = mkdtempSync(join(tmpdir(), "holdpoint-bench-"));
await report(folder).finally(() => rmSync(folder, { recursive: true }));
