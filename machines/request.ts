import { setup } from "xstate";
import { type Machine, type Table, tableOf } from "./table.ts";
import type { RequestEvent, RequestFacts, RequestState } from "./terms.ts";

/** The life of one request in a journal. Once it has left `open`, nothing opens it again. */
export const requestMachine: Machine<RequestState, RequestEvent, RequestFacts> = setup({
  types: {} as { context: RequestFacts; events: RequestEvent; input: RequestFacts | undefined },
}).createMachine({
  id: "request",
  context: ({ input }) => ({ ...input }),
  initial: "open",
  states: {
    open: {
      on: {
        answer: "answered",
        default: { guard: ({ context }) => context.unattended === true && !context.must, target: "answered" },
        cancel: "cancelled",
        stale: "stale",
      },
    },
    answered: {
      on: {
        // A secret is not in the journal, so a stop that meets it again must make a new request.
        replay: { guard: ({ context }) => !context.secret },
        // An invalid answer must make way for a new request. A retry, or a stop, covers one failure and not the next.
        read: {
          guard: ({ context, event }) => !event.valid || context.part === "retry" || context.singleUse === true,
          target: "used",
        },
        // One yes is not a yes for ever. It lasts only under `run`, or for a key.
        "stop.ended": { guard: ({ context }) => !context.lasting, target: "used" },
        delivered: "used",
      },
    },
    used: { type: "final" },
    cancelled: { type: "final" },
    stale: { type: "final" },
  },
}) as never;

export const requestTable: Table<RequestState, RequestEvent, RequestFacts> = tableOf(requestMachine);
