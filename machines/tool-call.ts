import type { Chart } from "./chart.ts";
import { editorSaidYes } from "./edits.ts";
import { type Table, tableOf } from "./table.ts";
import type { ToolCallEvent, ToolCallFacts, ToolCallState } from "./terms.ts";

/** The life of one tool call that a policy holds. Each way into `running` passes through a yes. */
export const toolCallChart: Chart<ToolCallState, ToolCallEvent, ToolCallFacts> = {
  id: "tool-call",
  initial: "held",
  states: {
    held: {
      // A workflow asks again after a cancel. For a call it is final, since a framework consults us several times about
      // one call, and the model can always make another.
      always: { guard: ({ context }) => context.backedOut === true || context.denied === true, target: "refused" },
      on: {
        answer: [{ guard: ({ event }) => event.value === true, target: "approved" }, { target: "refused" }],
        // A yes counts only for the input that was shown. So others' yeses do not carry over to an edit.
        edit: [
          { guard: ({ event }) => event.after?.tier === "deny", target: "refused" },
          {
            guard: ({ event: { before, after } }) => editorSaidYes(before, after) && (before.quorum ?? 1) === 1,
            target: "approved",
          },
          { target: "held" },
        ],
        cancel: "refused",
        expire: "refused",
      },
    },
    approved: {
      // One yes covers one attempt. An earlier one may have done its work, so a second needs a person's say.
      on: {
        start: [
          { guard: ({ event }) => event.grantLapsed === true, target: "held" },
          { guard: ({ event }) => event.first || event.rerunApproved, target: "running" },
        ],
      },
    },
    // A call that is submitted again without having finished is held again, so that its check is run again.
    running: { on: { finish: "done", fail: "failed", resubmit: "held" } },
    failed: { on: { resubmit: "held" } },
    done: { type: "final" },
    refused: { type: "final" },
  },
};

export const toolCallTable: Table<ToolCallState, ToolCallEvent, ToolCallFacts> = tableOf(toolCallChart);
