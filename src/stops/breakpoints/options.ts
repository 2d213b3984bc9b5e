import type { Field } from "../../../renderers/view.ts";
import { isObject, type Json, type JsonObject } from "../../common/json.ts";
import { describeValue } from "../spec/data.ts";
import { fold, KEY, LETTERS, refuseRepeats, unmarked, type WrittenOption } from "../spec/menu.ts";
import type { Option, SelectInput } from "../spec/prompt.ts";
import type { Settings } from "../spec/settings.ts";
import { isEllipsis, isEmpty, textOf } from "../spec/words.ts";
import { MapReader } from "./map-reader.ts";

export const OPTIONS_PATH = ["ask", "options"];

const UNFILLED = /\{[^{}]*\}|^(?:\.{3}|…)/;

export interface Choice {
  /** As the caller wrote it, or as we made it up. */
  readonly label: string;
  /** The label without its "(Recommended)". */
  readonly shown: string;
  readonly description: string | undefined;
  readonly recommended: boolean;
  /** True if we made the label up. */
  readonly generated: boolean;
  /** The option's map, from which any members that the menu does not use are shown as data. */
  readonly reader: MapReader | undefined;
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
    if (bare === undefined ? !isObject(entry) || isEmpty(entry) : isEllipsis(bare)) {
      nonOptions.push(entry);
      continue;
    }
    const reader = new MapReader(bare === undefined ? (entry as JsonObject) : {}, locale);
    const written = bare ?? reader.text("label") ?? reader.text("title") ?? reader.text("name") ?? "";
    const description = reader.text("description");
    reader.skipBlank("key");
    reader.skipBlank("recommended");
    const shown = unmarked(written);
    const name = shown.trim();
    if (isFreeResponse(name)) {
      const others = reader.remaining();
      if (free) warn(OPTIONS_PATH, "lists the free response twice. Keep one.");
      if (free && description) others.unshift(["description", description]);
      if (others.length > 0) nonOptions.push(Object.fromEntries(others));
      free ??= { label: written, description };
      continue;
    }
    const recommended = reader.take("recommended", (flag) => (typeof flag === "boolean" ? flag : undefined)) ?? false;
    const choice = { label: written, shown, description, recommended, generated: !name, reader };
    choices.push(name ? choice : relabelled(choice, `Option ${choices.length + 1} ${written}`.trim()));
  }
  return { choices, free, nonOptions };
}

export function defaultChoice({ label, description }: WrittenOption): Choice {
  return {
    label,
    shown: unmarked(label),
    description: description ?? undefined,
    recommended: false,
    generated: true,
    reader: undefined,
  };
}

function relabelled(choice: Choice, label: string): Choice {
  return { ...choice, label, shown: unmarked(label) };
}

/** Gives each choice its key, which is also its value. */
export function withKeys(choices: readonly Choice[], { warn }: Settings): Option[] {
  const keys = ownKeys(choices, warn);
  return distinct(choices).map(({ label, shown, description, recommended }, index): Option => {
    const key = keys?.[index] ?? LETTERS.charAt(index);
    return { key, label: shown, description, recommended: recommended || shown !== label, value: key };
  });
}

/** Numbers a label that repeats, if we made it up or it is a placeholder. Any other repeat is an error. */
function distinct(choices: readonly Choice[]): readonly Choice[] {
  const names = choices.map(({ shown }) => shown.trim());
  if (names.every((name, index) => name !== "" && names.indexOf(name) === index)) return choices;
  const isOwn = ({ generated, shown }: Choice): boolean => !generated && !UNFILLED.test(shown.trim());
  const seen = new Set(["", ...choices.filter(isOwn).map(({ shown }) => shown.trim())]);
  const numbered = choices.map((written, index) => {
    let choice = written;
    if (isOwn(choice)) return choice;
    while (seen.has(choice.shown.trim())) choice = relabelled(choice, `${choice.label} (${index + 1})`);
    seen.add(choice.shown.trim());
    return choice;
  });
  refuseRepeats(numbered, ({ shown }) => shown, "label", OPTIONS_PATH);
  return numbered;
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
  if (keys.every((key) => KEY.test(key) && fold(key) !== "free") && new Set(keys.map(fold)).size === keys.length) {
    for (const { reader } of choices) reader?.skip("key");
    return keys;
  }
  warn(OPTIONS_PATH, 'are lettered. To use keys, give each its own, of 1 to 8 letters or digits and not "free".');
  return undefined;
}

function isFreeResponse(label: string): boolean {
  // The first test spares most menus the second, whose Unicode property takes time to load.
  return (
    /other|autre/i.test(label) &&
    /^[^\p{L}\d{]*(?:other(?: response| answer)?|autre(?: r(?:e\u0301?|é)ponse)?) ?(?:\.{3}|…)?$/iu.test(label)
  );
}
