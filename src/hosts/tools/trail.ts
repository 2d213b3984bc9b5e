import { HoldpointError, type Journal, type JournalRecord } from "../../index.ts";
import { checkedRecord } from "../../journal/record-shape.ts";
import type { Refused } from "./desk.ts";
import { literal } from "./literal.ts";

type Spec = Readonly<Record<string, unknown>>;
type Person = Pick<Refused, "by" | "note">;

interface Asked {
  readonly spec: Spec;
  readonly part: string;
  backedOut?: Person;
}

const trails = new WeakMap<Journal, Trail>();

/** What a journal says of tool calls. Looking here, unlike a stop or a step, raises no request. */
export class Trail {
  #length = 0;
  readonly #byRef = new Map<string, Asked>();
  readonly #byKey = new Map<unknown, Asked[]>();
  readonly #shown = new Set<unknown>();
  readonly #starts = new Map<number, string | undefined>();
  readonly #done = new Set<string | undefined>();

  /** Up to date, having read only what is new. */
  static async of(journal: Journal): Promise<Trail> {
    const trail = trails.get(journal) ?? new Trail();
    trails.set(journal, trail);
    const after = trail.#length;
    const records = await journal.read(after).catch((cause) => {
      if (cause instanceof HoldpointError) throw cause;
      throw new HoldpointError("storage", `The journal cannot be used: ${cause?.message ?? cause}`, { cause });
    });
    // Another call may have read the same records meanwhile.
    for (const record of records.slice(trail.#length - after)) trail.#add(checkedRecord(record, trail.#length + 1));
    return trail;
  }

  /** Whether the step with this key has run to its end. */
  hasRun(key: string): boolean {
    return this.#done.has(key);
  }

  wasPut(spec: Spec): boolean {
    return this.#shown.has(spec.key) || this.#requestsFor(spec).length > 0;
  }

  /**
   * Who backed out of this spec, or chose to stop at its failed check. A workflow would ask again. For a tool call it
   * is final, as a framework consults us more than once about one call, and the model can always make another.
   */
  backedOut(spec: Spec): Person | undefined {
    return this.#requestsFor(spec).find((asked) => asked.backedOut)?.backedOut;
  }

  #requestsFor(spec: Spec): Asked[] {
    return this.#byKey.get(spec.key)?.filter((asked) => subjectOf(asked.spec) === subjectOf(spec)) ?? [];
  }

  #add(record: JournalRecord): void {
    this.#length = record.seq;
    if (record.type === "request") {
      const asked = { spec: record.spec, part: record.part };
      this.#byRef.set(record.ref, asked);
      const others = this.#byKey.get(record.key) ?? [];
      others.push(asked);
      this.#byKey.set(record.key, others);
    } else if (record.type === "cancel" || record.type === "answer") {
      const asked = this.#byRef.get(record.ref);
      if (asked && (record.type === "cancel" || (asked.part === "retry" && record.value === "stop"))) {
        asked.backedOut = record;
      }
    } else if (record.type === "shown") this.#shown.add(record.key);
    else if (record.type === "step-started") this.#starts.set(record.seq, record.key);
    else if (record.type === "step-done") this.#done.add(this.#starts.get(record.start));
  }
}

/** As JSON, and without what the journal has in its own spelling or with additions. */
function subjectOf(spec: Spec): string {
  return literal(JSON.parse(JSON.stringify({ ...spec, tier: undefined, kind: undefined, requires: undefined })));
}
