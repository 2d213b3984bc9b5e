import type { Part } from "../../machines/terms.ts";
import type { Block } from "../../renderers/view.ts";
import type { Json, JsonObject } from "../common/json.ts";
import { factsOf, isOverdue, type Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { type Clock, Ledger, timeOf } from "../journal/ledger.ts";
import { damagedRecord, readingRecord } from "../journal/record-shape.ts";
import { answerSchema } from "../replies/schema.ts";
import { parseSpec } from "../stops/parse.ts";
import type { Call } from "../stops/spec/call.ts";
import { describeData } from "../stops/spec/data.ts";
import type { HoldProgress } from "../stops/spec/hold.ts";
import type { Asked, Stop } from "../stops/spec/stop.ts";

export interface PendingRequest extends HoldProgress {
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
  /** The tool call that it holds. */
  readonly call?: Call;
}

/** The requests that can be answered, oldest first. One that is past its deadline is left out. */
export async function pending(
  journal: Journal,
  { now = Date.now }: { now?: Clock | undefined } = {},
): Promise<PendingRequest[]> {
  const { history } = await Ledger.open(journal);
  const time = [...history.open].some(({ record }) => record.hold?.expires) ? await timeOf(journal, now) : 0;
  return [...history.open].filter((request) => !isOverdue(request, time)).map((request) => describeRequest(request));
}

export function describeRequest(request: Request, { control }: Asked = stopOf(request.record).asked): PendingRequest {
  const { ref, id, key, at: since, offers } = request.record;
  const spec = structuredClone(request.record.spec);
  const call = offers && { call: spec.call as Call };
  return {
    ref,
    id,
    key,
    spec,
    question: control.question,
    schema: answerSchema(control),
    since,
    ...progressOf(request),
    ...call,
  };
}

/** Nothing for a request with no hold. */
export function progressOf(request: Request): HoldProgress {
  const { hold, approvals = [] } = factsOf(request);
  return hold ? { ...(hold.expires && { expires: hold.expires }), approvals } : {};
}

/** Parses a stored request again, to get its stop and the question that it asks. */
export function stopOf(record: Request["record"]): { stop: Stop; asked: Asked } {
  const { v, seq, spec, locale, part, reason, custom, shownKey } = record;
  // The caller's own types are code, which is not in the journal. Their data is laid out plainly instead.
  const describe = (data: unknown): Block[] =>
    JSON.stringify(data ?? {}) === "{}" ? [] : describeData(data as Json, locale);
  const types = custom && typeof spec.type === "string" ? { [spec.type]: { describe } } : undefined;
  const { stop } = readingRecord(seq, () => parseSpec(spec, { locale, types, shownKey, format1: v === 1 }));
  if (!stop.ask) throw damagedRecord(seq, "is a request that asks nothing");
  return { stop, asked: stop.ask(part as Part, reason) };
}
