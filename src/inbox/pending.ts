import type { Part } from "../../machines/terms.ts";
import type { Block } from "../../renderers/view.ts";
import type { Json, JsonObject } from "../common/json.ts";
import type { Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { Ledger } from "../journal/ledger.ts";
import { damagedRecord, readingRecord } from "../journal/record-shape.ts";
import { answerSchema } from "../replies/schema.ts";
import { parseSpec } from "../stops/parse.ts";
import { describeData } from "../stops/spec/data.ts";
import type { Asked, Stop } from "../stops/spec/stop.ts";

export interface PendingRequest {
  /** Names this request to `answer`. */
  readonly ref: string;
  readonly id: string;
  readonly key?: string | undefined;
  readonly spec: JsonObject;
  /** What is being asked now: a stop may have a second question. */
  readonly question: string;
  /** The JSON Schema of the `value` that answers it. */
  readonly schema: JsonObject;
  /** When it was first raised, in ISO 8601. */
  readonly since: string;
}

/** The requests that are open, oldest first. */
export async function pending(journal: Journal): Promise<PendingRequest[]> {
  const { history } = await Ledger.open(journal);
  return [...history.open].map((request) => describeRequest(request));
}

export function describeRequest({ record }: Request, { control }: Asked = stopOf(record).asked): PendingRequest {
  const { ref, id, key, spec, at: since } = record;
  return {
    ref,
    id,
    key,
    spec: structuredClone(spec),
    question: control.question,
    schema: answerSchema(control),
    since,
  };
}

/** Parses a stored request again, to get its stop and the question that it asks. */
export function stopOf(record: Request["record"]): { stop: Stop; asked: Asked } {
  const { seq, spec, locale, part, reason, custom, shownKey } = record;
  // The caller's own types are code, which is not in the journal. Their data is laid out plainly instead.
  const describe = (data: unknown): Block[] => describeData((data ?? {}) as Json, locale);
  const types = custom && typeof spec.type === "string" ? { [spec.type]: { describe } } : undefined;
  const { stop } = readingRecord(seq, () => parseSpec(spec, { locale, types, shownKey }));
  if (!stop.ask) throw damagedRecord(seq, "is a request that asks nothing");
  return { stop, asked: stop.ask(part as Part, reason) };
}
