import type { Option } from "../../../prompt.ts";
import { fold } from "../../../spec/menu.ts";
import type { Look } from "../look.ts";
import type { Editor } from "./editor.ts";
import { editorLines } from "./editor-lines.ts";

/** The options that `typed` names in full, by key, number or label. */
export function named(options: readonly Option[], typed: string): Option[] {
  const name = fold(typed);
  return options.filter(({ key, label }, at) => fold(key) === name || fold(label) === name || `${at + 1}` === name);
}

/** Whether more typing could still name an option. */
export function begins(options: readonly Option[], typed: string): boolean {
  const start = fold(typed);
  return /^\d+$/.test(start) || options.some(({ key, label }) => [key, label].some((it) => fold(it).startsWith(start)));
}

/** Narrows to the options that hold every word of a query, whatever its case and accents. A whole label comes first. */
export function narrowing(options: readonly Option[]): (query: string) => readonly Option[] {
  let texts: string[] | undefined;
  return (query) => {
    const whole = plain(query);
    if (whole === "") return options;
    texts ??= options.map(({ label, description }) => `${plain(label)}\n${plain(description ?? "")}`);
    const words = whole.split(/\s+/);
    const exact: Option[] = [];
    const partial: Option[] = [];
    for (const [at, option] of options.entries()) {
      const text = texts[at] ?? "";
      if (words.every((word) => text.includes(word))) (text.startsWith(`${whole}\n`) ? exact : partial).push(option);
    }
    return exact.concat(partial);
  };
}

function plain(text: string): string {
  return fold(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}

/** What has been typed over a list, on one line, and a count after it where there is room. */
export function searchLine(typed: Editor, count: string, look: Look, placeholder = ""): string {
  const note = look.width >= count.length + 20 ? count : "";
  const { lines, caret } = editorLines(typed, look.width - note.length - 4, look, placeholder);
  return `${look.paint("cyan", look.glyphs.pointer)} ${lines[caret]}${note && `  ${look.paint("dim", note)}`}`;
}
