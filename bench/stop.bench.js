// A whole stop, from its spec to its answer, and the heap after many of them.
import { createHoldpoint, memoryJournal } from "../dist/index.js";
import { scriptedHost } from "../dist/testing.js";
import { specOf } from "./render-corpora.js";
import { median, verdict } from "./targets.js";

const BATCH = 2000;
const ROUNDS = 9;
const IN_A_ROW = 50_000;
const MOST_MS = 0.5;
const MOST_GROWTH_MB = 1;

const STOPS = {
  breakpoint: ["b", (seed) => specOf("ASCII", seed)],
  MUST: ["go", (seed) => ({ tier: "MUST", id: "deploy-confirm", condition: `build ${seed} is ready`, phrase: "go" })],
  "declined SHOULD": ["n", (seed) => ({ tier: "SHOULD", id: "build-qa", action: `Verify build ${seed}` })],
  choice: ["a", (seed) => ({ kind: "choice", question: `Deploy ${seed} where?`, options: ["staging", "production"] })],
};

console.log(`Scripted host and memory journal: CPU time, median of ${ROUNDS} batches of ${BATCH}`);
for (const [name, [reply, specFor]] of Object.entries(STOPS)) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const specs = Array.from({ length: BATCH }, (_, seed) => specFor(round * BATCH + seed));
    const ctx = createHoldpoint({ host: scriptedHost(specs.map(() => reply)), journal: memoryJournal() });
    // A stop here waits for nothing, so its cost is CPU time, which other programs' load changes far less.
    const start = process.cpuUsage();
    for (const spec of specs) await ctx.stop(spec);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000 / BATCH);
  }
  console.log(`  ${name.padEnd(16)} ${median(times).toFixed(3)} ms a stop, ${verdict(median(times), MOST_MS, " ms")}`);
}

// A host that keeps nothing, since the scripted one keeps its prompts.
const ctx = createHoldpoint({ host: async () => ({ text: "b" }), signal: new AbortController().signal });
async function heapAfter(count) {
  for (let seed = 0; seed < count; seed++) await ctx.stop(specOf("ASCII", seed));
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}
const warm = await heapAfter(BATCH);
const growth = (await heapAfter(IN_A_ROW)) - warm;
console.log(`\nHeap with no journal: ${warm.toFixed(2)} MB warm`);
console.log(`Growth after ${IN_A_ROW} more stops: ${growth.toFixed(2)} MB, ${verdict(growth, MOST_GROWTH_MB, " MB")}`);
