import { standsAlone } from "../../machines/people.ts";
import type { Json, JsonObject } from "../common/json.ts";
import type { Person } from "../common/person.ts";
import type { Via } from "../common/via.ts";
import { factsOf, type Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { checkedJournal, Ledger } from "../journal/ledger.ts";
import { payloadSize } from "../journal/payload.ts";
import type { AnswerEntry } from "../journal/record.ts";
import { labelOf } from "../replies/label.ts";
import { summaryOf } from "../stops/calls/describe.ts";
import type { Call } from "../stops/spec/call.ts";
import { stopOf } from "./pending.ts";

export interface Decision extends Person {
  /** `approval` is a yes that left the request open, short of its quorum. `denied` is a policy's refusal of a call. */
  readonly type: "answered" | "cancelled" | "approval" | "expired" | "withdrawn" | "denied";
  readonly ref: string;
  readonly id: string;
  readonly key?: string | undefined;
  readonly spec: JsonObject;
  readonly question: string;
  /** Only an answer has one, and not if it was a secret. */
  readonly value?: Json | undefined;
  /** The chosen option's label, or the free response. */
  readonly label?: string | undefined;
  /** How the reply arrived, where that is known. */
  readonly via?: Via | undefined;
  /** No person answered: an unattended run took the default. */
  readonly unattended?: true | undefined;
  /** The skip line, if this declined a SHOULD. */
  readonly skip?: string | undefined;
  readonly timestamp: string;
  /** For the yes that made up a quorum: everyone whose yes counted. */
  readonly approvals?: readonly string[];
  /** The tool call that was shown. */
  readonly call?: Call;
  /** The arguments that the person approved in place of the call's own. */
  readonly input?: Json | undefined;
  /** How long this yes also covers calls like it. */
  readonly grant?: AnswerEntry["grant"];
  /** The id of the grant that answered. `by` is then who gave it. */
  readonly granted?: string | undefined;
  /** The other grants, where a shell line took several. */
  readonly alsoGranted?: readonly string[] | undefined;
  /** Whether the tool was started on the strength of this request. `failed` says that it then threw. */
  readonly ran?: boolean;
  readonly failed?: true;
}

/** A decision without its payloads, so that any number can be sorted and filtered, and then loaded one at a time. */
export interface ListedDecision extends Pick<Decision, "timestamp" | "skip" | "by"> {
  load(): Promise<Decision>;
}

type Reply = NonNullable<Request["reply"]>;

/** A spec up to this size takes about as much memory as the rest of its decision, and is not worth a second read. */
const SMALL_BYTES = 2048;

/** Who decided what and when, oldest first. It reads, and so verifies, the whole journal. */
export async function decisions(journal: Journal): Promise<Decision[]> {
  const loaded: Decision[] = [];
  for (const { load } of await listDecisions(journal, Infinity)) loaded.push(await load());
  return loaded;
}

/** Reads the whole journal, and lists its decisions, oldest first. Specs above `keptBytes` are read again by `load`. */
export async function listDecisions(journal: Journal, keptBytes: number = SMALL_BYTES): Promise<ListedDecision[]> {
  const kept = new Map<string, Request["record"]>();
  const ledger = new Ledger(checkedJournal(journal), (record, rereadable) => {
    if (record.type !== "request") return;
    if (!rereadable || payloadSize(record, keptBytes) <= keptBytes) kept.set(record.ref, record);
  });
  await ledger.refresh();

  async function load(request: Request, reply: Reply): Promise<Decision> {
    const { ref, seq } = request.record;
    const record = kept.get(ref) ?? (await ledger.reread(seq, { type: "request", ref }));
    const { value, input } = reply.type === "answer" ? await ledger.answerTo(request) : reply;
    const decision = decisionOf(record, reply, value);
    const { approvals } = factsOf(request);
    const counted = approvals && reply.type === "answer" && !standsAlone({ value, input }, record.hold);
    if (counted) Object.assign(decision, { approvals: [...approvals, reply.by] });
    if (!record.offers) return decision;
    const step = ledger.history.steps.get(request.step ?? "");
    const { grant, granted } = reply;
    return {
      ...decision,
      call: record.spec.call as Call,
      input,
      grant,
      granted,
      alsoGranted: reply.alsoGranted,
      ran: step !== undefined,
      ...(step?.state === "failed" && { failed: true }),
    };
  }

  async function loadDenial(seq: number): Promise<Decision> {
    const { id, key, at: timestamp, reason: note, ...record } = await ledger.reread(seq, { type: "denied" });
    const call = record.call as Call;
    const question = summaryOf(call, "en");
    // It never was a request, so it has no ref.
    return { type: "denied", ref: "", id, key, spec: { call }, question, note, timestamp, call, ran: false };
  }

  const replies = [...ledger.history.requests.values()].flatMap((request) =>
    [...(request.approvals ?? []), request.reply].flatMap((reply) =>
      reply ? { reply: reply as Reply, load: () => load(request, reply as Reply) } : [],
    ),
  );
  const denials = [...ledger.history.denials.values()].map((denial) => ({
    reply: denial as Reply,
    load: () => loadDenial(denial.seq),
  }));
  return [...replies, ...denials]
    .sort((a, b) => a.reply.seq - b.reply.seq)
    .map(({ reply, load }) => ({ timestamp: reply.at, skip: reply.skip, by: reply.by, load }));
}

function decisionOf(record: Request["record"], reply: Reply, value: Json | undefined): Decision {
  const { ref, id, key, spec } = record;
  const { by, note, unattended, skip, at: timestamp } = reply;
  const { control } = stopOf(record).asked;
  return {
    type:
      reply.type === "answer" ? "answered" : reply.type === "cancel" ? "cancelled" : (reply.type as Decision["type"]),
    ref,
    id,
    key,
    spec,
    question: control.question,
    value,
    label: labelOf(control, value),
    by,
    note,
    via: unattended ? "default" : reply.via,
    unattended,
    skip,
    timestamp,
  };
}
