import type { Item, Panel, Text } from "../../renderers/view.ts";
import type { Locale } from "../locales/locale.ts";
import { menuWording } from "../locales/menu.ts";
import type { Option, SelectInput } from "../prompt.ts";
import { invalid, quote } from "./issues.ts";
import type { Path } from "./settings.ts";

/** An option as the caller wrote it. Its value is its label unless it has one. */
export interface WrittenOption {
  readonly label: string;
  readonly description?: string | null | undefined;
  readonly key?: string | null | undefined;
  readonly value?: string | undefined;
  readonly recommended?: boolean | null | undefined;
}

export const RECOMMENDED = /\((?:recommended|recommand[eé]e?)\)/gi;

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The form in which two spellings of a label or a key are the same. */
export function fold(text: string): string {
  return text.trim().normalize().toLowerCase();
}

/** Gives each option its key, and reads "(Recommended)" out of its label. Past Z, the keys are numbers. */
export function toOptions(written: readonly WrittenOption[], path: Path): Option[] {
  const ownKeys = written.some(({ key }) => key != null);
  const taken = { label: new Set<string>(), key: new Set<string>(), value: new Set<string>() };
  return written.map((option, index) => {
    const place = [...path, index];
    const pieces = option.label.split(RECOMMENDED);
    const label =
      pieces.length === 1
        ? option.label
        : pieces
            .map((piece) => piece.trim())
            .join(" ")
            .trim();
    if (label.trim() === "") throw invalid(place, "has no label. Give it one.");
    if (ownKeys && !/^[\p{L}\p{N}]{1,8}$/u.test(option.key ?? "")) {
      throw invalid(place, "needs a key of 1 to 8 letters or digits. Give one to every option, or to none.");
    }
    const key = option.key ?? (written.length <= LETTERS.length ? LETTERS.charAt(index) : String(index + 1));
    const value = option.value ?? option.label;
    for (const [name, text] of [
      ["label", label],
      ["key", fold(key)],
      ["value", value],
    ] as const) {
      if (taken[name].has(text)) throw invalid(place, `repeats the ${name} ${quote(text)}. Make each one different.`);
      taken[name].add(text);
    }
    const recommended = option.recommended === true || pieces.length > 1;
    return { key, label, description: option.description ?? undefined, recommended, value };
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
