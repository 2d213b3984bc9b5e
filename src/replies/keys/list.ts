import type { Locale } from "../../common/locale.ts";
import { normalize } from "../../common/normalize.ts";
import { fold } from "../../stops/spec/menu.ts";
import type { MultiselectInput, Option, SelectInput } from "../../stops/spec/prompt.ts";
import { halfWidth } from "../half-width.ts";
import { optionFinder } from "../options.ts";
import type { Key } from "./state.ts";

const PAGE = 10;

/** Where a key moves the cursor in a list, from -1 when no row is selected. Undefined for other keys. */
export function moved(cursor: number, count: number, { name }: Key): number | undefined {
  const last = count - 1;
  if (name === "down" || name === "tab") return count === 0 ? -1 : (cursor + 1) % count;
  if (name === "up" || name === "backTab") return cursor <= 0 ? last : cursor - 1;
  if (name === "pageDown") return Math.min(cursor + PAGE, last);
  if (name === "pageUp") return Math.min(Math.max(cursor - PAGE, 0), last);
  if (name === "home") return Math.min(0, last);
  return name === "end" ? last : undefined;
}

interface Found {
  readonly shown: readonly Option[];
  /** The row that the text names in full, or -1. */
  readonly cursor: number;
  /** Says how to tell them apart, if the text names several. */
  readonly ambiguity?: string | undefined;
}

/** Reads text that is typed over a list. A filtered list shows no keys, so there only a whole label names a row. */
export function searcher({ options, filter }: SelectInput | MultiselectInput, locale: Locale): (text: string) => Found {
  let find: ReturnType<typeof optionFinder> | undefined;
  let texts: string[] | undefined;
  return (text) => {
    const whole = plain(text);
    if (whole === "") return { shown: options, cursor: -1 };
    if (!filter) {
      find ??= optionFinder(options, locale);
      const { value, refusal } = find(text) ?? {};
      return { shown: options, cursor: value ? options.indexOf(value) : -1, ambiguity: refusal?.message };
    }
    texts ??= options.map(({ label, description }) => `${plain(label)}\n${plain(description ?? "")}`);
    const words = whole.split(/\s+/);
    const exact: Option[] = [];
    const partial: Option[] = [];
    for (const [at, option] of options.entries()) {
      const within = texts[at] ?? "";
      if (words.every((word) => within.includes(word))) (plain(option.label) === whole ? exact : partial).push(option);
    }
    // Labels may differ only in case or accents, and then the spelling decides.
    const cursor = exact.length === 1 ? 0 : exact.findIndex(({ label }) => label === text.trim());
    return { shown: exact.concat(partial), cursor };
  };
}

/** Text without its case, its accents and the spaces around it. */
export function plain(text: string): string {
  return normalize(fold(halfWidth(text)), "NFD").replace(/[\u0300-\u036f]/g, "");
}
