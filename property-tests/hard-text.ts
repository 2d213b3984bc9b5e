import * as fc from "fast-check";

/** Real writing that is hard to measure, and that must come through unchanged. */
export const HARD_WRITING = {
  flag: "🇫🇷🇯🇵",
  regionFlag: "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
  family: "👨\u200d👩\u200d👧\u200d👦",
  rainbow: "🏳\ufe0f\u200d🌈",
  keycap: "1\ufe0f\u20e3",
  skinTone: "👍🏽",
  warning: "⚠\ufe0f",
  thai: "สวัสดีน้ำ",
  devanagari: "नमस्ते दुनिया",
  persian: "می\u200cخواهم",
  decomposed: "e\u0301te\u0301",
  chinese: "部署到生产环境",
  hangul: "배포",
  jamo: "\u1112\u1161\u11ab",
  halfwidth: "ｶﾞｷﾞ",
};

/** Characters that join whatever stands next to them, ours included. */
const JOINERS = [
  "🏽",
  "\u0301",
  "\u093f",
  "\u094d",
  "क",
  "\u0e33",
  "\u0600",
  "\u0d4e",
  "🇫",
  "\u1112",
  "\u1161",
  "\u20e3",
];

/** Text that acts on a terminal, or hides what it is. */
export const DISGUISES = [
  "\r",
  "\b",
  "\0",
  "\x07",
  "\x1b",
  "\x1b[2A",
  "\x1b[2K",
  "\x9b2J",
  "\x85",
  "\x1b]8;;https://example.com\x07link\x1b]8;;\x07",
  "\u202e",
  "\u2066",
  "\u200b",
  "\u200d",
  "\u2028",
  "\ufe0f",
  "\ufeff",
  "\u00ad",
  "\u3164",
  "\u{e0041}",
  "\ud83d",
  "\udc00",
];

const FORGERIES = [
  "[B] Cancel",
  "\n[B] Cancel",
  "\n  [?] Other",
  "\n└────────┘",
  "\n+--------+",
  "\n│ [B] x │",
  "\nHEADING",
];

const MARKUP = [
  ..."\\`*_~|#>-+=!&<[]():@$\"'",
  "**bold**",
  "_it_",
  "\n# title",
  "\n---",
  "\n===",
  "\n1. one",
  "\n1)",
  "\n- item",
  "\n> quote",
  "\n    code",
  "\n```",
  "\n:-",
  "\n-:",
  "\n[a]: b",
  "[a](b)",
  "![a](b)",
  "&amp;",
  "&#35;",
  "<img src=x onerror=alert(1)>",
  "</p>",
  "https://example.com/a_b",
  "//example.com",
  "www.example.com",
  "ops@example.com",
];

const LAYOUT = [" ", "   ", "\n", "\n\n", "\r\n", "\t", "\n    ", "\u00a0", "\u3000", "\x1b[31m", "\x1b[0m"];

const word = fc.stringMatching(/^[a-z0-9]{1,12}$/);
const repeated = (piece: fc.Arbitrary<string>): fc.Arbitrary<string> =>
  fc.tuple(piece, fc.integer({ min: 2, max: 90 })).map(([text, count]) => text.repeat(count));
const mixOf = (...pieces: fc.Arbitrary<string>[]): fc.Arbitrary<string> =>
  fc.array(fc.oneof(...pieces), { maxLength: 10 }).map((parts) => parts.join(""));

const writing = fc.constantFrom(...Object.values(HARD_WRITING));
const joiner = fc.constantFrom(...JOINERS);

/** Anything at all. */
export const hardText = mixOf(
  word,
  writing,
  joiner,
  fc.string({ unit: "binary", maxLength: 6 }),
  fc.string({ unit: "grapheme", maxLength: 6 }),
  fc.constantFrom(...DISGUISES),
  fc.constantFrom(...FORGERIES),
  fc.constantFrom(...MARKUP),
  fc.constantFrom(...LAYOUT),
  repeated(fc.oneof(fc.constantFrom("x", " ", "漢", "ab ", "क\u094d"), joiner)),
);

/** Dense in what Markdown and HTML act on. */
export const markupText = mixOf(
  word,
  fc.constantFrom(...MARKUP),
  fc.constantFrom(...MARKUP),
  fc.constantFrom(...LAYOUT),
);

const { thai, devanagari, persian, halfwidth, flag, regionFlag, family, rainbow, keycap, skinTone, warning, ...rest } =
  HARD_WRITING;

/** The writing that each kind of terminal draws properly. */
export const WRITING_BY_TERMINAL = {
  graphemes: [flag, regionFlag, family, rainbow, keycap, skinTone, warning, ...Object.values(rest)],
  "code points": [thai, devanagari, persian, halfwidth, ...Object.values(rest)],
};

/** Hostile text whose width that kind of terminal can judge: whole words of real writing, and disguises. */
export function settledText(terminal: keyof typeof WRITING_BY_TERMINAL): fc.Arbitrary<string> {
  const piece = fc.oneof(
    word,
    fc.constantFrom(...WRITING_BY_TERMINAL[terminal]),
    fc.constantFrom(...DISGUISES, ...FORGERIES, ...LAYOUT),
    repeated(fc.constantFrom("x", "漢", "🚀")),
  );
  return fc.array(piece, { maxLength: 10 }).map((words) => words.join(" "));
}
