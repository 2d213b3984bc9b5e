import { asking, defineStop, final, type StopMachine } from "./stop.ts";
import type { Requirement, Rules } from "./terms.ts";

/** The check comes first, so that nobody is asked to approve what could not go ahead. */
const ORDER: readonly Requirement[] = ["check", "phrase", "confirm"];

function requirements({ requires = [] }: Rules): readonly Requirement[] {
  const required = ORDER.filter((requirement) => requires.includes(requirement));
  return required.length > 0 ? required : ["confirm"];
}

/** MUST resolves when every requirement has been met, and in no other way. It has no default and no skip. */
export const mustMachine: StopMachine = defineStop("MUST", requirements, {
  ...asking({
    always: { guard: ({ context }) => context.parts.length === 0, target: "resolved" },
    on: {
      "check.passed": { guard: ({ context }) => context.parts[0] === "check", actions: "finishPart" },
      "check.failed": {
        guard: ({ context }) => context.parts[0] === "check",
        actions: { type: "askFirst", params: "retry" },
      },
      answer: [
        // The check is still next, so a retry runs it again and never stands in for it.
        {
          guard: ({ context, event }) => context.parts[0] === "retry" && event.value === "retry",
          actions: "finishPart",
        },
        { guard: ({ context, event }) => context.parts[0] === "retry" && event.value === "stop", target: "blocked" },
        {
          guard: ({ context: { parts, phrase }, event }) => parts[0] === "phrase" && !!phrase && event.value === phrase,
          actions: "finishPart",
        },
        {
          guard: ({ context, event }) => context.parts[0] === "confirm" && event.value === true,
          actions: "finishPart",
        },
        { guard: ({ event }) => event.value === false, target: "blocked" },
        { actions: "refuse" },
      ],
    },
  }),
  resolved: final,
  blocked: final,
});
