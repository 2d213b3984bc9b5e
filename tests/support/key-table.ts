import fc from "fast-check";

/**
 * Key sequences and the answers that they must give, in every host.
 *
 * A key is one of `NAMED_KEYS`, which are the browser's names, or else text to type one character at a time. Every
 * sequence ends in an answer. Where an Enter must do nothing, the keys after it give an answer that it could not have.
 * `WAIT` is no key: the settling time of a new step passes.
 */
export const NAMED_KEYS = ["Enter", "Escape", "Backspace", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

export const WAIT = "Wait";

export interface KeyCase {
  name: string;
  spec: Record<string, unknown>;
  locale?: "fr";
  /** For a tool call: what its prompt offers. The answer is then the host's reply, with typed text as its `value`. */
  offers?: { edit?: true; grant?: string };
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
export const strokes = (keys: string[] = []) =>
  keys.flatMap((key) => ([...NAMED_KEYS, WAIT].includes(key) ? [key] : [...key]));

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
const call = { tool: "Bash", input: { command: "git push", timeout: 5 } };
export const CALLS = {
  should: { tier: "SHOULD", id: "tool-bash", call },
  must: { tier: "MUST", id: "tool-bash", call },
  phrase: { tier: "MUST", id: "tool-bash", call, phrase: "push" },
};
export const OFFERS = { edit: true, grant: "any call to Bash in this conversation" } as const;
const offers = { offers: OFFERS };
const [reason, edit, grant] = ["r", "e", "g"].map((key) => [key, Enter, WAIT]);
const dryRun = [...edit, " -n", Enter, WAIT];
const edited = { input: { command: "git push -n", timeout: 5 } };
const no = { value: false };

/** Lines that wander through a tool call's steps, made of their own words, with no yes, phrase or length of grant. */
export const strayLines = fc
  .array(
    fc.oneof(
      fc.constantFrom("r", "e", "g"),
      fc
        .array(fc.constantFrom(..."yhceg1 ", "yes", "push"), { minLength: 1, maxLength: 3 })
        .map((pieces) => pieces.join(""))
        .filter((text) => !/^(?:[yhc1]|1h|yes|push|)$/.test(text.trim())),
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((lines) => lines.flatMap((line) => [line, Enter, WAIT]));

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

  row("y at a call", CALLS.must, ["y", Enter], { value: true }, offers),
  row("a plain no at a call", CALLS.should, ["n", Enter], no, offers),
  row("a reason", CALLS.should, [...reason, Enter, "yes, later", Enter], { ...no, note: "yes, later" }, offers),
  row("a reason by the arrows", CALLS.must, [Down, Down, Enter, WAIT, "no", Enter], { ...no, note: "no" }, offers),
  row("a reason on one line", CALLS.should, ["no, because CI", Enter], { ...no, note: "CI" }, offers),
  row("a reason at a phrase", CALLS.phrase, [Down, Enter, WAIT, "CI", Enter], { ...no, note: "CI" }, offers),
  row("a reason in French", CALLS.must, ["non: CI", Enter], { ...no, note: "CI" }, { ...offers, ...fr }),
  row("going back leaves no default", CALLS.should, [...reason, "x", Escape, WAIT, Enter, "n", Enter], no, offers),
  row("an edit", CALLS.should, [...dryRun, Enter, "y", Enter], { value: true, ...edited }, offers),
  row("an early yes to an edit", CALLS.must, [...edit, "x", Enter, "y", Enter, WAIT, "n", Enter], no, offers),
  row("an edit and its phrase", CALLS.phrase, [...dryRun, "push", Enter], { value: "push", ...edited }, offers),
  row(
    "a yes after going back is to the first call",
    CALLS.must,
    [...dryRun, Escape, WAIT, "y", Enter],
    { value: true },
    offers,
  ),
  row("a phrase that names a way", { ...CALLS.phrase, phrase: "edit" }, ["edit", Enter], { value: "edit" }, offers),
  row("a grant", CALLS.should, [...grant, Enter, "h", Enter], { value: true, grant: "1h" }, offers),
  row("a yes chooses no grant", CALLS.should, [...grant, "y", Enter, Escape, Escape, WAIT, "n", Enter], no, offers),
  row("ways that are not offered", CALLS.should, ["e", Enter, Escape, "g", Enter, Escape, "n", Enter], no, {
    offers: {},
  }),
];
