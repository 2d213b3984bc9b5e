import type { Chart } from "./chart.ts";
import { namesPeople, standsAlone, whyIneligible, whyUncounted } from "./people.ts";
import { type Table, tableOf } from "./table.ts";
import type { RequestEvent, RequestFacts, RequestState, Vote } from "./terms.ts";

type Facts = { readonly context: RequestFacts };
type Voting = Facts & { readonly event: Vote };

const mayReply = ({ context, event }: Voting): boolean => !context.overdue && !whyIneligible(event, context.hold);
const counts = ({ context, event }: Voting): boolean => !whyUncounted(event, context);
const isLast = ({ context }: Facts): boolean => (context.approvals?.length ?? 0) + 1 >= (context.hold?.quorum ?? 1);
const needsNoPerson = ({ context }: Facts): boolean => !context.must && !context.overdue && !namesPeople(context.hold);

/** One yes is not a yes for ever. It lasts only under `run`, or for a key. */
const endsUse = { guard: ({ context }: Facts): boolean => !context.lasting, target: "used" } as const;

/** The life of one request in a journal. Once it has left `open`, nothing opens it again. */
export const requestChart: Chart<RequestState, RequestEvent, RequestFacts> = {
  id: "request",
  initial: "open",
  states: {
    open: {
      on: {
        answer: {
          guard: (given) =>
            mayReply(given) && (standsAlone(given.event, given.context.hold) || (counts(given) && isLast(given))),
          target: "answered",
        },
        approval: { guard: (given) => mayReply(given) && counts(given) && !isLast(given) },
        default: { guard: (given) => given.context.unattended === true && needsNoPerson(given), target: "answered" },
        grant: { guard: needsNoPerson, target: "answered" },
        cancel: { guard: mayReply, target: "cancelled" },
        withdrawn: { guard: ({ context }) => !context.overdue, target: "withdrawn" },
        expired: {
          guard: ({ context }) => context.hold?.expires !== undefined && context.overdue !== false,
          target: "expired",
        },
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
        "stop.ended": endsUse,
        delivered: "used",
      },
    },
    // An expiry is replayed and used up as an answer is. On a MUST, a workflow that catches it still cannot go on.
    expired: {
      on: { replay: {}, catch: { guard: ({ context }) => !context.must }, "stop.ended": endsUse, delivered: "used" },
    },
    used: { type: "final" },
    cancelled: { type: "final" },
    withdrawn: { type: "final" },
    stale: { type: "final" },
  },
};

export const requestTable: Table<RequestState, RequestEvent, RequestFacts> = tableOf(requestChart);
