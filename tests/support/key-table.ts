/**
 * Key sequences and the answers that they must give, in every host.
 *
 * A key is one of `NAMED_KEYS`, which are the browser's names, or else text to type one character at a time. Every
 * sequence ends in an answer. Where an Enter must do nothing, the keys after it give an answer that it could not have.
 */
export const NAMED_KEYS = ["Enter", "Escape", "Backspace", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

export interface KeyCase {
  name: string;
  spec: Record<string, unknown>;
  locale?: "fr";
  /** Pressed within the settling time. Hold the host's clock still for these. */
  early?: string[];
  /** Pressed once it is over. */
  keys: string[];
  /** As `answerOf` gives it, or the code of the error. */
  answer: unknown;
}

/** The value of a stop, with a breakpoint's cut down to its key or `{ free }`. */
export const answerOf = (value) => (value?.freeText ? { free: value.freeText } : (value?.selected ?? value));

/** The keys of a sequence, one by one. */
export const strokes = (keys: string[] = []) => keys.flatMap((key) => (NAMED_KEYS.includes(key) ? [key] : [...key]));

const [Enter, Escape, Backspace, Up, Down, Left, Right] = NAMED_KEYS;
const times = (count: number, key: string) => Array(count).fill(key);

const release = { type: "validation", title: "Release", ask: { question: "Ship it?", options: ["Ship", "Delay"] } };
const must = { tier: "MUST", id: "release-gate", condition: "the release is signed off" };
const phrase = { ...must, phrase: "drop it" };
const should = { tier: "SHOULD", id: "build-soak", action: "Run the soak test" };
const choice = (options, extra = {}) => ({ kind: "choice", question: "Which?", options, ...extra });
const places = choice(["staging", "production"], { default: "production" });
const sizes = choice([10, 20, 50]);
const suites = { kind: "multiChoice", question: "Which?", options: ["unit", "unit tests", "lint"] };
const file = { kind: "fileSelect", question: "Which?", files: ["release plan.md", "release notes.md", "index.ts"] };
const files = { ...file, multiple: true };
const rows = Array.from({ length: 120 }, (_, at) => `row-${at + 1}.txt`);
const name = { kind: "freeText", question: "Name?" };

const row = (name, spec, keys, answer, extra = {}): KeyCase => ({ name, spec, keys, answer, ...extra });
const fr = { locale: "fr" };

export const KEY_TABLE: KeyCase[] = [
  row("a key", release, ["b", Enter], "B"),
  row("a whole label", release, ["delay", Enter], "B"),
  row("arrows", release, [Down, Down, Up, Down, Enter], "B"),
  row("a bare Enter chooses nothing", release, [Enter, "b", Enter], "B"),
  row("a word made of keys", release, ["abort", Enter], { free: "abort" }),
  row("yes at a breakpoint", release, ["yes", Enter], { free: "yes" }),
  row("a sentence on the free row", release, [Down, Down, Down, "No, wait until Monday", Enter], {
    free: "No, wait until Monday",
  }),
  row("a label on the free row", release, ["?", "Ship", Enter], { free: "Ship" }),
  row("a slip that is erased", release, ["ax", Backspace, Backspace, "b", Enter], "B"),
  row("a lone letter that is no key", release, ["z", Enter, Escape, "b", Enter], "B"),
  row("a full-width position", release, ["２", Enter], "B"),
  row("a full-width key", release, ["ｂ", Enter], "B"),
  row("an untouched default", places, [Enter], "production"),
  row("a word unselects the default", places, ["abort", Enter, Escape, "a", Enter], "staging"),
  row("a position among numbers", sizes, ["2", Enter, Escape, "50", Enter], 50),
  row("a full-width number", sizes, ["２０", Enter], 20),

  row("y at a MUST", must, ["y", Enter], true),
  row("a full-width y", must, ["ｙ", Enter], true),
  row("an arrow to Yes", must, [Left, Enter], true),
  row("an arrow to No", must, [Right, Enter], "blocked"),
  row("a bare Enter at a MUST", must, [Enter, "n", Enter], "blocked"),
  row("nay", must, ["nay", Enter, Escape, "n", Enter], "blocked"),
  row("not today", must, ["not today", Enter, Escape, "n", Enter], "blocked"),
  row("no, in French", must, ["no", Enter], "blocked", fr),
  row("oui", must, ["oui", Enter], true, fr),
  row("Enter at a SHOULD", should, [Enter], true),
  row("yikes at a SHOULD", should, ["yikes", Enter, Escape, "n", Enter], false),

  row("an early Enter", should, ["n", Enter], false, { early: [Enter] }),
  row("an early yes", must, ["n", Enter], "blocked", { early: ["y", Enter] }),
  row("an early no does not fall back to the default", should, [Enter], false, { early: ["n", Enter] }),
  row("a word across the settling time", must, ["y", Enter, Escape, "n", Enter], "blocked", { early: ["na"] }),
  row("a free response across the settling time", release, ["b", Enter], { free: "grab" }, { early: ["gra"] }),

  row("a phrase", phrase, ["drop it", Enter], true),
  row("Esc alone does not refuse a phrase", phrase, [Escape, "drop it", Enter], true),
  row("Esc and Enter refuse a phrase", phrase, ["dro", Escape, Enter], "blocked"),
  row("empty text", name, [Enter, "api", Enter], "api"),

  row("Space ticks", suites, [" ", Down, Down, " ", Enter], ["unit", "lint"]),
  row("a key without Space", suites, ["c", Enter, " ", Enter], ["lint"]),
  row("a label with a space", suites, ["unit tests", " ", Enter], ["unit tests"]),
  row("a space in a filter", files, ["release notes", Down, " ", Enter], ["release notes.md"]),
  row("Enter in a filter", files, ["index", Enter, Down, " ", Enter], ["index.ts"]),
  row("Enter in an empty filter", files, [Enter, "index", Down, " ", Enter], ["index.ts"]),
  row("no file, on purpose", files, [Enter, Enter], []),
  row("a whole file name", file, ["index.ts", Enter], "index.ts"),
  row("part of a file name", file, ["release", Enter, Down, Down, Enter], "release notes.md"),
  row("a pick past row 50", { ...file, files: rows }, [...times(60, Down), Enter], "row-60.txt"),
  row("a tick past row 50", { ...files, files: rows }, ["row", ...times(60, Down), " ", Enter], ["row-60.txt"]),
];
