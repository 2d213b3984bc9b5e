import type { Assignment, WordPart, Word as Written } from "unbash";

/**
 * - `literal`: the program gets exactly this.
 * - `glob`: it gets the names of the files that match.
 * - `computed`: it gets one argument, part of which is only known when the line runs.
 * - `split`: it may get any number of any arguments, as from an unquoted variable.
 */
const KINDS = ["literal", "glob", "computed", "split"] as const;

/** One word of a command, after quotes, braces, `~` and `$HOME` have been dealt with. */
export interface Word {
  readonly kind: (typeof KINDS)[number];
  /** Where it is not literal, `*` stands for any text and `?` for any one character. */
  readonly value: string;
}

/** Stands for the arguments that a program such as `xargs` adds. */
export const ANY_WORDS: Word = { kind: "split", value: "*" };

const MOST_FROM_BRACES = 256;

export function literal(value: string): Word {
  return { kind: "literal", value };
}

export function isComputed({ kind }: Word): boolean {
  return kind === "computed" || kind === "split";
}

/** The words that one written word becomes. Only braces, as in `{a,b}`, make it more than one. */
export function wordsOf(written: Written | Assignment, home: string): Word[] {
  if (written.type === "Assignment") return [assignmentOf(written, home)];
  let words = [literal(written.parts ? "" : written.value)];
  for (const part of written.parts ?? []) {
    const choices = part.type === "BraceExpansion" ? choicesOf(part.text) : [pieceOf(part, home, false)];
    if (words.length * choices.length > MOST_FROM_BRACES) return [ANY_WORDS];
    words = words.flatMap((word) => choices.map((choice) => joined(word, choice)));
  }
  // Bash drops the empty words that braces leave, unless they were quoted.
  if (words.length > 1 && words.some(({ value }) => value === "" || value.startsWith("~"))) {
    if (!written.text.startsWith("~/")) return [{ ...words.reduce(spaced), kind: "split" }];
  }
  return words.map((word) => tildeExpanded(word, written.text, home));
}

function assignmentOf({ name, value, append }: Assignment, home: string): Word {
  const written = value.type === "Word" ? [value] : value.elements;
  const words = written.flatMap((each) => wordsOf(each, home));
  const whole = joined(literal(`${name}${append ? "+=" : "="}`), words.length > 0 ? words.reduce(spaced) : literal(""));
  return whole.kind === "split" ? { ...whole, kind: "computed" } : whole;
}

function pieceOf(part: WordPart, home: string, quoted: boolean): Word {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return literal(part.value);
    case "AnsiCQuoted":
      // Bash cuts such a string at a null character.
      return literal(part.value.split("\0")[0] as string);
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map((each) => pieceOf(each, home, true)).reduce(joined, literal(""));
    case "Glob":
      if (/[$`]/.test(part.text)) return ANY_WORDS;
      return { kind: "glob", value: part.kind === "star" ? "*" : "?" };
    case "ProcessSubstitution":
      return { kind: "computed", value: "/dev/fd/*" };
    default:
      if (/^\$(?:HOME|\{HOME\})$/.test(part.text) && (quoted || !/[\s*?[]/.test(home))) return literal(home);
      // Even in quotes, "$@" and "${list[@]}" give several words.
      return quoted && !/^\$(?:@|\{.*@)/s.test(part.text) ? { kind: "computed", value: "*" } : ANY_WORDS;
  }
}

/** A plain list such as `{a,b}`. Ranges, nested braces and quotes are left as unknown. */
function choicesOf(text: string): Word[] {
  return /^\{[\w./,@%+=:~-]*\}$/.test(text) && text.includes(",")
    ? text.slice(1, -1).split(",").map(literal)
    : [ANY_WORDS];
}

function tildeExpanded(word: Word, text: string, home: string): Word {
  if (/^~(?:\/|$)/.test(text)) return { ...word, value: home + word.value.slice(1) };
  // `~name`, `~+` and `~-` are other folders.
  if (/^~[^/'"\\]+(?:\/|$)/.test(text) || text.startsWith("~\\\n")) {
    return joined({ kind: "computed", value: "*" }, { ...word, value: word.value.replace(/^[^/]*/, "") });
  }
  // Bash also expands it in an argument that looks like an assignment, as in `dd of=~/file`.
  return /^\w+=~(?:\/|$)/.test(text) ? { ...word, value: word.value.replace("~", () => home) } : word;
}

function joined(first: Word, second: Word): Word {
  const kind = KINDS.indexOf(first.kind) > KINDS.indexOf(second.kind) ? first.kind : second.kind;
  return { kind, value: first.value + second.value };
}

export function spaced(first: Word, second: Word): Word {
  return joined(joined(first, literal(" ")), second);
}
