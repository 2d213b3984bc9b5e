import type { Json, JsonObject } from "../common/json.ts";
import type { Person } from "../common/person.ts";
import type { Via } from "../common/via.ts";
import type { Journal } from "../journal/journal.ts";
import { checkedJournal, Ledger } from "../journal/ledger.ts";
import { labelOf } from "../replies/label.ts";
import { stopOf } from "./pending.ts";

export interface Decision extends Person {
  readonly type: "answered" | "cancelled";
  readonly ref: string;
  readonly id: string;
  readonly key?: string | undefined;
  readonly spec: JsonObject;
  readonly question: string;
  /** Absent for a cancel and for a secret. */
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
}

/** Who decided what and when, oldest first. It reads, and so verifies, the whole journal. */
export async function decisions(journal: Journal): Promise<Decision[]> {
  const ledger = new Ledger(checkedJournal(journal));
  await ledger.refresh();
  const settled = [...ledger.history.requests.values()].flatMap(({ record, reply }) =>
    reply ? { record, reply } : [],
  );
  return settled
    .sort((a, b) => a.reply.seq - b.reply.seq)
    .map(({ record, reply }) => {
      const { ref, id, key, spec } = record;
      const { value, by, note, unattended, skip, at: timestamp } = reply;
      const { control } = stopOf(record).asked;
      const type = reply.type === "answer" ? "answered" : "cancelled";
      const label = labelOf(control, value);
      return {
        type,
        ref,
        id,
        key,
        spec,
        question: control.question,
        value,
        label,
        by,
        note,
        via: unattended ? "default" : reply.via,
        unattended,
        skip,
        timestamp,
      };
    });
}
