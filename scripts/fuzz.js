// Runs the property tests with fresh seeds for about a given time: `npm run fuzz -- [SECONDS] [PART OF A PATH]...`.
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { startVitest } from "vitest/node";

const SHORTEST_SLICE_MS = 20;
const LONGEST_SLICE_MS = 20_000;
/** A run count that no property reaches, so that the time limit is what stops it. */
const RUNS = 2_000_000;

const [seconds = "60", ...filters] = process.argv.slice(2);
const files = globSync("**/*.test.ts", { ignore: ["**/node_modules"] })
  .filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)))
  .filter((file) => readFileSync(file, "utf8").includes('from "fast-check"'))
  .sort();
if (!(Number(seconds) > 0) || files.length === 0) {
  console.error("Give a time in seconds, then any parts of property tests' paths: npm run fuzz -- 300 journal");
  process.exit(2);
}

/** Gives each property `ms` under one seed. */
async function round(seed, ms) {
  const vitest = await startVitest("test", [], {
    include: files,
    watch: false,
    reporters: [{}],
    typecheck: { enabled: false },
    testTimeout: 600_000,
    env: { FUZZ_SEED: String(seed), FUZZ_RUNS: String(RUNS), FUZZ_MS: String(ms) },
  });
  await vitest.close();
  const modules = vitest.state.getTestModules();
  return {
    tests: modules.flatMap((module) => [...module.children.allTests()]),
    errors: [...modules.flatMap((module) => module.errors()), ...vitest.state.getUnhandledErrors()],
  };
}

function explain({ message, stack, cause }) {
  return cause ? `${message}\n\n${explain(cause)}` : (stack ?? message).split("\n").slice(0, 8).join("\n");
}

function replayCommand(test, seed) {
  const name = test.fullName.replaceAll(" > ", " ").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const settings = `FUZZ_SEED=${seed} FUZZ_RUNS=${test.meta().runs ?? 1}`;
  const pattern = `'^${name.replaceAll("'", ".")}$'`;
  return `${settings} npx vitest run ${test.module.relativeModuleId} --testTimeout 0 -t ${pattern}`;
}

const start = performance.now();
const end = start + Number(seconds) * 1000;
const cases = new Map(files.map((file) => [file, 0]));
let failed = false;

// The first round is short, since the number of properties is known only after it.
let ms = Math.min(LONGEST_SLICE_MS, Math.max(SHORTEST_SLICE_MS, Math.floor((end - start) / files.length / 25)));

while (ms >= SHORTEST_SLICE_MS && !failed) {
  const seed = randomInt(2 ** 31);
  const began = performance.now();
  const { tests, errors } = await round(seed, ms);
  const properties = tests.filter((test) => test.meta().cases);
  for (const test of properties) {
    const file = test.module.relativeModuleId;
    cases.set(file, cases.get(file) + test.meta().cases);
  }
  console.log(`Seed ${seed}: ${properties.length} properties, ${ms} ms each.`);

  const failures = tests.filter((test) => !test.ok());
  for (const error of errors) console.error(`\n${explain(error)}`);
  for (const test of failures) {
    console.error(`\nFAILED: ${test.fullName}\n\n${test.result().errors.map(explain).join("\n")}`);
    console.error(`\nReplay it with:\n  ${replayCommand(test, seed)}`);
  }
  failed = errors.length + failures.length > 0;

  // Loading takes the same time in every round. What is left after that is shared out, as if on one core.
  const loading = Math.max(0, performance.now() - began - ms * properties.length);
  ms = Math.min(LONGEST_SLICE_MS, Math.floor((end - performance.now() - loading) / properties.length));
}

const total = [...cases.values()].reduce((sum, count) => sum + count, 0);
const elapsed = Math.round((performance.now() - start) / 1000);
console.log();
for (const [what, count] of [...cases, [`cases in ${elapsed} s`, total]]) {
  console.log(`${count.toLocaleString("en").padStart(12)}  ${what}`);
}
process.exit(failed ? 1 : 0);
