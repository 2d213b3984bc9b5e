import * as fc from "fast-check";

// The same cases on every run, unless `npm run fuzz` or a replay asks for others.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
});
