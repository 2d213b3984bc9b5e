import { messageOf } from "../common/error.ts";
import type { Json } from "../common/json.ts";
import { toJson } from "../common/limits.ts";
import type { Locale } from "../common/locale.ts";
import type { Person } from "../common/person.ts";
import { HOST_VIAS, type Via } from "../common/via.ts";
import { replyWording } from "../locales/replies.ts";
import type { Validator } from "../stops/questions/spec.ts";
import type { CallExtras, Refusal } from "../stops/spec/prompt.ts";
import type { Asked } from "../stops/spec/stop.ts";
import { unbracketed } from "./options.ts";
import { readDefault, readTyped, readValue } from "./read.ts";
import { type Reading, refused } from "./reading.ts";

/** A reply that settles its request: an answer or a cancel. */
export type FinalReply = Person & {
  readonly via?: Via | undefined;
  readonly groups?: readonly string[] | undefined;
} & (
    | {
        readonly is: "answer";
        readonly value: Json;
        readonly unattended?: true;
        readonly input?: Json | undefined;
        readonly grant?: CallExtras["grant"];
      }
    | { readonly is: "cancel" }
  );

export type ReplyMeaning =
  | FinalReply
  | { readonly is: "refused"; readonly refusal: Refusal }
  | { readonly is: "defer" | "unavailable" | "free-text" };

/**
 * Works out what a host's reply means. A host can return anything, so no shape is assumed. If a reply says two things,
 * such as `defer` and `value`, the one that decides less wins. While `typing`, any text is the free response.
 */
export function readReply(reply: unknown, asked: Asked, locale: Locale, typing = false): ReplyMeaning {
  const words = replyWording[locale];
  const { cancel, defer, unavailable, value, text, default: preset, by, note, via, input, grant } = Object(reply);
  const person = { by: textOrNothing(by), note: textOrNothing(note), via: HOST_VIAS.find((each) => each === via) };
  const free = asked.control.control === "select" && asked.control.free;
  if (defer) return { is: "defer" };
  if (cancel) return { is: "cancel", ...person };
  if (unavailable) return { is: "unavailable" };
  if (free && !typing && typeof text === "string" && unbracketed(text) === "?") return { is: "free-text" };

  function read(): Reading {
    if ([value, text, preset].filter((given) => given !== undefined).length !== 1) return refused(words.notAReply);
    const given = toJson(value ?? text, "reply") ?? null;
    if (preset === true) return readDefault(asked, locale);
    if (typing && typeof given === "string") return readValue(asked, { freeText: given }, locale);
    if (value !== undefined) return readValue(asked, given, locale);
    return typeof text === "string" ? readTyped(asked, text, locale) : refused(words.notAReply);
  }

  try {
    toJson(person, "reply");
    const { value, refusal } = read();
    if (refusal) return { is: "refused", refusal };
    if (![undefined, "1h", "conversation"].includes(grant))
      return { is: "refused", refusal: { message: words.notAGrant } };
    const edit = toJson(input, "edited input");
    if (edit === undefined && input !== undefined) return { is: "refused", refusal: { message: words.notAReply } };
    // A copy, so that the host cannot change it after it was checked.
    return {
      is: "answer",
      value,
      ...person,
      grant,
      input: edit === undefined ? edit : JSON.parse(JSON.stringify(edit)),
    };
  } catch (error) {
    return { is: "refused", refusal: { message: messageOf(error) } };
  }
}

function textOrNothing(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() ? value : undefined;
}

export function isSecret({ control }: Asked): boolean {
  return control.control === "text" && control.secret === true;
}

/** Runs the caller's validator, whose output may differ from the text that is journaled. */
export async function validated(
  value: Json,
  validator: Validator | undefined,
  asked: Asked,
  locale: Locale,
): Promise<Reading<unknown>> {
  if (!validator) return { value };
  let message: string;
  try {
    const result = await validator["~standard"].validate(value);
    if (!result.issues) return { value: result.value };
    message = result.issues.map((issue) => issue.message).join(" ");
  } catch (error) {
    message = messageOf(error);
  }
  // A validator's message often quotes its input, which must not be shown if it is a secret.
  return refused(isSecret(asked) ? replyWording[locale].secretRejected : message);
}
