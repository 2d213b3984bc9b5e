import { displayWidth } from "./width.ts";

const TAB_STOP = 4;

/** A quick test that passes most text. Every character that `clean` may change has a code unit in here. */
const SUSPECT =
  // biome-ignore lint/suspicious/noControlCharactersInRegex lint/suspicious/noMisleadingCharacterClass: they are what it looks for
  /[\0-\t\v-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb]/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: it is what it looks for
const DROPPED = /\x1b\[[\d;:]*m|\r(?=\n)/g;

const HIDDEN = String.raw`[\0-\x08\v-\x1f\x7f-\x9f\p{DI}\p{Cs}\u2028\u2029\ufff9-\ufffb]`;

/** Where an invisible character is part of how a script or an emoji is written. Each looks back from just after it. */
const SPELLING = [
  String.raw`(?<=\p{Emoji}[\ufe0e\ufe0f])`,
  String.raw`(?<=\p{ExtPict}[\ufe0f\p{EMod}]?\u200d)\p{ExtPict}`,
  // From Arabic to Myanmar, Khmer and Mongolian: one joiner, non-joiner or word break after a letter or its mark.
  String.raw`(?<=[\u0620-\u109f\u1780-\u17b3\u17b6-\u17dd\u1820-\u18aa][\u200b-\u200d])`,
  String.raw`(?<=\p{Ideo}[\ufe00-\ufe02\u{e0100}-\u{e01ef}]|[\u1820-\u18aa][\u180b-\u180f])`,
];

const REGION_FLAG = String.raw`\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}`;

// Unicode properties take time to load, so this is compiled on first use.
let disguise: RegExp | undefined;

/**
 * Makes a text safe to show: colour codes go, tabs become spaces, and any other character that acts or hides becomes
 * a visible escape. `\n` is the only control character left.
 */
export function clean(text: string): string {
  if (!SUSPECT.test(text)) return text;
  disguise ??= new RegExp(`${REGION_FLAG}|${HIDDEN}(?!${SPELLING.join("|")})`, "gu");
  const shown = text.replace(DROPPED, "").replace(disguise, reveal);
  return shown.includes("\t") ? shown.split("\n").map(expandTabs).join("\n") : shown;
}

function reveal(match: string): string {
  if (match.length > 2) return match;
  if (match === "\r") return "\\r";
  const code = match.codePointAt(0) as number;
  const hex = code.toString(16).toUpperCase();
  return code > 0xff ? `\\u{${hex}}` : `\\x${hex.padStart(2, "0")}`;
}

function expandTabs(line: string): string {
  return line
    .split("\t")
    .map((piece, index, pieces) =>
      index === pieces.length - 1 ? piece : piece + " ".repeat(TAB_STOP - (displayWidth(piece) % TAB_STOP)),
    )
    .join("");
}
