import type { Chart } from "./chart.ts";
import { type Table, tableOf } from "./table.ts";

/** What the journal shows of an answer that is not marked as delivered. */
export interface AnswerFacts {
  /** Raised under `run`, with a key outside it, or with neither, when reading the answer marks it as delivered. */
  readonly scope: "run" | "key" | "once";
  /** The asker recorded it itself, as it does a default or a reply at its own host. */
  readonly ownReply: boolean;
  /** It is a no, so no step is waiting to follow it. */
  readonly refusal: boolean;
  /** The same stop has since gone further, or a step has since started for its key. */
  readonly followed: boolean;
  /** An asker of the same scope has since raised some request or started some step. */
  readonly wentOn: boolean;
}

type Use = "unused" | "used";

/**
 * Whether an answer has reached its asker. Reading a lasting answer writes nothing, so only what the asker wrote
 * afterwards shows it. Without such a sign, the answer counts as unused.
 */
const useChart: Chart<Use, never, AnswerFacts> = {
  id: "answer-use",
  initial: "unused",
  states: {
    unused: {
      always: [
        { guard: ({ context }) => context.scope !== "once" && (context.ownReply || context.followed), target: "used" },
        // A pass replays from the top, so one that went on has met the answer.
        { guard: ({ context }) => context.scope === "run" && context.wentOn, target: "used" },
        // Keys have nothing to do with each other, so a yes for one may still be waiting for its caller.
        { guard: ({ context }) => context.scope === "key" && context.refusal && context.wentOn, target: "used" },
      ],
    },
    used: { type: "final" },
  },
};

export const useTable: Table<Use, never, AnswerFacts> = tableOf(useChart);

export interface RunFacts {
  /** Its last record is known to be older than the limit. */
  readonly old: boolean;
  readonly liveRunner: boolean;
  readonly openRequest: boolean;
  readonly unusedAnswer: boolean;
  /** A step's last attempt never ended, or threw. Either way a person has yet to see it through. */
  readonly unfinishedStep: boolean;
}

export type Retention = "removable" | "recent" | "live-runner" | "open-request" | "unused-answer" | "unfinished-step";

/** Whether a run may be pruned, or else the first reason to keep it. */
const retentionChart: Chart<Retention, never, RunFacts> = {
  id: "retention",
  initial: "removable",
  states: {
    removable: {
      always: [
        { guard: ({ context }) => !context.old, target: "recent" },
        { guard: ({ context }) => context.liveRunner, target: "live-runner" },
        { guard: ({ context }) => context.openRequest, target: "open-request" },
        { guard: ({ context }) => context.unfinishedStep, target: "unfinished-step" },
        { guard: ({ context }) => context.unusedAnswer, target: "unused-answer" },
      ],
    },
    recent: { type: "final" },
    "live-runner": { type: "final" },
    "open-request": { type: "final" },
    "unfinished-step": { type: "final" },
    "unused-answer": { type: "final" },
  },
};

export const retentionTable: Table<Retention, never, RunFacts> = tableOf(retentionChart);
