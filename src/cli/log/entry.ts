// One decision, as the log shows it.
import type { Decision } from "../../inbox/decisions.ts";
import { summaryOf } from "../../stops/calls/describe.ts";
import { csvRow } from "../csv.ts";
import { entryText } from "../listing.ts";
import type { Origin } from "../where.ts";

const GRANTS = {
  "1h": "Also granted calls like it for an hour.",
  conversation: "Also granted calls like it in this conversation.",
};

export function describeDecision(decision: Decision, place: string | undefined): string {
  const { timestamp, id, key, type, by, via, question, skip, note, call, input, grant, granted, approvals } = decision;
  const answered = type === "answered" || type === "approval";
  const what = type === "approval" ? "approved, short of its quorum," : type;
  return entryText(
    [timestamp, id, key && `key ${key}`, by ? `${what} by ${by}` : what, via && `via: ${via}`, place],
    [
      call && summaryUnlessAsked(call, question),
      answered ? `${question} -> ${answerText(decision)}` : question,
      approvals && `Approved by ${approvals.join(", ")}.`,
      call && input !== undefined ? `Edited to: ${summaryOf({ ...call, input }, "en")}` : undefined,
      grant && GRANTS[grant],
      granted && `Covered by grant ${[granted, ...(decision.alsoGranted ?? [])].join(" and ")}.`,
      call && type === "answered" ? outcomeText(decision) : undefined,
      skip,
      note && `Note: ${note}`,
    ],
  );
}

/** What a call would do, unless its question says so already. */
export function summaryUnlessAsked(call: NonNullable<Decision["call"]>, question: string): string | undefined {
  const summaries = (["en", "fr"] as const).map((locale) => summaryOf(call, locale));
  return summaries.some((summary) => question.startsWith(summary)) ? undefined : summaries[0];
}

function answerText({ type, value, label }: Decision): string {
  if (type === "approval") return "yes";
  if (value === undefined) return "(a secret)";
  if (typeof value === "boolean") return value ? "yes" : "no";
  // In quotes, so that a typed "Approve" cannot pass for the option of that name.
  return label !== undefined && typeof value === "string" ? label : JSON.stringify(label ?? value);
}

function outcomeText({ ran, failed }: Decision): string {
  return failed ? "It ran, and failed." : ran ? "It ran." : "It has not run.";
}

const COLUMNS: Readonly<Record<string, (decision: Decision & Origin) => unknown>> = {
  timestamp: ({ timestamp }) => timestamp,
  type: ({ type }) => type,
  id: ({ id }) => id,
  key: ({ key }) => key,
  ref: ({ ref }) => ref,
  by: ({ by }) => by,
  via: ({ via }) => via,
  question: ({ question }) => question,
  answer: (decision) =>
    decision.type === "answered" || decision.type === "approval" ? answerText(decision) : undefined,
  note: ({ note }) => note,
  approvals: ({ approvals }) => approvals?.join(", "),
  tool: ({ call }) => call?.tool,
  input: ({ call }) => JSON.stringify(call?.input),
  cwd: ({ call }) => call?.cwd,
  edit: ({ input }) => JSON.stringify(input),
  grant: ({ grant, granted }) => grant ?? granted,
  ran: ({ ran, failed }) => (failed ? "failed" : ran),
  journal: ({ journal }) => journal,
  run: ({ run }) => run,
};

export const CSV_HEADER = Object.keys(COLUMNS).join();

export function decisionRow(decision: Decision & Origin): string {
  return csvRow(Object.values(COLUMNS).map((cell) => cell(decision)));
}
