// What the benchmarks share.

/** Extra certificates can treble the time that Node takes to start, which would flatter every ratio. */
export const plainEnv = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];

export const median = (values) => quantile(values, 0.5);

/** Says whether a figure is within its target. A miss makes the benchmark exit 1. */
export function verdict(figure, most, unit = "x") {
  const met = figure <= most;
  if (!met) process.exitCode = 1;
  return `at most ${most}${unit}: ${met ? "met" : "MISSED"}`;
}

/** Says whether a goal is reached. It fails nothing, so pair it with a limit that guards against slipping back. */
export const goal = (met, figure) => `goal ${figure}: ${met ? "met" : "missed"}`;
