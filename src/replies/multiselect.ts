import type { Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import { questionWording } from "../locales/questions.ts";
import { replyWording } from "../locales/replies.ts";
import { fold } from "../stops/spec/menu.ts";
import type { MultiselectInput, Option } from "../stops/spec/prompt.ts";
import { halfWidth } from "./half-width.ts";
import { optionFinder, valueFinder } from "./options.ts";
import { asJson, type Reading, refused } from "./reading.ts";

type Multiselect = Omit<MultiselectInput, "hint">;

/** The answer is in the options' order, so that every host gives the same one. */
export function readSelections({ options, min, max }: Multiselect, values: Json, locale: Locale): Reading {
  const words = replyWording[locale];
  if (!Array.isArray(values)) return refused(words.notAList);
  const find = valueFinder(options);
  const picked = new Set<Option>();
  for (const value of values) {
    const option = find(value);
    if (!option) return refused(words.notAnOption(quote(value)));
    if (picked.has(option)) return refused(words.twice(quote(option.label)));
    picked.add(option);
  }
  if (picked.size < min || picked.size > max) {
    return refused(words.count(questionWording[locale].between(min, max), picked.size));
  }
  return { value: options.filter((option) => picked.has(option)).map(({ value }) => value) };
}

export function readTypedSelections(control: Multiselect, text: string, locale: Locale): Reading {
  // A label may hold full-width commas of its own, so the text is first read as it was typed.
  const asTyped = readList(control, text, locale);
  const narrow = halfWidth(text).replaceAll("、", ",");
  return asTyped.refusal && narrow !== text ? readList(control, narrow, locale) : asTyped;
}

function readList(control: Multiselect, text: string, locale: Locale): Reading {
  const words = replyWording[locale];
  const find = optionFinder(control.options, locale);
  const list = find(text) ? undefined : asJson(text);
  if (Array.isArray(list) && list.every((item) => typeof item === "string"))
    return readSelections(control, list, locale);
  if (!find(text) && words.none.includes(fold(text))) return readSelections(control, [], locale);

  const pieces = text.split(find(text) || text.includes(",") ? "," : /\s+/);
  const names = control.options.flatMap(({ label, value }) => [label, value]);
  const lengths = [...new Set(names.map((name) => name.split(",").length))].sort((a, b) => b - a);
  const values: string[] = [];
  for (let start = 0; start < pieces.length; ) {
    // A label may hold commas itself, so the longest run of pieces that names an option wins.
    const fits = (length: number): unknown =>
      length > 1 && start + length <= pieces.length && find(pieces.slice(start, start + length).join(","));
    const end = start + (lengths.find(fits) ?? 1);
    const run = pieces.slice(start, end);
    const typed = run.join(",").trim();
    start = end;
    if (!typed) continue;
    const found = find(typed);
    if (!found) return refused(words.notAnOption(quote(typed)));
    if (found.refusal) return found;
    if (run.length > 1 && run.every(find)) return refused(words.twoReadings(quote(typed)));
    if (values.push(found.value.value) > control.options.length) break;
  }
  return values.length > 0 ? readSelections(control, values, locale) : refused(words.empty);
}
