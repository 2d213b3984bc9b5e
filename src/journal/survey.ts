import { type AnswerFacts, type RunFacts, useTable } from "../../machines/retention.ts";
import { identify, isOverdue, type Request } from "./history.ts";
import type { Journal } from "./journal.ts";
import { Ledger } from "./ledger.ts";
import type { JournalRecord } from "./record.ts";

export interface Survey extends Pick<RunFacts, "openRequest" | "unusedAnswer" | "unfinishedStep"> {
  readonly records: number;
  /** When the last record was written. Undefined if there is none. */
  readonly lastAt: string | undefined;
}

/**
 * Reads a whole journal, a page at a time, for the facts that decide whether it may be pruned. A request whose deadline
 * had passed by `time` is not open, although its asker may have died before it could record that.
 */
export async function survey(journal: Journal, time: number = -Infinity): Promise<Survey> {
  const progress = new Progress();
  let lastAt: string | undefined;
  const ledger = new Ledger(journal, (record) => {
    lastAt = record.at;
    progress.add(record);
  });
  await ledger.refresh();
  const { length, open, requests, steps } = ledger.history;
  return {
    records: length,
    lastAt,
    openRequest: [...open].some((request) => !isOverdue(request, time)),
    unusedAnswer: [...requests.values()].some(
      (request) => request.state === "answered" && useTable.start(progress.factsOf(request)) === "unused",
    ),
    unfinishedStep: [...steps.values()].some(({ state }) => state !== "done"),
  };
}

/** How far the asking side has got: the `seq` of the last record that it wrote about each thing. */
class Progress {
  #inRun = 0;
  #outsideRun = 0;
  readonly #byStop = new Map<string, number>();
  readonly #stepsByKey = new Map<string, number>();
  readonly #stepsById = new Map<string, number>();

  add(record: JournalRecord): void {
    const { type, seq } = record;
    if (type === "request" || type === "step-started") {
      if (record.occurrence === undefined) this.#outsideRun = seq;
      else this.#inRun = seq;
    }
    if (type === "request" || type === "shown") this.#byStop.set(identify(record), seq);
    if (type !== "step-started") return;
    this.#stepsById.set(record.id, seq);
    // A tool call's step has the key of its request, and then a digest of the call.
    if (record.key) this.#stepsByKey.set(record.key, seq).set(record.key.replace(/ [\da-f]{32}$/, ""), seq);
  }

  factsOf({ record, reply }: Request): AnswerFacts {
    const { id, key, occurrence } = record;
    const isLater = (seq = 0): boolean => seq > (reply?.seq ?? Infinity);
    const outsideRun = key === undefined ? "once" : "key";
    // The question whether to run a step again has the step's id, and a key that names the attempt.
    const step = key?.startsWith("attempt-") ? this.#stepsById.get(id) : this.#stepsByKey.get(key ?? "");
    return {
      scope: occurrence === undefined ? outsideRun : "run",
      ownReply: reply?.taken === true || reply?.unattended === true || (reply?.value === undefined && !reply?.unloaded),
      refusal: reply?.value === false,
      followed: isLater(this.#byStop.get(identify(record))) || isLater(step),
      wentOn: isLater(occurrence === undefined ? this.#outsideRun : this.#inRun),
    };
  }
}
