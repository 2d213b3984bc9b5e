/** A cheap first test, which most text does not match. Every unsafe character has a code unit in this class. */
const SUSPECT =
  // biome-ignore lint/suspicious/noControlCharactersInRegex lint/suspicious/noMisleadingCharacterClass: they are what it looks for
  /[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb]/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: it is what it looks for
const DROPPED = /\x1b\[[\d;:]*m|\r(?=\n)/g;

const HIDDEN = String.raw`[\0-\x08\x0b-\x1f\x7f-\x9f\p{DI}\p{Cs}\u2028\u2029\ufff9-\ufffb]`;

/**
 * The places where an invisible character belongs to a script or an emoji, and so is kept. Each pattern looks back from
 * just after that character.
 */
const LEGITIMATE = [
  String.raw`(?<=\p{Emoji}[\ufe0e\ufe0f])`,
  String.raw`(?<=\p{ExtPict}[\ufe0f\p{EMod}]?\u200d)\p{ExtPict}`,
  // From Arabic to Myanmar, Khmer and Mongolian: one joiner, non-joiner or word break after a letter or its mark.
  String.raw`(?<=[\u0620-\u109f\u1780-\u17b3\u17b6-\u17dd\u1820-\u18aa][\u200b-\u200d])`,
  String.raw`(?<=\p{Ideo}[\ufe00-\ufe02\u{e0100}-\u{e01ef}]|[\u1820-\u18aa][\u180b-\u180f])`,
];

const REGION_FLAG = String.raw`\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}`;

// Unicode properties take time to load, so this is compiled on first use.
let pattern: RegExp | undefined;
const shortEscapes: string[] = [];

/** Whether a text may hold an unsafe character: a control or invisible one, other than a tab or a line break. */
export function mayBeUnsafe(text: string): boolean {
  return SUSPECT.test(text) && text.search(unsafePattern()) !== -1;
}

/** Drops colour codes, and writes any other unsafe character as a visible escape. */
export function undisguised(text: string): string {
  return mayBeUnsafe(text) ? text.replace(DROPPED, "").replace(unsafePattern(), toEscape) : text;
}

function unsafePattern(): RegExp {
  pattern ??= new RegExp(`${REGION_FLAG}|${HIDDEN}(?!${LEGITIMATE.join("|")})`, "gu");
  return pattern;
}

function toEscape(match: string): string {
  const isRegionFlag = match.length > 2;
  if (isRegionFlag) return match;
  const code = match.codePointAt(0) as number;
  if (code > 0xff) return `\\u{${code.toString(16).toUpperCase()}}`;
  shortEscapes[code] ??= match === "\r" ? "\\r" : `\\x${code.toString(16).toUpperCase().padStart(2, "0")}`;
  return shortEscapes[code];
}
