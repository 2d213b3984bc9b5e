import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import { invalid, quote } from "../../common/messages.ts";
import { alsoReads } from "../../common/slips.ts";
import { breakpointWording } from "../../locales/breakpoints.ts";
import { isMap } from "../spec/data.ts";
import { LETTERS } from "../spec/menu.ts";
import type { SelectInput } from "../spec/prompt.ts";
import type { Settings } from "../spec/settings.ts";
import { fieldsBlock, MapReader } from "./map-reader.ts";
import {
  type Choice,
  defaultChoice,
  leftoverFields,
  OPTIONS_PATH,
  type OptionList,
  readOptions,
  withKeys,
} from "./options.ts";
import { figure, optionalText, text } from "./shape.ts";
import type { Defaults } from "./type.ts";

const USUAL_LIMIT = 3;
const HEADER_LENGTH = 12;

const optionSchema = alsoReads(
  v.object({ label: text, description: optionalText, key: v.optional(figure), recommended: v.optional(v.boolean()) }),
  { title: text, name: text },
);

export const askSchema = alsoReads(
  v.object({
    question: text,
    header: optionalText,
    options: v.optional(v.array(optionSchema)),
    maxOptions: v.optional(figure),
  }),
  { multiSelect: v.boolean() },
);

export interface Menu {
  /** Each option's value is its key. */
  readonly menu: Omit<SelectInput, "hint">;
  /** The options' labels, exactly as the caller wrote them. */
  readonly labels: readonly string[];
  /** What the caller gets as the label of a free response. */
  readonly freeLabel: string;
}

/** Returns the menu, and adds whatever else `ask` holds to `leftovers`. */
export function readAsk(
  value: Json | undefined,
  defaults: () => Defaults,
  settings: Settings,
  leftovers: Block[],
): Menu {
  const ask = new MapReader(asMap(value), settings.locale);
  const multiSelect = ask.peek("multiSelect");
  if (multiSelect === false) ask.skip("multiSelect");
  else if (multiSelect) settings.warn(["ask", "multiSelect"], "is ignored. Use a multiChoice question.");
  ask.skipBlank("multiSelect");
  ask.skipBlank("options");
  ask.skipBlank("maxOptions");

  const entries = ask.take("options", (list) => (Array.isArray(list) ? list : undefined));
  const listed = readOptions(entries ?? [], settings);
  const limit = limitOf(ask, settings);
  if (listed.choices.length > limit) throw tooMany(listed.choices.length, limit);
  const given = listed.choices.length > 0;
  if (entries && !given) settings.warn(OPTIONS_PATH, "has no option, so the defaults are offered.");

  const fallback = given ? undefined : defaults();
  const question = ask.text("question") ?? fallback?.question ?? breakpointWording[settings.locale].question;
  const choices = fallback ? defaultChoices(fallback) : listed.choices;
  const asked = menuOf(question, cut(ask.text("header"), settings), choices, listed.free, settings);
  const fields = leftoverFields(listed, asked.menu.options, settings);
  leftovers.push(...fieldsBlock(fields), ...ask.others());
  return asked;
}

export function defaultMenu(defaults: Defaults, header: string, settings: Settings): Menu {
  return menuOf(defaults.question, header, defaultChoices(defaults), undefined, settings);
}

function defaultChoices({ options }: Defaults): Choice[] {
  if (options.length > LETTERS.length) throw tooMany(options.length, LETTERS.length);
  return options.map(defaultChoice);
}

function menuOf(
  question: string,
  header: string | undefined,
  choices: readonly Choice[],
  ownFree: OptionList["free"],
  settings: Settings,
): Menu {
  const options = withKeys(choices, settings);
  const words = breakpointWording[settings.locale];
  const free = ownFree ?? { label: words.free };
  return {
    menu: { control: "select", question, header, options, free },
    labels: choices.map(({ label }) => label),
    freeLabel: ownFree?.label ?? words.freeSelected,
  };
}

/** A bare list is the options, and any other bare value the question. */
function asMap(ask: Json | undefined): JsonObject {
  if (isMap(ask)) return ask;
  return Array.isArray(ask) ? { options: ask } : { question: ask };
}

function limitOf(ask: MapReader, { warn }: Settings): number {
  const limit = ask.take("maxOptions", (value) => {
    const number = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
    if (!Number.isInteger(number) || number < 1 || number > LETTERS.length) {
      warn(["ask", "maxOptions"], `should be a whole number up to ${LETTERS.length}, not ${quote(value)}.`);
    }
    return number >= 1 ? Math.floor(number) : undefined;
  });
  return Math.min(Math.max(limit ?? 0, USUAL_LIMIT), LETTERS.length);
}

function tooMany(count: number, limit: number): Error {
  const fix =
    count > LETTERS.length
      ? `ask.maxOptions raises the limit only to ${LETTERS.length}: list fewer, or use a choice question.`
      : `Set ask.maxOptions to ${count} to raise the limit.`;
  return invalid(OPTIONS_PATH, `Maximum ${limit} options + 1 free response, but there are ${count}. ${fix}`);
}

let segmenter: Intl.Segmenter | undefined;

function cut(header: string | undefined, { warn }: Settings): string | undefined {
  if (header === undefined || header.length <= HEADER_LENGTH) return header;
  segmenter ??= new Intl.Segmenter();
  let kept = "";
  let count = 0;
  // Segmenting takes quadratic time, so it gets only as much as twelve of the longest emoji could need.
  for (const { segment } of segmenter.segment(header.slice(0, 512))) {
    if (count++ === HEADER_LENGTH) break;
    kept += segment;
  }
  if (kept !== header) warn(["ask", "header"], `is over ${HEADER_LENGTH} characters, so it is cut to ${quote(kept)}.`);
  return kept;
}
