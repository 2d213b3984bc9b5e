// One decision, as the log shows it.

import { answerText } from "../../inbox/decision-text.ts";
import type { Decision } from "../../inbox/decisions.ts";
import { summaryOf } from "../../stops/calls/describe.ts";
import { entryText } from "../listing.ts";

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

function outcomeText({ ran, failed }: Decision): string {
  return failed ? "It ran, and failed." : ran ? "It ran." : "It has not run.";
}
