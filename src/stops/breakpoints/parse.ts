import type { Block, View } from "../../../renderers/view.ts";
import { didYouMean } from "../../common/checked.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { invalid, quote } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { breakpointWording } from "../../locales/breakpoints.ts";
import { describeValue, isMap } from "../spec/data.ts";
import { holdHint } from "../spec/hold.ts";
import { menuPanel } from "../spec/menu.ts";
import type { Settings } from "../spec/settings.ts";
import { askSchema, defaultMenu, type Menu, readAsk } from "./ask.ts";
import { describeCustom } from "./custom.ts";
import { MapReader } from "./map-reader.ts";
import { conforms, text } from "./shape.ts";
import { type SlipSettings, withSlipCheck } from "./slips.ts";
import type { CustomTypes } from "./spec.ts";
import { describeSuggestions, suggestionsSchema } from "./suggestions.ts";
import { TYPES, type TypeName } from "./table.ts";
import type { BreakpointType, Defaults } from "./type.ts";

const TOP_KEYS = new Set(["type", "title", "data", "ask", "suggestions", "id", "key", "volatile"]);
const READ_ELSEWHERE = ["type", "id", "key", "volatile", "blocks", "data"];
const MODIFY = /^[^\p{L}]*modif(?:y|ier)\b/iu;

/** A display-only type has no `menu` and no `labels`. */
export interface Breakpoint extends Partial<Menu> {
  /** The type's name, spelt as in `TYPES` or in the caller's own types. */
  readonly type: string;
  readonly view: View;
  /** The second menu, and the value of the option that leads to it. */
  readonly modify?: Menu & { readonly on: string };
}

export function parseBreakpoint(spec: JsonObject, given: Settings, types: CustomTypes = {}): Breakpoint {
  const name = typeName(spec.type, types);
  const custom = Object.hasOwn(types, name) ? types[name] : undefined;
  const builtIn: BreakpointType | undefined = custom ? undefined : TYPES[name as TypeName];
  if (!custom && !builtIn) throw invalid(["types", name], "is empty. Give it a describe function.");

  const settings = withSlipCheck(given, spec, builtIn);
  const { locale, warn } = settings;
  const words = breakpointWording[locale];
  for (const key in spec) {
    if (TOP_KEYS.has(key)) continue;
    settings.checkSlips();
    const hint = spec[key] == null ? "" : holdHint(key, spec[key]);
    if (hint) warn([key], `is not a known field, so it is only shown.${hint}`);
  }

  const top = new MapReader(spec, locale);
  for (const key of READ_ELSEWHERE) top.skip(key);
  top.skipBlank("ask");
  top.skipBlank("suggestions");

  const written = top.text("title");
  const title = written ?? (builtIn ? words.titles[name as TypeName] : name);
  if (written === undefined) warn(["title"], `is missing, so it is ${quote(title)}. Add one.`);
  else if (typeof spec.title !== "string") conforms(text, spec.title as Json, "title", settings);

  const data = builtIn && isMap(spec.data) ? new MapReader(spec.data, locale) : undefined;
  const suggestions = [...takeSuggestions(top, [], settings), ...takeSuggestions(data, ["data"], settings)];
  // A spec that brings its own blocks needs no data.
  if (builtIn && spec.data === undefined && spec.blocks == null) warn(["data"], "is missing. Add it.");
  const sections = custom
    ? [describeCustom(name, custom, spec.data, locale)]
    : describeBuiltIn(builtIn as BreakpointType, spec.data, data, settings);
  const interactive = (custom ?? builtIn)?.interactive !== false;
  const leftovers: Block[] = [];
  let asked: Menu | undefined;
  if (interactive) {
    if (spec.ask !== undefined) conforms(askSchema, spec.ask, "ask", settings);
    top.skip("ask");
    asked = readAsk(spec.ask, () => defaultsOf(builtIn, spec.data, locale), settings, leftovers);
  } else if (spec.ask != null) {
    warn(["ask"], `is not asked, as ${quote(name)} is only shown. Remove it, or change the type.`);
  }
  leftovers.push(...top.rest());
  sections.push(leftovers, describeSuggestions(suggestions, locale));

  const view: View = {
    icon: (custom ?? builtIn)?.icon,
    title,
    sections: sections.filter((section) => section.length > 0),
    footer: asked && [{ block: "paragraph", text: asked.menu.question, tone: "strong" }, menuPanel(asked.menu, locale)],
  };
  if (!asked) return { type: name, view };
  const { menu, labels, freeLabel } = asked;
  const breakpoint = { type: name, view, menu, labels, freeLabel };

  const second = builtIn?.modify?.(words);
  const on = second && menu.options.find(({ label }) => MODIFY.test(label))?.value;
  if (!second || !on) return breakpoint;
  return { ...breakpoint, modify: { on, ...defaultMenu(second, "Modification", settings) } };
}

function defaultsOf(type: BreakpointType | undefined, data: Json | undefined, locale: Locale): Defaults {
  const words = breakpointWording[locale];
  return (
    type?.defaults?.(isMap(data) ? data : {}, words, locale) ?? {
      question: words.question,
      options: words.defaults.map((label) => ({ label })),
    }
  );
}

function typeName(written: Json | undefined, types: CustomTypes): string {
  if (typeof written === "string" && (Object.hasOwn(types, written) || Object.hasOwn(TYPES, written))) return written;
  const names = [...new Set([...Object.keys(TYPES), ...Object.keys(types)])];
  const spelling = (name: string): string => name.trim().toLowerCase().replace(/[ _]/g, "-");
  const typed = typeof written === "string" ? spelling(written) : "";
  const name = names.find((each) => spelling(each) === typed);
  if (name !== undefined) return name;
  const hint = didYouMean(typed ? nearest(typed, names, Number.POSITIVE_INFINITY) : undefined);
  throw invalid(["type"], `Unknown type ${quote(written ?? "")}.${hint} The types are ${names.join(", ")}.`);
}

function describeBuiltIn(
  type: BreakpointType,
  value: Json | undefined,
  data: MapReader | undefined,
  settings: SlipSettings,
): Block[][] {
  if (value !== undefined) conforms(type.schema, value, "data", settings);
  if (data) return [...type.describe(data, settings), data.rest()];
  return value == null ? [] : [describeValue(value, settings.locale)];
}

/** Takes `suggestions` if it is a list. A map under that name is left to be shown as data. */
function takeSuggestions(
  reader: MapReader | undefined,
  path: readonly string[],
  settings: SlipSettings,
): readonly Json[] {
  const value = reader?.peek("suggestions");
  if (!reader || value === undefined) return [];
  if (Array.isArray(value) || path.length === 0) {
    conforms(suggestionsSchema, value, [path, "suggestions"], settings);
  }
  return reader.take("suggestions", (list) => (Array.isArray(list) ? list : undefined)) ?? [];
}
