const WEIGHTS = { clarity: 25, depth: 25, coverage: 20, decisions: 20, actionability: 10 } as const;

export type Axis = keyof typeof WEIGHTS;

export type Axes = Partial<Record<Axis, number>>;

export const AXES = Object.keys(WEIGHTS) as Axis[];

/** Undefined unless all five axes are known. */
export function weightedScore(axes: Axes): number | undefined {
  const sum = AXES.reduce((total, axis) => total + (axes[axis] ?? Number.NaN) * WEIGHTS[axis], 0);
  return Number.isNaN(sum) ? undefined : Math.round(sum / 100);
}

export function strengthOf(score: number): "strong" | "adequate" | "weak" {
  if (score >= 80) return "strong";
  return score >= 50 ? "adequate" : "weak";
}

export function qualityOf(score: number): "EXCELLENT" | "GOOD" | "ADEQUATE" | "LOW" {
  if (score >= 90) return "EXCELLENT";
  if (score >= 70) return "GOOD";
  return score >= 50 ? "ADEQUATE" : "LOW";
}
