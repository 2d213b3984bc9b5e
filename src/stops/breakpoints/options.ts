import type { Field } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";
import { describeValue, isMap } from "../spec/data.ts";
import { fold, LETTERS, toOptions, unmarked, type WrittenOption } from "../spec/menu.ts";
import type { Option, SelectInput } from "../spec/prompt.ts";
import type { Settings } from "../spec/settings.ts";
import { isEllipsis, isEmpty, textOf } from "../spec/words.ts";
import { MapReader } from "./map-reader.ts";

export const OPTIONS_PATH = ["ask", "options"];

const FREE_RESPONSE = /^[^\p{L}\d{]*(?:other(?: response| answer)?|autre(?: r(?:e\u0301?|é)ponse)?) ?(?:\.{3}|…)?$/iu;
const UNFILLED = /\{[^{}]*\}|^(?:\.{3}|…)/;
const KEY = /^(?!free$)[\p{L}\p{N}]{1,8}$/iu;

export interface Choice extends WrittenOption {
  /** True if we made the label up or it is a placeholder. A repeat of it is then numbered, and is not an error. */
  readonly generated?: boolean;
  /** The option's map, from which any members that the menu does not use are shown as data. */
  readonly reader?: MapReader;
}

export interface OptionList {
  readonly choices: readonly Choice[];
  /** The caller's own free response. */
  readonly free: SelectInput["free"];
  /** Entries that are not options, such as a bare `...`. */
  readonly nonOptions: readonly Json[];
}

/** Splits a caller's list into options, the free response and other entries. A malformed option keeps its position. */
export function readOptions(entries: readonly Json[], { locale, warn }: Settings): OptionList {
  const choices: Choice[] = [];
  const nonOptions: Json[] = [];
  let free: SelectInput["free"];
  for (const entry of entries) {
    if (entry == null) continue;
    const bare = textOf(entry, locale);
    const map = isMap(entry) && !isEmpty(entry) ? entry : undefined;
    if (!map && (bare === undefined || isEllipsis(bare))) {
      nonOptions.push(entry);
      continue;
    }
    const reader = new MapReader(map ?? {}, locale);
    const written = bare ?? reader.text("label") ?? reader.text("title") ?? reader.text("name") ?? "";
    const description = reader.text("description");
    reader.skipBlank("key", "recommended");
    const name = unmarked(written).trim();
    if (FREE_RESPONSE.test(name)) {
      const others = reader.remaining();
      if (free) warn(OPTIONS_PATH, "lists the free response twice. Keep one.");
      if (free && description) others.unshift(["description", description]);
      if (others.length > 0) nonOptions.push(Object.fromEntries(others));
      free ??= { label: written, description };
      continue;
    }
    const label = name ? written : `Option ${choices.length + 1} ${written}`.trim();
    const recommended = reader.take("recommended", (flag) => (typeof flag === "boolean" ? flag : undefined));
    choices.push({ label, description, recommended, generated: !name || UNFILLED.test(name), reader });
  }
  return { choices, free, nonOptions };
}

/** Gives each choice its key, which is also its value. Generated labels that repeat are numbered. */
export function withKeys(choices: readonly Choice[], { warn }: Settings): Option[] {
  const keys = ownKeys(choices, warn);
  let seen: Set<string> | undefined;
  const written = choices.map(({ label, description, recommended, generated }, index): WrittenOption => {
    if (generated) {
      seen ??= new Set(choices.flatMap((choice) => (choice.generated ? [] : unmarked(choice.label).trim())));
      let name = unmarked(label).trim();
      while (!name || seen.has(name)) {
        label += ` (${index + 1})`;
        name = unmarked(label).trim();
      }
      seen.add(name);
    }
    return { label, description, recommended, key: keys?.[index], value: keys?.[index] ?? LETTERS.charAt(index) };
  });
  return toOptions(written, OPTIONS_PATH);
}

/** What the caller wrote in the list that the menu does not show. */
export function leftoverFields(
  { choices, nonOptions }: OptionList,
  options: readonly Option[],
  { locale }: Settings,
): Field[] {
  const fields: Field[] = [];
  choices.forEach(({ reader }, index) => {
    const blocks = reader?.others();
    if (blocks?.length) fields.push({ label: `Option ${options[index]?.key}`, value: "", blocks });
  });
  if (nonOptions.length > 0) fields.push({ label: "Options", value: "", blocks: describeValue(nonOptions, locale) });
  return fields;
}

function ownKeys(choices: readonly Choice[], warn: Settings["warn"]): string[] | undefined {
  if (choices.every(({ reader }) => reader?.peek("key") == null)) return undefined;
  const keys = choices.map(({ reader }) => {
    const key = reader?.peek("key");
    return typeof key === "string" || typeof key === "number" ? String(key) : "";
  });
  if (keys.every((key) => KEY.test(key)) && new Set(keys.map(fold)).size === keys.length) {
    for (const { reader } of choices) reader?.skip("key");
    return keys;
  }
  warn(OPTIONS_PATH, 'are lettered. To use keys, give each its own, of 1 to 8 letters or digits and not "free".');
  return undefined;
}
