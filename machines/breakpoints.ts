import { asking, askOnce, defineStop, final, type StopMachine } from "./stop.ts";

/** An option's key, or a free response. */
function isSelection(value: unknown): boolean {
  return typeof value === "string" || (typeof value === "object" && value !== null && "freeText" in value);
}

function displayOnly(id: string): StopMachine {
  return defineStop(id, () => "show", { render: { on: { rendered: "resolved" } }, resolved: final });
}

export const validationMachine: StopMachine = askOnce("validation", isSelection);
export const analysisMachine: StopMachine = askOnce("analysis", isSelection);
export const planReviewMachine: StopMachine = askOnce("plan-review", isSelection);
export const phaseTransitionMachine: StopMachine = askOnce("phase-transition", isSelection);
export const diagnosticMachine: StopMachine = askOnce("diagnostic", isSelection);
export const emsStatusMachine: StopMachine = displayOnly("ems-status");
export const infoOnlyMachine: StopMachine = displayOnly("info-only");

/** Modify opens a second menu, which has a way back. Any other answer, and any answer to that menu, resolves. */
export const decompositionMachine: StopMachine = defineStop("decomposition", () => "answer", {
  ...asking({
    on: {
      answer: [
        { guard: ({ event }) => !isSelection(event.value), actions: "refuse" },
        {
          guard: ({ context, event }) => context.part === "answer" && event.value === context.modifyOn,
          actions: { type: "goTo", params: "modification" },
        },
        { target: "resolved" },
      ],
      back: { guard: ({ context }) => context.part === "modification", actions: { type: "goTo", params: "answer" } },
    },
  }),
  resolved: final,
});
