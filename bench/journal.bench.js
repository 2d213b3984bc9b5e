// What a long journal costs: replaying it, and appending to it. Exits 1 if either grows faster than it should.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, statSync, writeFileSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { memoryJournal, run } from "../dist/index.js";
import { fileJournal } from "../dist/node.js";

const APPENDS = 300;

const workflow = (count) => async (ctx) => {
  let approved = 0;
  for (let order = 0; order < count; order++) {
    const spec = { kind: "confirm", id: "refund-approve", key: `${order}`, question: `Refund order ${order}?` };
    if (await ctx.ask(spec)) approved++;
  }
  return approved;
};

function expectAllApproved(result, count) {
  if (result.value !== count) throw new Error(`Expected ${count} approvals, got ${JSON.stringify(result)}`);
}

async function medianMs(action) {
  const times = [];
  for (let round = 0; round < APPENDS; round++) {
    const start = performance.now();
    await action(round);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[APPENDS / 2];
}

const tasks = {
  // Answered in memory and written in one go, since an fsync for each record would take minutes.
  async write(path, count) {
    const journal = memoryJournal();
    expectAllApproved(await run(workflow(count), { journal, host: async () => ({ value: true, by: "ops" }) }), count);
    let hash = "";
    const lines = (await journal.read(0)).map(({ v, seq, ...rest }) => {
      const text = JSON.stringify({ v, seq, ...rest });
      hash = createHash("sha256").update(hash).update(text).digest("hex");
      return `${text.slice(0, -1)},"hash":"${hash}"}\n`;
    });
    writeFileSync(path, lines.join(""));
    return lines.length;
  },

  async replay(path, count) {
    const start = performance.now();
    expectAllApproved(await run(workflow(count), { journal: fileJournal(path) }), count);
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    return { ms: performance.now() - start, cpu: (userCPUTime + systemCPUTime) / 1000, mb: maxRSS / 1024 };
  },

  async append(path, records) {
    const journal = fileJournal(path);
    return medianMs(async (round) => {
      const record = { v: 1, seq: records + round + 1, at: new Date().toISOString(), type: "shown", id: "note" };
      if (!(await journal.append(record))) throw new Error(`Record ${record.seq} was refused`);
    });
  },
};

/** A process for each task, so that peak memory is that task's alone. */
function inProcess(task, path, count) {
  return JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), task, path, `${count}`]));
}

async function report(folder) {
  const rows = [1_000, 10_000, 100_000].map((count) => {
    const path = join(folder, `${count}.jsonl`);
    const records = inProcess("write", path, count);
    const [, replay] = [1, 2, 3].map(() => inProcess("replay", path, count)).sort((a, b) => a.ms - b.ms);
    return { count, size: statSync(path).size, ...replay, append: inProcess("append", path, records) };
  });
  console.log("| Answered requests | File, MB | Replay, ms | Process CPU, ms | Peak memory, MB | Append, ms |");
  console.log("|--:|--:|--:|--:|--:|--:|");
  for (const { count, size, ms, cpu, mb, append } of rows) {
    const cells = [count, (size / 2 ** 20).toFixed(1), ms.toFixed(0), cpu.toFixed(0), mb.toFixed(0), append.toFixed(2)];
    console.log(`| ${cells.join(" | ")} |`);
  }

  const file = openSync(join(folder, "floor"), "a");
  const floor = await medianMs(() => writeSync(file, "x".repeat(160)) && fsyncSync(file));
  closeSync(file);
  console.log(`\nA bare write and fsync on this disk: ${floor.toFixed(2)} ms.\n`);

  const [small, medium, large] = rows;
  for (const [what, value, limit] of [
    ["Seconds to replay 10,000", medium.ms / 1000, 2],
    ["MB to replay 10,000", medium.mb, 200],
    ["Replay of 100,000 against 10,000", large.ms / medium.ms, 15],
    ["Append after 100,000 against after 1,000", large.append / small.append, 2],
  ]) {
    console.log(`${what}: ${value.toFixed(2)} (${value < limit ? "under" : "OVER"} ${limit})`);
    if (value >= limit) process.exitCode = 1;
  }
}

const [task, path, count] = process.argv.slice(2);
if (task) console.log(JSON.stringify(await tasks[task](path, Number(count))));
else {
  const folder = mkdtempSync(join(tmpdir(), "holdpoint-bench-"));
  await report(folder).finally(() => rmSync(folder, { recursive: true }));
}
