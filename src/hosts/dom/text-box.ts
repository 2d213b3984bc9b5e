import { undisguised } from "../../../renderers/disguises.ts";
import { type Attributes, el } from "./element.ts";

export interface TextBox {
  readonly field: HTMLInputElement | HTMLTextAreaElement;
  /** What it holds, with each of the default's hidden characters back in place of its escape. */
  read(): string;
}

/** A field that starts with its default. That is also its placeholder, since an emptied box takes the default. */
export function textBox(attributes: Attributes, preset = "", multiline = false): TextBox {
  const [shown, unescaped] = escaped(preset);
  const field = el(multiline ? "textarea" : "input", { ...attributes, placeholder: shown || undefined });
  field.value = shown;
  return { field, read: () => unescaped(field.value) };
}

/** The text with its hidden characters as visible escapes, and a function that undoes that after an edit. */
export function escaped(text: string): [shown: string, unescaped: (edited: string) => string] {
  // `undisguised` would drop a colour code or the CR of a CRLF, and those must come back too.
  const escapeOf = (character: string): string => (character === "\r" ? "\\x0D" : undisguised(character));
  const show = (raw: string): string => undisguised(raw.replaceAll("\r", escapeOf).replaceAll("\x1b", escapeOf));
  const originals = new Map<string, string>();
  if (show(text) !== text) for (const character of new Set(text)) originals.set(escapeOf(character), character);
  const unescaped = (edited: string): string =>
    edited.replace(/\\(?:\\|x\w\w|u\{\w+\})|\\/g, (found) => originals.get(found) ?? found);
  if (unescaped(show(text)) === text) return [show(text), unescaped];
  // The text also has backslashes that could be taken for our escapes, so its own are doubled.
  originals.set("\\\\", "\\");
  return [show(text.replaceAll("\\", "\\\\")), unescaped];
}
