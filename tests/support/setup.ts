import * as fc from "fast-check";
import { fuzzFor } from "./fuzzing.ts";

// The same cases on every run, unless `npm run fuzz` or a replay asks for others.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
});

if (process.env.FUZZ_MS) fuzzFor(Number(process.env.FUZZ_MS));
