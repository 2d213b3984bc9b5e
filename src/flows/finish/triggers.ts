export interface Exploration {
  readonly ems: number;
  readonly iteration: number;
  /** The person asked to finish. */
  readonly requested?: boolean | undefined;
  /** The person agreed to finalize. */
  readonly accepted?: boolean | undefined;
  readonly quick?: boolean | undefined;
}

const TRIGGERS = {
  requested: ({ requested }) => requested === true,
  "ems-accepted": ({ ems, accepted }) => ems >= 70 && accepted === true,
  "max-iterations": ({ iteration }) => iteration >= 10,
  quick: ({ quick, iteration }) => quick === true && iteration >= 3,
} satisfies Record<string, (exploration: Exploration) => boolean>;

type Trigger = keyof typeof TRIGGERS;

/** Whether to propose finishing, and each trigger that says so. */
export function shouldFinish(exploration: Exploration): { propose: boolean; reasons: Trigger[] } {
  const reasons = (Object.keys(TRIGGERS) as Trigger[]).filter((trigger) => TRIGGERS[trigger](exploration));
  return { propose: reasons.length > 0, reasons };
}
