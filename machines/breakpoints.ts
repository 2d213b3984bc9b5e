import { asking, askOnce, defineStop, final, type StopRules } from "./stop.ts";

/** An option's key, or a free response. */
function isSelection(value: unknown): boolean {
  return typeof value === "string" || (typeof value === "object" && value !== null && "freeText" in value);
}

function displayOnly(id: string): StopRules {
  return defineStop(id, () => "show", { render: { on: { rendered: "resolved" } }, resolved: final });
}

export const validationStop: StopRules = askOnce("validation", isSelection);
export const analysisStop: StopRules = askOnce("analysis", isSelection);
export const planReviewStop: StopRules = askOnce("plan-review", isSelection);
export const phaseTransitionStop: StopRules = askOnce("phase-transition", isSelection);
export const diagnosticStop: StopRules = askOnce("diagnostic", isSelection);
export const emsStatusStop: StopRules = displayOnly("ems-status");
export const infoOnlyStop: StopRules = displayOnly("info-only");

/** Modify opens a second menu, which has a way back. Any other answer, and any answer to that menu, resolves. */
export const decompositionStop: StopRules = defineStop("decomposition", () => "answer", {
  ...asking({
    on: {
      answer: [
        { guard: ({ event }) => !isSelection(event.value), actions: "refuse" },
        {
          guard: ({ context, event }) => context.part === "answer" && event.value === context.rules.modifyOn,
          actions: { type: "goTo", params: "modification" },
        },
        { target: "resolved" },
      ],
      back: { guard: ({ context }) => context.part === "modification", actions: { type: "goTo", params: "answer" } },
    },
  }),
  resolved: final,
});
