import type { GrantScope, RequestHold } from "../../machines/terms.ts";
import type { Json, JsonObject } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import type { Person } from "../common/person.ts";
import type { Via } from "../common/via.ts";

/** The newest format. It covers the records below and the way that a digest is made. */
export const FORMAT_VERSION = 2;

export const FORMAT_VERSIONS: readonly unknown[] = [1, 2];

/** The types of record, and the members of older types, that came with format 2. */
const FORMAT_2_TYPES: readonly string[] = ["approval", "expired", "withdrawn", "revoked", "denied"];
const FORMAT_2_MEMBERS: Readonly<Record<string, readonly string[]>> = {
  request: ["hold", "offers"],
  answer: ["input", "grant", "granted"],
  "step-started": ["call"],
};

/**
 * The oldest format that can say all that an entry enforces. So a release that reads only format 1 opens a journal that
 * uses nothing newer, and refuses one whose deadline it would ignore.
 */
export function versionOf(entry: Entry): number {
  const isNew =
    FORMAT_2_TYPES.includes(entry.type) ||
    FORMAT_2_MEMBERS[entry.type]?.some((name) => Reflect.get(entry, name) !== undefined);
  return isNew ? 2 : 1;
}

export type JournalRecord = {
  readonly v: number;
  /** The record's place in its journal, from 1. */
  readonly seq: number;
  /** ISO 8601. */
  readonly at: string;
  /** Random, on a record that only one writer may win, so that each can tell its own from a rival's. */
  readonly nonce?: string;
} & Entry;

/** Which stop or step a record is about. Only `run` counts occurrences. */
export interface Identity {
  readonly id: string;
  readonly key?: string | undefined;
  readonly digest?: string | undefined;
  readonly occurrence?: number | undefined;
}

export interface RequestEntry extends Identity {
  readonly type: "request";
  readonly ref: string;
  /** What is drawn in place of a key that holdpoint made up: the part that the caller gave, or "". */
  readonly shownKey?: string | undefined;
  /** Which of the stop's questions this is. */
  readonly part: string;
  readonly locale: Locale;
  readonly spec: JsonObject;
  /** The spec is of a type that the caller defined. */
  readonly custom?: true | undefined;
  /** Why it is asked: what a failed check threw, or what was wrong with an earlier answer. */
  readonly reason?: string | undefined;
  /** The inbox server raised it for a caller of its JSON API, and so asks its stop's further questions too. */
  readonly api?: true | undefined;
  /** What is enforced on it, from the spec's `hold`. */
  readonly hold?: RequestHold | undefined;
  /** Present, if only as `{}`, when the spec holds a tool call. */
  readonly offers?: Offers | undefined;
}

/** What a person may do with a tool call besides say yes or no. */
export interface Offers {
  readonly edit?: true | undefined;
  readonly grant?: GrantScope | undefined;
  /** For a shell line that takes several grants, and so offers none: what each must cover. */
  readonly needs?: readonly GrantScope[] | undefined;
}

/** What the records of a reply have in common. */
export interface ReplyEntry extends Person {
  readonly ref: string;
  /** Absent where it is not known. It enforces nothing, so a reader that ignores it loses nothing. */
  readonly via?: Via | undefined;
  /** Where it has a hold: the groups that the inbox's sign-in gave this person. */
  readonly groups?: readonly string[] | undefined;
}

export interface AnswerEntry extends ReplyEntry {
  readonly type: "answer";
  /** Absent for a secret. */
  readonly value?: Json | undefined;
  /** No person answered: an unattended run took the default. */
  readonly unattended?: true | undefined;
  /** The asker recorded it, and so has taken it. Only `prune` reads this. */
  readonly taken?: true | undefined;
  /** The skip line, if this declined a SHOULD. */
  readonly skip?: string | undefined;
  /** The arguments that the person approved in place of the call's own. */
  readonly input?: Json | undefined;
  /** The yes also covers calls like this one. The grant's id is this request's ref. */
  readonly grant?: "1h" | "conversation" | undefined;
  /** No person answered: the grant with this id did. `by` is who gave it. */
  readonly granted?: string | undefined;
  /** The other grants, where it took several. */
  readonly alsoGranted?: readonly string[] | undefined;
}

export interface StepStartedEntry extends Identity {
  readonly type: "step-started";
  /** A digest. */
  readonly input: string;
  /** The `seq` of the passed checks that this step relies on. */
  readonly checks: readonly number[];
  /** For a tool call: the requests that approved it, and the key of the call that it is an edit of, if it is one. */
  readonly call?: { readonly refs: readonly string[]; readonly editOf?: string | undefined } | undefined;
}

export type Entry =
  | RequestEntry
  | AnswerEntry
  /** An `approval` is a yes that leaves the request open, as its quorum is not yet met. */
  | ({ readonly type: "cancel" | "approval" | "withdrawn" } & ReplyEntry)
  | { readonly type: "expired"; readonly ref: string }
  /** The policy refused a tool call, and nobody was asked. */
  | ({ readonly type: "denied"; readonly call: JsonObject; readonly reason: string } & Identity)
  | ({ readonly type: "revoked"; readonly grant: string } & Person)
  /** These open requests can no longer be answered. `replaced` says that a newer request takes their place. */
  | { readonly type: "stale"; readonly refs: readonly string[]; readonly replaced?: true | undefined }
  /** These answers are used up, so their stops will be asked anew. */
  | { readonly type: "delivered"; readonly refs: readonly string[] }
  /** A display-only box or a skip line has been put out. */
  | ({ readonly type: "shown" } & Identity)
  | ({ readonly type: "check"; readonly passed: boolean } & Identity)
  | StepStartedEntry
  /** `start` is the `seq` of the step's start. */
  | { readonly type: "step-done"; readonly start: number; readonly result?: Json | undefined }
  | { readonly type: "step-failed"; readonly start: number; readonly error: string };

/** The refs of the requests that a record closes. */
export function closedBy(entry: Entry): readonly string[] {
  if (entry.type === "stale") return entry.refs;
  return "ref" in entry && entry.type !== "request" && entry.type !== "approval" ? [entry.ref] : [];
}
