import * as fc from "fast-check";
import { beforeEach, expect } from "vitest";

/** A property runs this many, however slow they are. */
const FEWEST_CASES = 5;

/**
 * Ends each property after `ms`, so that cheap ones get more cases than costly ones. Each test's `meta` is told how
 * many cases ran, and how many runs it takes to reach a failure again.
 */
export function fuzzFor(ms: number): void {
  let meta: { cases?: number; runs?: number } = {};
  beforeEach(({ task }) => {
    meta = task.meta;
  });

  fc.installGlobalPlugin(() => {
    const end = performance.now() + ms;
    let cases = 0;
    let failed = false;
    function note(result) {
      if (result === null) cases++;
      else if (!fc.PreconditionFailure.isFailure(result)) failed = true;
      return result;
    }
    return {
      decorateRun: (run) => (value) => {
        // Shrinking takes as long as it needs.
        if (!failed && cases >= FEWEST_CASES && performance.now() > end) return new fc.PreconditionFailure(true);
        const result = run(value);
        return result instanceof Promise ? result.then(note) : note(result);
      },
      onAllRunsComplete({ numRuns, runConfiguration }) {
        meta.cases = (meta.cases ?? 0) + numRuns;
        // A costly property takes only a share of the runs that it is offered.
        const share = runConfiguration.numRuns / fc.readConfigureGlobal().numRuns;
        meta.runs = Math.max(meta.runs ?? 0, Math.ceil(numRuns / share));
      },
    };
  });
}

/** Checks that a property's cases reached each of these outcomes. Under another seed, a few cases may not by chance. */
export function expectReached(counts: Record<string, number>): void {
  if (process.env.FUZZ_SEED) return;
  for (const [outcome, count] of Object.entries(counts)) expect(count, outcome).toBeGreaterThan(0);
}
