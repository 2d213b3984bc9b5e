// A rule that frees must match exactly, and a rule that holds reaches further. Either way, a doubt holds the call.
import type { Run } from "../shell/action.ts";
import { programOf } from "../shell/programs.ts";
import { literal, type Word } from "../shell/word.ts";
import type { Match, Rule, RunPattern } from "./rules.ts";
import { fits } from "./wildcard.ts";

/** How far into a wrapper's words a command is looked for. */
const MOST_WORDS = 64;

export function matchRun({ tier, run: patterns = [] }: Rule, run: Run): Match {
  const results = patterns.map((pattern) => (tier === "free" ? frees : holds)(pattern, run));
  const [sure, doubtful] = [results.indexOf(true), results.indexOf("doubtful")];
  if (sure >= 0) return { pattern: patterns[sure]?.text };
  return doubtful >= 0 ? { pattern: patterns[doubtful]?.text, doubtful: true } : { maybe: results.includes("maybe") };
}

/** Whether the command is the pattern, word for word, or is spelled out by a pattern that its wrapper matches. */
function frees(pattern: RunPattern, run: Run): boolean {
  if (isAnyCommand(pattern) || isExactly(pattern, run)) return true;
  // `sudo apt update` frees the `apt update` in it, and `sudo *` does not.
  for (let { wrapper } = run; wrapper; { wrapper } = wrapper.run) {
    if (!isExactly(pattern, wrapper.run)) continue;
    const spelled = pattern.words.slice(wrapper.at);
    if (spelled.length === 0 || spelled.some((piece) => /[*?]/.test(piece))) return false;
    // Through a second wrapper, the last `*` could stand for the command itself.
    return wrapper === run.wrapper || !pattern.open;
  }
  return false;
}

function isAnyCommand({ words, assignments }: RunPattern): boolean {
  return words.length + assignments.length === 0;
}

function isExactly(pattern: RunPattern, { assignments, words }: Run): boolean {
  const same = (piece: string, word: Word | undefined): boolean => {
    if (word?.kind !== "literal") return false;
    // `build/*` must not reach out of its folder.
    return piece === word.value || (fits(piece, word.value) && !word.value.split("/").includes(".."));
  };
  return (
    assignments.length === pattern.assignments.length &&
    (words.length === pattern.words.length || (pattern.open && pattern.words.length > 0)) &&
    pattern.assignments.every((piece, at) => same(piece, assignments[at])) &&
    pattern.words.every((piece, at) => same(piece, words[at]) || isSameGlob(piece, words[at]))
  );
}

function isSameGlob(piece: string, word: Word | undefined): boolean {
  return word?.kind === "glob" && word.value === piece;
}

/**
 * Whether a holding rule reaches the command.
 * - `doubtful`: its subcommand follows an option, and may only be that option's value, as in `git -C log push`.
 *   Or it is among the words of a wrapper whose options could not be followed.
 * - `maybe`: that depends on a word which is not known yet.
 */
function holds(pattern: RunPattern, run: Run): boolean | "doubtful" | "maybe" {
  if (isAnyCommand(pattern)) return true;
  if (reaches(pattern, run, false)) {
    const [, subcommand = "-"] = pattern.words;
    const at = run.words.findIndex(({ value }, index) => index > 0 && fits(subcommand, value));
    return !isOption(subcommand) && mayBeValue(run.words[at - 1]) ? "doubtful" : true;
  }
  if (run.unknown && run.ownWords && isAmongWords(pattern, run)) return "doubtful";
  return run.words.some(({ kind }) => kind !== "literal") && reaches(pattern, run, true) ? "maybe" : false;
}

/** Tries each word as the start of the command, including those inside a quoted line. */
function isAmongWords(pattern: RunPattern, run: Run): boolean {
  const words = run.words
    .flatMap(({ value }) => value.split(/\s+/, MOST_WORDS))
    .slice(0, MOST_WORDS)
    .map(literal);
  return words.some((_, at) => reaches(pattern, { ...run, words: words.slice(at) }, false));
}

/** The program may be at any path, its options in any order, and other arguments may come between. */
function reaches(pattern: RunPattern, run: Run, guessing: boolean): boolean {
  const [program, ...pieces] = pattern.words;
  const args = run.words.slice(1);
  const is = (piece: string, word: Word): boolean =>
    fits(piece, word.value) ||
    fits(plainPath(piece), plainPath(word.value)) ||
    (guessing && word.kind !== "literal" && (word.kind === "split" || /[*?]/.test(piece) || fits(word.value, piece)));
  if (!pattern.assignments.every((piece) => run.assignments.some((word) => is(piece, word)))) return false;
  if (program === undefined) return true;
  if (run.words.length === 0 || !fits(programOf({ value: program }), programOf(run.words[0]))) return false;

  const hasOption = (option: string): boolean =>
    args.some((word) => is(option, word) || (option.startsWith("--") && word.value.startsWith(`${option}=`)));
  const hasLetter = (letter: string): boolean =>
    args.some(({ value }) => /^-[a-z]+$/i.test(value) && value.includes(letter));
  const options = pieces.filter(isOption);
  if (!options.every((each) => hasOption(each) || (/^-[a-z]+$/i.test(each) && [...each.slice(1)].every(hasLetter)))) {
    return false;
  }

  const operands = pieces.filter((piece) => !isOption(piece));
  const hasSubcommand = /^[a-z][\w:-]*$/i.test(pieces[0] ?? "");
  let found = 0;
  for (const [at, word] of args.entries()) {
    if (guessing && word.kind === "split") return true;
    const piece = operands[found];
    if (piece !== undefined && is(piece, word)) found++;
    else if (isOption(word.value) || word.value.startsWith("+") || mayBeValue(args[at - 1])) continue;
    // `git stash push` is not `git push`.
    else if (!pattern.open || (hasSubcommand && found === 0)) return false;
  }
  return found === operands.length;
}

function isOption(text: string): boolean {
  return text.length > 1 && text.startsWith("-");
}

/** Whether the word after this one may be an option's value, as `repo` is in `git -C repo push`. */
function mayBeValue(before: Word | undefined): boolean {
  return before !== undefined && isOption(before.value) && !before.value.includes("=");
}

/** `./build/` is `build`. */
function plainPath(text: string): string {
  return text.replace(/^\.\/(?=.)/, "").replace(/(?<=.)\/$/, "");
}
