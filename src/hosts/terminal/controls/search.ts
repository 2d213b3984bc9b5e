import type { Locale } from "../../../common/locale.ts";
import { normalize } from "../../../common/normalize.ts";
import { optionFinder, unbracketed } from "../../../replies/options.ts";
import { fold } from "../../../stops/spec/menu.ts";
import type { Option } from "../../../stops/spec/prompt.ts";
import type { Look } from "../look.ts";
import type { Editor } from "./editor.ts";
import { editorLines } from "./editor-lines.ts";

interface Named {
  /** -1 if there is none, or more than one. */
  readonly cursor: number;
  readonly ambiguity: string | undefined;
}

/** Finds the one option that typed text names in full, by the same rule as in line mode. */
export function naming(options: readonly Option[], locale: Locale): (typed: string) => Named {
  let find: ReturnType<typeof optionFinder> | undefined;
  return (typed) => {
    find ??= optionFinder(options, locale);
    const found = find(typed);
    return { cursor: found?.value ? options.indexOf(found.value) : -1, ambiguity: found?.refusal?.message };
  };
}

/** Whether more typing could still name an option. */
export function begins(options: readonly Option[], typed: string): boolean {
  const start = fold(unbracketed(typed));
  return (
    /^#?\d*$/.test(start) || options.some(({ key, label }) => [key, label].some((it) => fold(it).startsWith(start)))
  );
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
  return normalize(fold(text), "NFD").replace(/[\u0300-\u036f]/g, "");
}

/** What has been typed over a list, on one line, and a count after it where there is room. */
export function searchLine(typed: Editor, count: string, look: Look, placeholder = ""): string {
  const note = look.width >= count.length + 20 ? count : "";
  const { lines, caret } = editorLines(typed, look.width - note.length - 4, look, placeholder);
  return `${look.paint("cyan", look.glyphs.pointer)} ${lines[caret]}${note && `  ${look.paint("dim", note)}`}`;
}
