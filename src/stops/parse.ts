import * as v from "valibot";
import { checked, didYouMean, slipHint } from "../common/checked.ts";
import { isObject, type JsonObject } from "../common/json.ts";
import { toJson } from "../common/limits.ts";
import { LOCALES, type Locale } from "../common/locale.ts";
import { invalid, located, quote } from "../common/messages.ts";
import { nearest } from "../common/nearest.ts";
import type { CustomTypes } from "./breakpoints/spec.ts";
import { breakpointStop } from "./breakpoints/stop.ts";
import { callStop } from "./calls/stop.ts";
import { isCall } from "./spec/call.ts";
import { commonEntries } from "./spec/common.ts";
import { isHold, readHold, withHold } from "./spec/hold.ts";
import { withKeyDrawn } from "./spec/key.ts";
import type { Matcher, Settings } from "./spec/settings.ts";
import type { Stop } from "./spec/stop.ts";
import { KINDS, TIERS } from "./table.ts";

export interface ParseOptions {
  readonly locale?: Locale | undefined;
  readonly types?: CustomTypes | undefined;
  readonly strict?: boolean | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
  /** Checks a checkpoint against a registry, and fills in what the registry supplies. */
  readonly register?: ((spec: JsonObject) => JsonObject) | undefined;
  /** For a spec that was stored in journal format 1, where `hold` and `call` are plain data. */
  readonly format1?: boolean | undefined;
  /** What to draw in place of a key that holdpoint made up, where "" is nothing. */
  readonly shownKey?: string | undefined;
  /** Passed in, so that a bundle which only draws need not hold it. */
  readonly newMatcher?: (() => Matcher) | undefined;
}

export interface Parsed {
  /** The spec's `id`, or else its type, tier or kind. */
  readonly id: string;
  readonly key: string | undefined;
  readonly volatile: readonly string[];
  /** The spec as written, with its tier or kind normalised and with any fields that a registry supplies. */
  readonly spec: JsonObject;
  readonly stop: Stop;
}

const FAMILIES = ["type", "tier", "kind"] as const;
const commonSchema = v.object(commonEntries);

export function localeOf(locale: unknown = "en"): Locale {
  if (LOCALES.includes(locale as Locale)) return locale as Locale;
  throw invalid(["locale"], `must be ${LOCALES.join(" or ")}, not ${quote(locale)}.`);
}

/** The spec as JSON, within the limits. */
export function specJson(spec: unknown): JsonObject {
  const json = toJson(spec, "spec");
  if (isObject(json)) return json;
  throw invalid([], `A spec is a map with a type, a tier or a kind, not ${quote(json ?? null)}.`);
}

export function parseSpec(json: JsonObject, options: ParseOptions): Parsed {
  return parseWith(callStop, json, options);
}

/** The parser of tool calls is passed in, so that a bundle which draws none can leave it out. */
export function parseWith(parseCall: typeof callStop, json: JsonObject, options: ParseOptions): Parsed {
  const { locale, types, strict, onWarning, register, format1, shownKey, newMatcher } = options;
  const settings: Settings = {
    locale: localeOf(locale),
    matches: newMatcher?.(),
    unheard: !strict && !onWarning,
    warn(path, message) {
      if (strict) throw invalid(path, message);
      onWarning?.(located(path, message));
    },
  };
  const family = FAMILIES.find((name) => json[name] != null);
  // A second family is an error only if it names a real tier or kind. Any other value is just an extra field.
  const other =
    (family === "type" && isIn(TIERS, json.tier) && "tier") || (family !== "kind" && isIn(KINDS, json.kind) && "kind");
  if (!family) {
    const hint = FAMILIES.map((name) => slipHint(name, json)).find(Boolean) ?? "";
    throw invalid([], `The spec needs a type (a breakpoint), a tier (a checkpoint) or a kind (a question).${hint}`);
  }
  if (other) throw invalid([other], `cannot stand beside ${family}. A spec has one of type, tier and kind.`);
  const hasCommon = (json.id ?? json.key ?? json.volatile ?? json.blocks) != null;
  const { id, key, volatile, blocks } = hasCommon ? checked(commonSchema, json) : {};

  const hold = !format1 && isHold(json.hold) ? json.hold : undefined;
  const call = !format1 && family === "tier" && isCall(json.call) ? json.call : undefined;
  const enforced = [hold && "hold", call && "call"].filter(Boolean);
  const loose = volatile?.findIndex((path) => enforced.includes(path.split(".", 1)[0])) ?? -1;
  if (loose >= 0) throw invalid(["volatile", loose], "names what is enforced, so it cannot be volatile.");

  let spec = json;
  let stop: Stop;
  if (family === "type") stop = breakpointStop(without(json, enforced), blocks ?? [], settings, types);
  else {
    const [name, { parse }] = lookUp(family === "tier" ? TIERS : KINDS, family, json[family]);
    if (json[family] !== name) spec = { ...json, [family]: name };
    if (family === "tier" && register) spec = register(spec);
    stop = call ? parseCall(call, without(spec, enforced), parse, settings) : parse(without(spec, enforced), settings);
  }
  if (hold) stop = withHold(stop, readHold(hold, stop), settings.locale);
  stop = withKeyDrawn(stop, shownKey ?? key, settings.locale);
  return { id: id ?? String(spec[family]), key: key ?? undefined, volatile: volatile ?? [], spec, stop };
}

function without(spec: JsonObject, keys: readonly unknown[]): JsonObject {
  return keys.length === 0 ? spec : Object.fromEntries(Object.entries(spec).filter(([key]) => !keys.includes(key)));
}

function spelling(written: unknown): string {
  return typeof written === "string" ? written.replace(/[\s_-]/g, "").toLowerCase() : "";
}

function entryIn<Entry>(table: Readonly<Record<string, Entry>>, written: unknown): [string, Entry] | undefined {
  if (typeof written === "string" && Object.hasOwn(table, written)) return [written, table[written] as Entry];
  return Object.entries(table).find(([name]) => spelling(name) === spelling(written));
}

function isIn(table: Readonly<Record<string, unknown>>, written: unknown): boolean {
  return written != null && entryIn(table, written) !== undefined;
}

function lookUp<Entry>(table: Readonly<Record<string, Entry>>, field: string, written: unknown): [string, Entry] {
  const entry = entryIn(table, written);
  if (entry) return entry;
  const names = Object.keys(table);
  const hint = didYouMean(nearest(spelling(written), names, 3));
  throw invalid([field], `Unknown ${field} ${quote(written)}.${hint} The ${field}s are ${names.join(", ")}.`);
}
