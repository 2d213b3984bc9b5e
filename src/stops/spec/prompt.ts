import type { View } from "../../../renderers/view.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import type { HostVia } from "../../common/via.ts";
import type { Call } from "./call.ts";
import type { Hold, HoldProgress } from "./hold.ts";

/**
 * A place where a person answers. The signal aborts when the answer is no longer wanted. `ended` resolves after the
 * host's last reply to a request, so a host must not wait for it before it replies.
 */
export type Host = (
  prompt: Prompt,
  options: { signal: AbortSignal; ended?: Promise<PromptEnd> | undefined },
) => Promise<Reply>;

/** What became of a request, for a host that shows it. */
export interface PromptEnd {
  /** `declined` is an answer that says no. `closed` is a request that nobody can answer any more. */
  readonly state: "answered" | "declined" | "cancelled" | "closed" | "open";
  /** For one that is still open: this host's yes was counted, and others' are still needed. */
  readonly counted?: true | undefined;
  /** For one that is closed, unless it went stale. */
  readonly why?: "expired" | "withdrawn" | undefined;
  /** The reply that settled it was not this host's. */
  readonly elsewhere?: boolean | undefined;
  /** The answer, unless it is a secret or too large to keep in memory. */
  readonly value?: Json | undefined;
  readonly by?: string | undefined;
  readonly note?: string | undefined;
  /** For a request left open by too many refused replies, why the last was refused. */
  readonly refusal?: Refusal | undefined;
}

/** What a yes to a tool call may add, where the prompt offers it. */
export interface CallExtras {
  /** Run it with these arguments instead. */
  input?: unknown;
  /** Also approve calls like it, for an hour or for the rest of the conversation. */
  grant?: "1h" | "conversation" | undefined;
}

export type Reply = { by?: string | undefined; note?: string | undefined; via?: HostVia | undefined } & CallExtras &
  (
    | { value: unknown }
    | { text: string }
    | { default: true }
    | { cancel: true }
    | { defer: true; back?: boolean | undefined }
    | { unavailable: true }
  );

/** All that a host needs to put one request to a person, as plain data. */
export type Prompt = {
  /** Stays the same while a request is asked again. A second menu is another request. */
  readonly ref: string;
  readonly id: string;
  /** The checked spec, as JSON. It can be passed to `render`. */
  readonly spec: JsonObject;
  readonly view: View;
  /** The JSON Schema of `value`. */
  readonly schema: JsonObject;
  readonly locale: Locale;
  /** The host said `unavailable`, and is now asked for typed text. */
  readonly fallback: boolean;
  /** What is enforced on this request, and who has approved it so far. The view says the same in words. */
  readonly hold?: Hold & HoldProgress;
  /** The tool call that is being decided. A `note` on a no is passed to the model. */
  readonly call?: Call;
  /** Whether a yes may carry `input`; and if it may carry `grant`, the calls that this would cover, in words. */
  readonly offers?: { readonly edit?: true | undefined; readonly grant?: string | undefined };
  /** Why the last reply was not taken. */
  readonly refusal?: Refusal;
  /** This is a second menu, from which `{ defer: true, back: true }` returns to the first. */
  readonly back?: true;
} & ({ readonly expects: "answer"; readonly input: Input } | { readonly expects: "none"; readonly input?: undefined });

export interface Refusal {
  readonly message: string;
  /** For a form, the fields at fault. */
  readonly fields?: readonly { readonly name: string; readonly message: string }[];
}

/** The control that collects the answer. Hosts know these five, and nothing of types, tiers or kinds. */
export type Input = SelectInput | MultiselectInput | ConfirmInput | TextInput | FormInput;

interface Asking {
  readonly question: string;
  /** A label of at most 12 graphemes. */
  readonly header?: string | undefined;
  /** What to type, for a host that takes text. */
  readonly hint: string;
}

export interface Option {
  /** What a person types to pick it: `A`, `SK` or `12`. */
  readonly key: string;
  /** As shown, without "(Recommended)". */
  readonly label: string;
  readonly description?: string | undefined;
  readonly recommended?: boolean | undefined;
  /** What a host replies to pick it. */
  readonly value: string;
}

/** `value` is an option's value, or `{ freeText }` where there is a free response. */
export interface SelectInput extends Asking {
  readonly control: "select";
  readonly options: readonly Option[];
  /** The free response, shown last as `[?]`. */
  readonly free?: { readonly label: string; readonly description?: string | undefined } | undefined;
  /** Typing narrows the list, and does not pick by key. */
  readonly filter?: boolean | undefined;
  readonly default?: string | undefined;
}

/** `value` is an array of options' values. */
export interface MultiselectInput extends Asking {
  readonly control: "multiselect";
  readonly options: readonly Option[];
  readonly min: number;
  readonly max: number;
  readonly filter?: boolean | undefined;
  readonly default?: readonly string[] | undefined;
}

/** `value` is a boolean. With no default, neither answer may be selected in advance. */
export interface ConfirmInput extends Asking {
  readonly control: "confirm";
  readonly default?: boolean | undefined;
}

/** `value` is a string. Left empty, it is `{ default: true }` with a default, `""` if optional, else no answer. */
export interface TextInput extends Asking, TextLimits {
  readonly control: "text";
  readonly multiline?: boolean | undefined;
  readonly secret?: boolean | undefined;
  readonly optional?: boolean | undefined;
  /** `{ value: false }` is a no. A MUST's phrase has this. */
  readonly declinable?: boolean | undefined;
  readonly default?: string | undefined;
}

/** `value` is an object with a member for each field that was filled in. Fields left out take their defaults. */
export interface FormInput extends Asking {
  readonly control: "form";
  readonly fields: readonly FormField[];
}

/** Lengths count code points, and a pattern may match anywhere, as in JSON Schema. */
export interface TextLimits {
  readonly minLength?: number | undefined;
  readonly maxLength?: number | undefined;
  readonly pattern?: string | undefined;
}

export interface FormField extends TextLimits {
  readonly name: string;
  readonly label: string;
  readonly description?: string | undefined;
  readonly type: "string" | "number" | "integer" | "boolean" | "enum";
  readonly required: boolean;
  readonly default?: Json | undefined;
  /** The range of a number or an integer. */
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  /** The values of an enum. */
  readonly options?: readonly string[] | undefined;
}
