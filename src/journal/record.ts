import type { Json, JsonObject } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import type { Person } from "../common/person.ts";
import type { Via } from "../common/via.ts";

/** Covers the records below and the way that a digest is made. */
export const FORMAT_VERSION = 1;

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
}

/** What an answer and a cancel have in common. */
interface ReplyEntry extends Person {
  readonly ref: string;
  /** Absent where it is not known. It enforces nothing, so a reader that ignores it loses nothing. */
  readonly via?: Via | undefined;
}

export interface AnswerEntry extends ReplyEntry {
  readonly type: "answer";
  /** Absent for a secret. */
  readonly value?: Json | undefined;
  /** No person answered: an unattended run took the default. */
  readonly unattended?: true | undefined;
  /** The skip line, if this declined a SHOULD. */
  readonly skip?: string | undefined;
}

export type Entry =
  | RequestEntry
  | AnswerEntry
  | ({ readonly type: "cancel" } & ReplyEntry)
  /** These open requests can no longer be answered. `replaced` says that a newer request takes their place. */
  | { readonly type: "stale"; readonly refs: readonly string[]; readonly replaced?: true | undefined }
  /** These answers are used up, so their stops will be asked anew. */
  | { readonly type: "delivered"; readonly refs: readonly string[] }
  /** A display-only box or a skip line has been put out. */
  | ({ readonly type: "shown" } & Identity)
  | ({ readonly type: "check"; readonly passed: boolean } & Identity)
  /** `input` is a digest. `checks` are the `seq` of the passes that this step relies on. */
  | ({ readonly type: "step-started"; readonly input: string; readonly checks: readonly number[] } & Identity)
  /** `start` is the `seq` of the step's start. */
  | { readonly type: "step-done"; readonly start: number; readonly result?: Json | undefined }
  | { readonly type: "step-failed"; readonly start: number; readonly error: string };
