import type { Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import { replyWording } from "../locales/replies.ts";
import { fold, unmarked } from "../stops/spec/menu.ts";
import type { Option } from "../stops/spec/prompt.ts";
import { halfWidth } from "./half-width.ts";
import { type Reading, refused } from "./reading.ts";

/** Whether it has a word that reads as a number: `20`, `$5` or `v2`, but not `S3`. */
function hasNumber(text: string): boolean {
  // The first test spares most menus the second, whose Unicode property takes time to load.
  return /\d/.test(text) && /(?:^|\s)[^\p{L}\s]*v?\d/iu.test(text);
}

/** `( b )`, `[B]` and `b)` all give `b`. */
export function unbracketed(text: string): string {
  const trimmed = text.trim();
  const start = /^[[(<{]/.test(trimmed) ? 1 : 0;
  return trimmed.slice(start, /[\])>}]$/.test(trimmed) ? -1 : undefined).trim();
}

/** Finds the option that typed text names: by key, by number or by whole label. Undefined if it names none. */
export function optionFinder(
  options: readonly Option[],
  locale: Locale,
): (text: string) => Reading<Option> | undefined {
  const words = replyWording[locale];
  const byKey = new Map<string, Set<Option>>();
  const byLabel = new Map<string, Set<Option>>();
  const add = (names: Map<string, Set<Option>>, name: string, option: Option): void => {
    names.set(fold(name), (names.get(fold(name)) ?? new Set<Option>()).add(option));
  };
  const mark = positionMark(options);
  // Positions are not shown. Among 10, 20 and 50, a `2` is more likely a slip, or a wish for two, than the second.
  const numeric = options.some(({ key, label }) => hasNumber(halfWidth(`${key} ${label}`)));
  options.forEach((option, index) => {
    add(byKey, option.key, option);
    if (!numeric) add(byKey, String(index + 1), option);
    // `#3` selects by position. When the labels are numbers, it may be the only unambiguous way to pick one.
    add(byKey, `#${index + 1}`, option);
    add(byKey, mark + (index + 1), option);
    add(byLabel, option.label, option);
    add(byLabel, option.value, option);
  });

  const find = (text: string): Reading<Option> | undefined => {
    const bare = unbracketed(text);
    const spellings = [text.trim(), unmarked(text).trim(), bare];
    const labelled = spellings.map((spelling) => byLabel.get(fold(spelling))).find(Boolean) ?? [];
    const exact = [...labelled].filter(({ label }) => spellings.includes(label));
    const [option, ...others] = new Set([...(byKey.get(fold(bare)) ?? []), ...(exact.length > 0 ? exact : labelled)]);
    if (!option) return undefined;
    if (others.length === 0) return { value: option };
    const picks = [option, ...others]
      .slice(0, 5)
      .map((each) => `${mark}${options.indexOf(each) + 1} (${quote(each.label)})`);
    return refused(words.ambiguous(quote(bare), picks.join(words.or)));
  };
  return (text) => find(text) ?? find(halfWidth(text));
}

/** The prefix that selects by position: `#`, or `##` and so on if the labels themselves look like `#12`. */
function positionMark(options: readonly Option[]): string {
  const names = options.flatMap(({ key, label, value }) => [key, label, value]);
  const taken = new Set(names.map((name) => /^#+(?=\d+$)/.exec(fold(name))?.[0]));
  let mark = "#";
  while (taken.has(mark)) mark += "#";
  return mark;
}

/** Finds the option whose value was sent. A key may come in either case, and a number or a boolean as itself. */
export function valueFinder(options: readonly Option[]): (value: Json) => Option | undefined {
  const byValue = new Map(options.map((option) => [option.value, option]));
  return (value) => {
    if (typeof value === "object") return undefined;
    const keyed = byValue.get(String(value).toUpperCase());
    return byValue.get(String(value)) ?? (keyed?.key === keyed?.value ? keyed : undefined);
  };
}
