import { assign, setup } from "xstate";

/** Below this, the low-EMS menu comes first. */
export const LOW_EMS = 60;
/** Below this, the menu offers no way to go on, and only the force flag does. */
export const MINIMUM_EMS = 40;

export interface FinishInput {
  /** Undefined if it could not be read from the file. */
  readonly score: number | undefined;
  readonly openThreads: number;
  readonly force?: boolean | undefined;
  /** Some of the state could not be read. */
  readonly damaged?: boolean | undefined;
}

export type FinishChoice =
  "recover" | "restart" | "continue" | "force" | "save" | "generate" | "preview" | "note" | "discard" | "free";

interface FinishContext extends FinishInput {
  readonly preview: boolean;
  readonly keepThreads: boolean;
}

const final = { type: "final" } as const;

/** Each waiting state is a menu, which offers the events that it can take. Each final state is an action. */
export const finishMachine = setup({
  types: { input: {} as FinishInput, context: {} as FinishContext, events: {} as { type: FinishChoice } },
  guards: {
    damaged: ({ context }) => context.damaged === true || context.score === undefined,
    // A damaged file is left as it is, so there is nowhere to save.
    intact: ({ context }) => !context.damaged,
    scored: ({ context }) => context.score !== undefined,
    ready: ({ context: { score = 0, force } }) => force === true || score >= LOW_EMS,
    forceable: ({ context: { score = 0 } }) => score >= MINIMUM_EMS,
    hasThreads: ({ context }) => context.openThreads > 0,
    previewing: ({ context }) => context.preview,
  },
}).createMachine({
  id: "finish",
  context: ({ input }) => ({ ...input, preview: false, keepThreads: true }),
  initial: "reading",
  states: {
    reading: { always: [{ guard: "damaged", target: "recovery" }, { target: "rating" }] },
    recovery: { on: { recover: { guard: "scored", target: "rating" }, restart: "restart", free: "free" } },
    rating: { always: [{ guard: "ready", target: "validation" }, { target: "low-ems" }] },
    "low-ems": {
      on: {
        continue: "continue",
        force: { guard: "forceable", target: "validation" },
        save: { guard: "intact", target: "save" },
        free: "free",
      },
    },
    validation: {
      on: {
        generate: "approved",
        preview: { target: "approved", actions: assign({ preview: true }) },
        continue: "continue",
        save: { guard: "intact", target: "save" },
        free: "free",
      },
    },
    approved: { always: [{ guard: "hasThreads", target: "open-threads" }, { target: "preparing" }] },
    "open-threads": {
      on: {
        continue: "continue",
        note: "preparing",
        discard: { target: "preparing", actions: assign({ keepThreads: false }) },
        free: "free",
      },
    },
    preparing: { always: [{ guard: "previewing", target: "preview" }, { target: "generate" }] },
    generate: final,
    preview: final,
    continue: final,
    save: final,
    free: final,
    restart: final,
  },
});
