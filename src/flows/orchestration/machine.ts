import { setup } from "xstate";
import type { Health } from "./health.ts";

export const MODES = ["auto", "standard", "manual"] as const;

export type Mode = (typeof MODES)[number];

export const KEYS = ["C", "S", "SK", "J", "V", "R", "MH"] as const;

export type Key = (typeof KEYS)[number];

export interface Situation {
  readonly mode: Mode;
  readonly health: Health;
  /** Undefined when nothing is left. */
  readonly next: { readonly required: boolean } | undefined;
  /** Some workflow has been completed. */
  readonly hasLast: boolean;
  /**
   * A person has already been shown this checkpoint, and may have answered it with a stop, so auto mode must not pass
   * it.
   */
  readonly asked?: boolean | undefined;
}

export type OrchestrationEvent =
  | { type: Key }
  /** The answers to "skip a required workflow?" and "jump to which?". */
  | { type: "confirm" }
  | { type: "pick" }
  | { type: "back" }
  /** The state's work, which is to show or write something, has been done. */
  | { type: "done" }
  /** The progress file no longer says what the person was shown. */
  | { type: "changed" };

const final = { type: "final" } as const;

/** One turn at the checkpoint. It ends in an action, or in `again`: read the progress anew and take another turn. */
export const orchestrationMachine = setup({
  types: { input: {} as Situation, context: {} as Situation, events: {} as OrchestrationEvent },
  guards: {
    nothingLeft: ({ context }) => context.next === undefined,
    critical: ({ context }) => context.health === "critical",
    // Unknown health counts as low, so it never lets auto mode go on unasked.
    unattended: ({ context: { mode, health, asked } }) =>
      !asked && mode === "auto" && (health === "healthy" || health === "moderate"),
    attended: ({ context }) => context.mode !== "auto",
    manual: ({ context }) => context.mode === "manual",
    skipsRequired: ({ context }) => context.mode !== "auto" && context.next?.required === true,
    canRerun: ({ context }) => context.mode === "manual" && context.hasLast,
  },
}).createMachine({
  id: "orchestration",
  context: ({ input }) => input,
  initial: "routing",
  states: {
    routing: {
      always: [
        { guard: "nothingLeft", target: "finishing" },
        { guard: "critical", target: "saving" },
        { guard: "unattended", target: "passing" },
        { target: "menu" },
      ],
    },
    menu: {
      on: {
        C: "continue",
        S: "saving",
        SK: [
          { guard: "skipsRequired", target: "confirming" },
          { guard: "attended", target: "skipping" },
        ],
        J: { guard: "manual", target: "picking" },
        V: { guard: "attended", target: "viewing" },
        R: { guard: "canRerun", target: "rerunning" },
        MH: "again",
        changed: "again",
      },
    },
    confirming: { on: { confirm: "skipping", back: "again", changed: "again" } },
    picking: { on: { pick: "jumping", back: "again", changed: "again" } },
    passing: { on: { done: "continue" } },
    skipping: { on: { done: "again" } },
    viewing: { on: { done: "again" } },
    jumping: { on: { done: "continue" } },
    rerunning: { on: { done: "continue" } },
    saving: { on: { done: "save" } },
    finishing: { on: { done: "done" } },
    again: final,
    continue: final,
    save: final,
    done: final,
  },
});
