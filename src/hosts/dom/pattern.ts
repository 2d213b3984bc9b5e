import type { Locale } from "../../common/locale.ts";
import { type Characters, domWording } from "../../locales/dom.ts";

/** A pattern of more parts than this is no clearer in words. */
const MOST_PARTS = 12;

const LITERAL = String.raw`\\[^\w]|[^\\^$.|?*+()[\]{}]`;

/** A class, a group of plain words or one character, and then how often it repeats. */
const PART = new RegExp(
  String.raw`(?:(\\[dwsS]|\.|\[(?:\\.|[^\\\]])+\])|\((?:\?:)?((?:${LITERAL}|\|)+)\)|(${LITERAL}))(?:([?*+])|\{(\d+)(,?)(\d*)\})?`,
  "guy",
);

const CLASSES: Readonly<Record<string, Characters>> = {
  "\\d": "digit",
  "0-9": "digit",
  "a-z": "lower",
  "A-Z": "upper",
  "\\w": "word",
  "\\s": "space",
  "\\S": "visible",
  ".": "any",
};

/**
 * A regular expression as a person would say it: `^v\d+$` is `“v”, then one or more digits`. Undefined for one that has
 * more than a sequence of characters, classes and choices of words, since a wrong description is worse than none.
 */
export function patternInWords(pattern: string, locale: Locale): string | undefined {
  const words = domWording[locale].pattern;
  const starts = pattern.startsWith("^");
  const ends = /(?<!\\)(?:\\\\)*\$$/.test(pattern.slice(-200));
  const body = pattern.slice(starts ? 1 : 0, ends ? -1 : undefined);
  const matches = body.length > 200 ? [] : [...body.matchAll(PART)];
  if (matches.map(([text]) => text).join("") !== body) return undefined;

  const quoted = (text: string): string => words.quoted(text.replace(/\\(.)/gu, "$1"));
  const parts: string[] = [];
  let run = "";
  const endRun = (): void => {
    if (run) parts.push(quoted(run));
    run = "";
  };
  for (const [, set, group, literal, sign, least, comma, most] of matches) {
    const min = sign ? Number(sign === "+") : Number(least ?? 1);
    const max = sign === "?" ? 1 : sign || (comma && !most) ? Infinity : Number(most || min);
    if (literal && min === 1 && max === 1) {
      run += literal;
      continue;
    }
    endRun();
    const members = set ? membersOf(set) : (group?.match(/(?:\\.|[^|])+|(?<=^|\|)(?=\||$)/gu) ?? [literal as string]);
    if (!members || members.includes("")) return undefined;
    const names = members.map((member) => {
      const kind = set && (member !== "." || set === ".") && CLASSES[member];
      if (kind) return words.characters[kind][max > 1 ? 1 : 0];
      return set && /^.-.$/u.test(member) ? member : quoted(member);
    });
    const what = names.length > 1 ? `${names.slice(0, -1).join(", ")}${words.or}${names.at(-1)}` : (names[0] as string);
    parts.push(!set && min === 1 && max === 1 ? what : words.repeated(what, min, max));
  }
  endRun();
  if (parts.length === 0 || parts.length > MOST_PARTS) return undefined;
  return words.placed(parts.join(words.next), starts, ends);
}

/** The ranges, classes and characters of `[...]`. Undefined if it is negated, or has an escape that we have no words for. */
function membersOf(set: string): string[] | undefined {
  if (!set.startsWith("[")) return [set];
  const inside = set.slice(1, -1);
  const members = inside.match(/[^\\]-[^\\]|\\[dwsS\W]|[^\\]/gu) ?? [];
  // A hyphen in the middle joins a range whose end is escaped.
  const escapedRange = members.slice(1, -1).includes("-");
  return inside.startsWith("^") || escapedRange || members.join("") !== inside ? undefined : members;
}
