// A whole stop, from its spec to its answer, and the heap after many of them.
import { createHoldpoint, memoryJournal } from "../dist/index.js";
import { scriptedHost } from "../dist/testing.js";
import { specOf } from "./render-corpora.js";

const BATCH = 2000;
const ROUNDS = 9;
const IN_A_ROW = 100_000;

const STOPS = {
  breakpoint: ["b", (seed) => specOf("ASCII", seed)],
  MUST: ["go", (seed) => ({ tier: "MUST", id: "deploy-confirm", condition: `build ${seed} is ready`, phrase: "go" })],
  "declined SHOULD": ["n", (seed) => ({ tier: "SHOULD", id: "build-qa", action: `Verify build ${seed}` })],
  choice: ["a", (seed) => ({ kind: "choice", question: `Deploy ${seed} where?`, options: ["staging", "production"] })],
};

console.log(`Scripted host and memory journal: median of ${ROUNDS} batches of ${BATCH}`);
for (const [name, [reply, specFor]] of Object.entries(STOPS)) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const specs = Array.from({ length: BATCH }, (_, seed) => specFor(round * BATCH + seed));
    const ctx = createHoldpoint({ host: scriptedHost(specs.map(() => reply)), journal: memoryJournal() });
    const start = performance.now();
    for (const spec of specs) await ctx.stop(spec);
    times.push((performance.now() - start) / BATCH);
  }
  times.sort((a, b) => a - b);
  console.log(`  ${name.padEnd(16)} ${times[ROUNDS >> 1].toFixed(3)} ms a stop`);
}

// A host that keeps nothing, since the scripted one keeps its prompts.
const ctx = createHoldpoint({ host: async () => ({ text: "b" }), signal: new AbortController().signal });
async function heapAfter(count) {
  for (let seed = 0; seed < count; seed++) await ctx.stop(specOf("ASCII", seed));
  globalThis.gc();
  return (process.memoryUsage().heapUsed / 2 ** 20).toFixed(2);
}
console.log(
  `\nHeap with no journal: ${await heapAfter(BATCH)} MB warm, ${await heapAfter(IN_A_ROW)} MB after ${IN_A_ROW} more`,
);
