import type { Item, Panel, Text } from "../../../renderers/view.ts";
import type { Locale } from "../../common/locale.ts";
import type { Path } from "../../common/messages.ts";
import { invalid, quote } from "../../common/messages.ts";
import { normalize } from "../../common/normalize.ts";
import { menuWording } from "../../locales/menu.ts";
import type { Option, SelectInput } from "./prompt.ts";

/** An option as the caller wrote it. Its value is its label unless it has one. */
export interface WrittenOption {
  readonly label: string;
  readonly description?: string | null | undefined;
  readonly key?: string | null | undefined;
  readonly value?: string | undefined;
  readonly recommended?: boolean | null | undefined;
}

const RECOMMENDED = /\((?:recommended|recommand[eé]e?)\)/gi;

export const KEY = /^[\p{L}\p{N}]{1,8}$/u;
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Normalises a label or a key for comparison, ignoring case, surrounding spaces and Unicode form. */
export function fold(text: string): string {
  return normalize(text.trim()).toLowerCase();
}

/** A label without its "(Recommended)". One that has none comes back as it is. */
export function unmarked(label: string): string {
  const at = label.includes("(") ? label.search(RECOMMENDED) : -1;
  if (at < 0) return label;
  const rest = label.slice(label.indexOf(")", at) + 1);
  if (!rest) return label.slice(0, at).trim();
  return `${label.slice(0, at).trimEnd()} ${rest.replace(RECOMMENDED, "").trim()}`.trim();
}

/** Gives each option its key, and reads "(Recommended)" out of its label. Past Z, the keys are numbers. */
export function toOptions(written: readonly WrittenOption[], path: Path): Option[] {
  const ownKeys = written.some(({ key }) => key != null);
  const options = written.map((option, index): Option => {
    const label = unmarked(option.label);
    if (label.trim() === "") throw invalid([...path, index], "has no label. Give it one.");
    if (ownKeys && !KEY.test(option.key ?? "")) {
      throw invalid([...path, index], "needs a key of 1 to 8 letters or digits. Give one to every option, or to none.");
    }
    return {
      key: option.key ?? (written.length <= LETTERS.length ? LETTERS.charAt(index) : String(index + 1)),
      label,
      description: option.description ?? undefined,
      recommended: option.recommended === true || label !== option.label,
      value: option.value ?? option.label,
    };
  });
  refuseRepeats(options, ({ label }) => label, "label", path);
  refuseRepeats(options, ({ value }) => value, "value", path);
  if (ownKeys) refuseRepeats(options, ({ key }) => fold(key), "key", path);
  return options;
}

export function refuseRepeats<Each>(
  list: readonly Each[],
  textOf: (each: Each) => string,
  name: string,
  path: Path,
): void {
  const seen = new Set<string>();
  list.map(textOf).forEach((text, index) => {
    if (seen.add(text).size > index) return;
    throw invalid([...path, index], `repeats the ${name} ${quote(text)}. Make each one different.`);
  });
}

/** The options as text, with the free response once and last. */
export function menuPanel(
  { options, free, header }: Pick<SelectInput, "options" | "free" | "header">,
  locale: Locale,
): Panel {
  const words = menuWording[locale];
  const items: Item[] = options.map(({ key, label, description, recommended }) => ({
    marker: key,
    text: described(recommended ? `${label} (${words.recommended})` : label, description),
    tone: recommended ? "good" : undefined,
  }));
  if (free) items.push({ marker: "?", text: described(free.label, free.description), tone: "muted" });
  return { block: "panel", title: header || words.options, blocks: [{ block: "list", items }] };
}

function described(label: string, description: string | undefined): Text {
  return description ? [`${label} `, { glyph: "dash" }, ` ${description}`] : label;
}
