// What is known about common programs. Nothing here frees a command: it only says what else to look at.
import type { Run } from "./action.ts";
import { lastPart } from "./paths.ts";
import { isComputed, type Word } from "./word.ts";

function setOf(names: string): ReadonlySet<string> {
  return new Set(names.split(/\s+/));
}

const READERS = setOf(`: [ basename cat cd cmp cut df diff dirname du echo egrep false fgrep find grep head jq ls md5sum
  nl od printf pwd readlink realpath rg sha1sum sha256sum shasum sleep sort stat tac tail test tr true type wc which`);
const GIT_READERS = setOf("status diff log show blame grep ls-files check-ignore rev-parse");

/** These change the files that they are given, or all that is below a folder. */
const CHANGERS = setOf(`chattr chgrp chmod chown cp dd install ln mv rename rimraf rm rmdir rsync sed setfacl shred tee
  touch trash truncate unlink`);

/** Their first argument is no subcommand. */
const PLAIN = setOf("curl wget mkdir date uniq tree file ps kill");

const INTERPRETERS =
  /^(?:(?:python|pypy|ruby|perl|php|lua|tclsh)[\d.]*|node(?:js)?|deno|bun|tsx|ts-node|[gmn]?awk|sed|java|rscript|osascript|ssh|expect|sqlite3|psql|mysql|vim?|nvim|ed|ex|emacs|gdb|find|tmux|screen)$/;

/** Options with which a program that otherwise reads writes a file, or runs another program. */
const OPTIONS: Readonly<Record<string, { readonly writes?: RegExp; readonly runs?: RegExp }>> = {
  git: {
    writes: /^--output(?:=|$)/,
    runs: /^(?:--(?:ext-diff|upload-pack|receive-pack|exec|config-env|open-files)|-O)/,
  },
  sort: { writes: /^(?:-[a-zA-Z]*?o|--o[a-z]*=?)/, runs: /^--co/ },
  find: { writes: /^-f(?:print[f0]?|ls)$/ },
  rg: { runs: /^--(?:pre|hostname-bin)(?:=|$)/ },
  tar: { runs: /^(?:--(?:to-command|checkpoint-action|use-compress)|-I)/ },
};

/** Each one makes the path to resolve longer. */
const MOST_GIT_FOLDERS = 16;

/** A program's name however it is reached: `/usr/bin/git` and `GIT.exe` are `git`. */
export function programOf(word: { readonly value: string } | undefined): string {
  return lastPart(word?.value ?? "")
    .toLowerCase()
    .replace(/\.exe$/, "");
}

export function onlyReads({ words, assignments }: Run): boolean {
  const [program, first, script, ...files] = words.map(({ value }) => value);
  const name = program?.replace(/^(?:\/usr)?\/bin\//, "") ?? "";
  if (assignments.length > 0 || readOptions(words).runs) return false;
  if (name === "git") return GIT_READERS.has(first ?? "");
  if (name === "find") return !words.some(({ value }) => /^-(?:delete|exec|ok)/.test(value));
  if (name !== "sed") return READERS.has(name);
  return first === "-n" && /^[\d,$]+p$/.test(script ?? "") && !files.some((file) => /^[-*?]/.test(file));
}

export function changesFiles(run: Run): boolean {
  const program = programOf(run.words[0]);
  if (program === "find") return run.words.some(({ value }) => value === "-delete");
  if (program === "git") return /^(?:rm|mv|clean)$/.test(run.words[gitSubcommandAt(run.words)]?.value ?? "");
  return CHANGERS.has(program) && !onlyReads(run);
}

export function isInterpreter(program: string): boolean {
  return INTERPRETERS.test(program);
}

export function hasNoSubcommands(program: string): boolean {
  return READERS.has(program) || CHANGERS.has(program) || PLAIN.has(program);
}

/** The files that a command's options make it write, and whether they may make it run another program. */
export function readOptions(words: readonly Word[]): { writes: Word[]; runs: boolean } {
  const program = programOf(words[0]);
  const options = Object.hasOwn(OPTIONS, program) ? OPTIONS[program] : undefined;
  const found = { writes: [] as Word[], runs: program === "git" && (setsGitConfig(words) || gitRunsCommand(words)) };
  // Other subcommands of git are often given a computed message, and are not freed in the belief that they only read.
  const mayTakeAny = program !== "git" || /^(?:diff|log|show|grep)$/.test(words[gitSubcommandAt(words)]?.value ?? "");
  for (const [at, word] of words.entries()) {
    if (!options || (word.value === "--" && program === "git")) break;
    if (options.runs?.test(word.value) || (mayTakeAny && mayBeOption(word))) found.runs = true;
    const [option] = options.writes?.exec(word.value) ?? [];
    if (!option) continue;
    const path = option === word.value ? words[at + 1] : { ...word, value: word.value.slice(option.length) };
    if (path) found.writes.push(path);
  }
  return found;
}

function mayBeOption(word: Word): boolean {
  return word.kind === "split" || (isComputed(word) && /^(?:-[a-z-]*)?\*/.test(word.value));
}

/** Which word is git's subcommand, after git's own options. */
export function gitSubcommandAt(words: readonly Word[]): number {
  let at = 1;
  while (words[at]?.value.startsWith("-")) {
    at += /^(?:-[cC]|--(?:git-dir|work-tree|namespace))$/.test(words[at]?.value ?? "") ? 2 : 1;
  }
  return at;
}

/** The folders that `git -C` moves through before it reads any path. */
export function gitFolders(words: readonly Word[]): Word[] {
  const own = programOf(words[0]) === "git" ? words.slice(0, gitSubcommandAt(words)) : [];
  return own.filter((_, at) => own[at - 1]?.value === "-C").slice(0, MOST_GIT_FOLDERS);
}

function gitRunsCommand(words: readonly Word[]): boolean {
  const [subcommand, ...args] = words.slice(gitSubcommandAt(words)).map(({ value }) => value);
  return args.some((arg) => /^(?:rebase -[a-z]*x|submodule foreach$|bisect run$)/.test(`${subcommand} ${arg}`));
}

/** `git -c alias.x=push x` and `git -c core.pager=…` run what the setting says. */
function setsGitConfig(words: readonly Word[]): boolean {
  return words
    .slice(0, gitSubcommandAt(words))
    .some(({ value }, at) => value === "-c" && !/^(?:user|color|advice)\./.test(words[at + 1]?.value ?? ""));
}
