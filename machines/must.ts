import { requirementsTable } from "./requirements.ts";
import { asking, defineStop, final, type StopContext, type StopRules } from "./stop.ts";
import type { Progress, RequirementState, StopEvent } from "./terms.ts";

function nextStep({ context, event }: { context: StopContext; event: StopEvent }): Progress {
  return requirementsTable.next(context.part as RequirementState, event, context.rules) as Progress;
}

const advance = {
  guard: (given: Parameters<typeof nextStep>[0]): boolean => nextStep(given) !== undefined,
  actions: { type: "goTo", params: nextStep },
} as const;

/** MUST resolves when `requirementsChart` reaches `met`, and in no other way. It has no default and no skip. */
export const mustStop: StopRules = defineStop("MUST", (rules) => requirementsTable.start(rules) as Progress, {
  ...asking({
    always: [
      { guard: ({ context }) => context.part === "met", target: "resolved" },
      { guard: ({ context }) => context.part === "refused", target: "blocked" },
    ],
    on: { "check.passed": advance, "check.failed": advance, answer: [advance, { actions: "refuse" }] },
  }),
  resolved: final,
  blocked: final,
});
