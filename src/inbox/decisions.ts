import { History } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { stored } from "../journal/ledger.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Person } from "../person.ts";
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
  /** No person answered: an unattended run took the default. */
  readonly unattended?: true | undefined;
  /** The skip line, if this declined a SHOULD. */
  readonly skip?: string | undefined;
  readonly timestamp: string;
}

/** Who decided what and when, oldest first. It reads, and so verifies, the whole journal. */
export async function decisions(journal: Journal): Promise<Decision[]> {
  const history = new History();
  const made: Decision[] = [];
  for (const record of await stored(() => journal.read(0))) {
    history.add(record);
    if (record.type !== "answer" && record.type !== "cancel") continue;
    const request = history.requests.get(record.ref);
    if (!request?.reply) continue;
    const { ref, id, key, spec } = request.record;
    const { value, by, note, unattended, skip, at: timestamp } = request.reply;
    const { control } = stopOf(request.record).asked;
    const label = labelOf(control, value);
    const type = request.state as Decision["type"];
    made.push({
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
      unattended,
      skip,
      timestamp,
    });
  }
  return made;
}
