// A decision as a row of CSV, for `holdpoint log` and the inbox's export.
import { csvRow } from "../common/csv.ts";
import type { Decision } from "./decisions.ts";

/** Where a decision is stored. */
interface Origin {
  readonly journal?: string;
  readonly run?: string;
}

export function answerText({ type, value, label }: Decision): string {
  if (type === "approval") return "yes";
  if (value === undefined) return "(a secret)";
  if (typeof value === "boolean") return value ? "yes" : "no";
  // In quotes, so that a typed "Approve" cannot pass for the option of that name.
  return label !== undefined && typeof value === "string" ? label : JSON.stringify(label ?? value);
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
