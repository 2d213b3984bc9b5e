import * as v from "valibot";
import { ableCount } from "../../../machines/people.ts";
import type { Approvers } from "../../../machines/terms.ts";
import type { Block } from "../../../renderers/view.ts";
import { checked, didYouMean } from "../../common/checked.ts";
import { durationMs } from "../../common/duration.ts";
import { isObject, type Json } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { invalid, type Path, quote } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { holdWording } from "../../locales/holds.ts";
import { redrawn } from "./redraw.ts";
import type { Stop } from "./stop.ts";

/** What is enforced on a stop's requests: until when they can be answered, and by whom. */
export interface Hold extends Approvers {
  /** Such as `30m` (s, m, h or d) from when the stop is first asked, or an ISO 8601 time with its zone. */
  readonly deadline?: string | undefined;
}

/** How far a request with a hold has got. */
export interface HoldProgress {
  /** Its deadline, in ISO 8601. */
  readonly expires?: string | undefined;
  /** Who has said yes so far, where it takes several. */
  readonly approvals?: readonly string[] | undefined;
}

const MOST_NAMES = 1000;
const TEN_YEARS = 3653 * 86_400_000;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

const name = v.pipe(
  v.string(),
  v.check((text) => text.trim() !== "" && text.length <= 256, "must be a name of 1 to 256 characters."),
);
const names = v.pipe(v.array(name), v.maxLength(MOST_NAMES, "lists over 1,000 names. List fewer."));

export const holdSchema = v.object({
  deadline: v.optional(
    v.pipe(
      v.string("must be text such as 30m, since a number has no unit."),
      v.check(
        isDeadline,
        "must be a time span such as 90s, 30m, 4h or 2d, or an ISO time with its zone, such as 2030-01-31T17:00:00Z.",
      ),
    ),
  ),
  approvers: v.optional(v.pipe(names, v.minLength(1, "is empty, so nobody could answer. List someone, or remove it."))),
  except: v.optional(names),
  quorum: v.optional(v.pipe(v.number(), v.integer("must be a whole number."), v.minValue(1, "must be at least 1."))),
});

const KEYS = Object.keys(holdSchema.entries);

export function isDeadline(text: string): boolean {
  const span = durationMs(text);
  return span === undefined ? isIsoTime(text) : span > 0 && span <= TEN_YEARS;
}

/** Whether this is a real time, written in ISO 8601 with its zone. */
export function isIsoTime(text: string): boolean {
  const [, day] = ISO_TIME.exec(text) ?? [];
  // Engines read 30 February as a day in March.
  return day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day);
}

/** When a deadline falls, in ISO 8601, for a stop that is first asked at `now`. */
export function expiryOf(deadline: string, now: number): string {
  const span = durationMs(deadline);
  return new Date(span === undefined ? deadline : now + span).toISOString();
}

/** Whether a spec's `hold` is ours. With none of our keys, it is the author's own data. */
export function isHold(value: unknown): boolean {
  return isObject(value) && KEYS.some((key) => value[key] !== undefined);
}

/** Checks a hold against its stop. Every fault is an error, since it would otherwise look enforced and not be. */
export function readHold(written: Json | undefined, stop: Stop): Hold {
  const stray = Object.entries(written as object).find(
    ([key, value]) => value !== undefined && !KEYS.includes(key),
  )?.[0];
  if (stray)
    throw invalid(["hold", stray], `is not enforced.${didYouMean(keyMeantBy(stray))} A hold has ${KEYS.join(", ")}.`);
  const hold: Hold = checked(holdSchema, written, ["hold"]);
  const { approvers, except, quorum } = hold;
  const asksPerson = stop.ask && stop.rules?.requires?.every((requirement) => requirement === "check") !== true;
  if (!stop.ask) throw invalid(["hold"], "has no effect on a stop that asks nothing. Remove it.");
  if (!asksPerson && (approvers ?? except ?? quorum) !== undefined) {
    throw invalid(["hold"], "names people, but this MUST requires only its check. Add `confirm: true`.");
  }
  if (quorum !== undefined && stop.name !== "MUST")
    throw invalid(["hold", "quorum"], "is only for a MUST. Remove it, or make this a MUST.");
  refuseTooFewApprovers(hold, ["hold"]);
  return hold;
}

/** `path` is where the hold is written. */
export function refuseTooFewApprovers(hold: Hold, path: Path): void {
  const [able, quorum] = [ableCount(hold), hold.quorum ?? 1];
  if (able >= quorum) return;
  throw invalid([...path, "approvers"], `leaves ${able} who may approve, and it takes ${quorum}. List more people.`);
}

/** What to add to the warning about a top-level key that is only shown, if it was probably meant to be enforced. */
export function holdHint(key: string, value: unknown): string {
  if (key === "hold") {
    const slip = Object.keys(isObject(value) ? value : {}).find(keyMeantBy);
    if (slip) return ` Nothing in it is enforced. For ${quote(slip)}, did you mean "${keyMeantBy(slip)}"?`;
    return ` To be enforced, it needs one of ${KEYS.join(", ")}${isObject(value) ? "" : ", in a map"}.`;
  }
  if (isHold(value) && nearest(key, ["hold"], 2)) return didYouMean("hold");
  const meant = /^(timeout|expires)$/i.test(key) ? "deadline" : KEYS.find((each) => each === key.toLowerCase());
  return meant ? ` To enforce it, write it as hold.${meant}.` : "";
}

/** The key of a hold that this word is a misspelling of, or another name for. */
function keyMeantBy(word: string): string | undefined {
  return /^(timeout|expires)$/i.test(word) ? "deadline" : nearest(word, KEYS, 2);
}

/** The same stop with its hold, which each view shows last. */
export function withHold(stop: Stop, hold: Hold, locale: Locale): Stop {
  const held = redrawn(stop, (view) => ({ ...view, sections: [...view.sections, holdSection(hold, locale)] }));
  return Object.assign(held, { hold });
}

/** A hold as a person reads it. A request adds the fixed time of its deadline, and who has said yes so far. */
export function holdSection(hold: Hold & HoldProgress, locale: Locale): Block[] {
  const { deadline, approvers, except, quorum = 1, expires, approvals } = hold;
  const words = holdWording[locale];
  const due = expires?.replace(/\.\d+Z$/, "Z") ?? (deadline && durationMs(deadline) ? words.after(deadline) : deadline);
  const values = [
    [words.approvers, approvers?.join(", ")],
    [words.except, except?.join(", ")],
    [words.quorum, quorum > 1 ? words.people(quorum) : undefined],
    [words.approvals, approvals?.join(", ")],
    [words.deadline, due],
  ] as const;
  return [{ block: "fields", fields: values.flatMap(([label, value]) => (value ? { label, value } : [])) }];
}
