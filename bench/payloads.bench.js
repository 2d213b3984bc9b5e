// Peak memory on journals that hold 300 approved writes of 2 MB. Exits 1 if a command takes 300 MB or more.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { answer, run } from "../dist/index.js";
import { fileJournal } from "../dist/node.js";

const WRITES = 300;
const LIMIT_MB = 300;

const content = (index) => `${index}: const total = price * quantity;\n`.repeat(60_000).slice(0, 2_000_000);
const indices = Array.from({ length: WRITES }, (_, index) => index);
const host = async () => ({ value: true, by: "ops" });

const approve = (ctx, index) =>
  ctx.must({
    id: "write-file",
    key: `${index}`,
    condition: "The write is wanted",
    context: { content: content(index) },
  });

async function readAll(ctx) {
  for (const index of indices) await ctx.step("read-file", () => content(index), { key: `${index}` });
}

async function finish(workflow, options) {
  const { status } = await run(workflow, options);
  if (status !== "done") throw new Error(`The run is ${status}.`);
}

const tasks = {
  // All are open at once before any is answered, which is the hardest order for a reader.
  async "writes.jsonl"(path) {
    const journal = fileJournal(path);
    const { pending } = await run((ctx) => Promise.all(indices.map((index) => approve(ctx, index))), { journal });
    for (const { ref } of pending) await answer(journal, ref, { value: true });
  },
  async folder(path) {
    for (const index of indices) {
      await finish((ctx) => approve(ctx, index), { journal: fileJournal(join(path, `${index}.jsonl`)), host });
    }
  },
  "results.jsonl": (path) => finish(readAll, { journal: fileJournal(path) }),
};

const script = fileURLToPath(import.meta.url);
const cli = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** Runs a process of its own, since peak memory never falls. */
function measure(...args) {
  const start = performance.now();
  const options = { stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, ...args], options);
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, mb: stderr.trim().split("\n").at(-1) / 1024 };
}

function report(what, where, { seconds, mb }) {
  console.log(`| ${what} | ${where} | ${seconds.toFixed(1)} | ${mb.toFixed(0)} |`);
  if (mb >= LIMIT_MB) process.exitCode = 1;
}

const [task, target] = process.argv.slice(2);
if (task) await tasks[task](target);
else {
  const folder = mkdtempSync(join(tmpdir(), "holdpoint-bench-"));
  try {
    console.log("| Command | Journal | Seconds | Peak MB |\n|---|---|--:|--:|");
    for (const name of Object.keys(tasks)) {
      const path = join(folder, name);
      measure(script, name, path);
      if (name === "results.jsonl") report("Replay", name, measure(script, name, path));
      else {
        for (const command of ["pending", "log", "log --json", "log --verify"]) {
          report(`\`${command}\``, name, measure(cli, ...command.split(" "), path));
        }
      }
      rmSync(path, { recursive: true });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
