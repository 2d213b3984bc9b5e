import { asking, defineStop, final, type StopRules } from "./stop.ts";

/** SHOULD can be declined, but only through `skipped-logged`. A choice from a menu is never a skip. */
export const shouldStop: StopRules = defineStop("SHOULD", () => "answer", {
  ...asking({
    on: {
      answer: [
        { guard: ({ context, event }) => event.value === (context.rules.skipOn ?? false), target: "skipped-logged" },
        {
          guard: ({ event }) => typeof event.value === "boolean" || typeof event.value === "string",
          target: "resolved",
        },
        { actions: "refuse" },
      ],
    },
  }),
  resolved: final,
  "skipped-logged": final,
});
