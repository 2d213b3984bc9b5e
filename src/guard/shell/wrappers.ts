// Programs that run a command which they are given as arguments.
import { programOf } from "./programs.ts";
import { ANY_WORDS, literal, spaced, type Word } from "./word.ts";

interface Wrapper {
  /** Its options, apart by spaces. One that takes a value ends in `=`. Any other option makes the command unknown. */
  readonly options?: string;
  /** How many operands of its own come before the command. */
  readonly operands?: number;
  /** Its arguments are joined and given to a shell. */
  readonly joins?: true;
  /** It runs the command on another machine or in another root, where paths mean something else. */
  readonly elsewhere?: true;
  /** The option that names another folder to run in, and the one whose value is a command line. */
  readonly folderOption?: string;
  readonly lineOption?: string;
}

const PACKAGE_RUNNER: Wrapper = {
  options: "-y --yes --no --no-install -q --quiet -c= -p= --package=",
  lineOption: "-c",
};

const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map(
  Object.entries<Wrapper>({
    sudo: {
      options: "-A -b -E -H -k -n -P -S -u= -g= -p= -D= --user= --group= --preserve-env --non-interactive",
      folderOption: "-D",
    },
    doas: { options: "-n -u=" },
    env: { options: "- -i -0 -v -u= -C= -S= --unset= --ignore-environment", folderOption: "-C", lineOption: "-S" },
    command: { options: "-p" },
    builtin: {},
    exec: { options: "-c -l -a=" },
    nohup: {},
    noglob: {},
    busybox: {},
    chronic: {},
    unbuffer: {},
    time: { options: "-p -v -f= --verbose" },
    nice: { options: "-n= --adjustment=" },
    ionice: { options: "-t -c= -n=" },
    setsid: { options: "-c -f -w" },
    stdbuf: { options: "-i= -o= -e=" },
    caffeinate: { options: "-d -i -m -s -u -t= -w=" },
    strace: { options: "-f -c -e=" },
    timeout: { options: "-v -k= -s= --kill-after= --signal= --foreground --preserve-status", operands: 1 },
    flock: { options: "-n -s -x -w=", operands: 1 },
    taskset: { options: "-c", operands: 1 },
    chrt: { options: "-b -f -i -o -r", operands: 1 },
    chroot: { operands: 1, elsewhere: true },
    unshare: { options: "-f -m -n -p -r -u -U" },
    xargs: { options: "-0 -r -t -x -a= -d= -E= -I= -L= -n= -P= -s= --null --no-run-if-empty --max-args=" },
    watch: { options: "-d -t -n=", joins: true },
    ssh: { options: "-A -n -q -t -T -v -i= -l= -p=", operands: 1, joins: true, elsewhere: true },
    npx: PACKAGE_RUNNER,
    pnpx: PACKAGE_RUNNER,
    bunx: PACKAGE_RUNNER,
    uvx: { options: "-q --from= --with=" },
    "npm exec": PACKAGE_RUNNER,
    "npm x": PACKAGE_RUNNER,
    "pnpm exec": {},
    "pnpm dlx": PACKAGE_RUNNER,
    "yarn exec": {},
    "yarn dlx": PACKAGE_RUNNER,
    "bundle exec": {},
    "poetry run": {},
    "uv run": { options: "-q --frozen --locked --no-sync --with= --python= --extra= --group=" },
  }),
);

const SHELLS = /^(?:ba|da|a|z|k|mk)?sh$/;
/** These run text that is not in Bash's syntax, or in ways that are not followed here. */
const OPAQUE = /^(?:fish|t?csh|nu|pwsh|powershell|cmd|su|runuser|script|parallel|at|batch|nsenter|pkexec)$/;

/** A command that a wrapper runs: its words, or a line for a shell. `at` is the wrapper's word that it starts at. */
export type Inner = {
  readonly at: number;
  /** The folder that it runs in, if that is not the wrapper's own. */
  readonly folder?: Word | undefined;
} & ({ readonly assignments: readonly Word[]; readonly words: readonly Word[] } | { readonly line: Word });

export interface Wrapping {
  readonly inner: readonly Inner[];
  readonly ownWords: readonly Word[];
  readonly unknown: boolean;
}

/** What a command would run in its turn. Undefined if it is no wrapper. `input` is its here-documents. */
export function unwrap(words: readonly Word[], input: readonly Word[]): Wrapping | undefined {
  const program = programOf(words[0]);
  if (SHELLS.test(program) || OPAQUE.test(program)) return unwrapShell(words, input, OPAQUE.test(program));
  if (program === "find") return unwrapFind(words);
  if ((program === "eval" || program === "trap") && words[1]) {
    const line = program === "eval" ? words.slice(1).reduce(spaced) : words[1];
    return { inner: [{ at: 1, line }], ownWords: words, unknown: true };
  }
  if (program === "command" && /^-[vV]$/.test(words[1]?.value ?? "")) return undefined;
  const inTwoWords = WRAPPERS.get(`${program} ${words[1]?.value}`);
  const wrapper = inTwoWords ?? WRAPPERS.get(program);
  if (!wrapper) return undefined;

  const options = skipOptions(words, inTwoWords ? 2 : 1, wrapper);
  let at = options.end + (wrapper.operands ?? 0);
  const assignments: Word[] = [];
  while (/^[^=/]+=/.test(words[at]?.value ?? "")) assignments.push(words[at++] as Word);
  const ownWords = words.slice(0, at);
  const unknown =
    !options.known || ownWords.some(({ kind }) => kind === "split" || kind === "glob") || isOption(words[at]);
  const rest = words.slice(at);
  const folder = wrapper.elsewhere ? ANY_WORDS : options.values.get(wrapper.folderOption ?? "");
  const line = options.values.get(wrapper.lineOption ?? "");
  if (line) return { inner: [{ at, folder, line: rest.reduce(spaced, line) }], ownWords, unknown: true };
  if (rest.length === 0) return { inner: [], ownWords, unknown: unknown || wrapper.joins === true };
  if (wrapper.joins) return { inner: [{ at, folder, line: rest.reduce(spaced) }], ownWords, unknown };
  const given = program === "xargs" ? [...filledIn(rest, options.values.get("-I")), ANY_WORDS] : rest;
  return { inner: [{ at, folder, assignments, words: given }], ownWords, unknown };
}

function isOption(word: Word | undefined): boolean {
  return word?.value.startsWith("-") === true;
}

function skipOptions(
  words: readonly Word[],
  start: number,
  wrapper: Wrapper,
): { end: number; known: boolean; values: Map<string, Word | undefined> } {
  const listed = wrapper.options?.split(" ") ?? [];
  const values = new Map<string, Word | undefined>();
  let known = true;
  let at = start;
  while (isOption(words[at])) {
    const word = words[at++] as Word;
    let text = word.value;
    if (text === "--") break;
    // Several short options may share one dash.
    while (/^-\w.{1,80}$/s.test(text) && listed.includes(text.slice(0, 2))) text = `-${text.slice(2)}`;
    const [, name = text, value = ""] = /^(--[^=]+|-.)=?(.*)$/s.exec(text) ?? [];
    if (listed.includes(`${name}=`)) values.set(name, text === name ? words[at++] : { ...word, value });
    else if (!listed.includes(name) && !/^-\d+$/.test(text)) known = false;
  }
  return { end: at, known, values };
}

/** `xargs -I` and `find -exec` put a name wherever the words hold a marker. */
function filledIn(words: readonly Word[], marker: Word | undefined): readonly Word[] {
  if (!marker) return words;
  if (marker.kind !== "literal") return [ANY_WORDS];
  return words.map((word) =>
    word.value.includes(marker.value)
      ? { kind: word.kind === "split" ? "split" : "computed", value: word.value.replaceAll(marker.value, "*") }
      : word,
  );
}

function unwrapShell(words: readonly Word[], input: readonly Word[], opaque: boolean): Wrapping {
  // `su` takes a user's name before its `-c`.
  let at = opaque
    ? Math.max(
        1,
        words.findIndex(({ value }) => value === "-c"),
      )
    : 1;
  let takesLine = false;
  let unknown = opaque;
  for (; /^[-+]/.test(words[at]?.value ?? ""); at++) {
    const { value } = words[at] as Word;
    if (/^-[a-z]*c/.test(value)) takesLine = true;
    if (!/^(?:-[celuxvno]+|--|--login|--noprofile|--norc|--version)$/.test(value)) unknown = true;
    if (/^[-+][a-z]*o[a-z]*$/i.test(value) && words[++at]?.value !== "pipefail") unknown = true;
  }
  const operand = words[at];
  if (operand && takesLine) {
    return { inner: [{ at, line: operand }], ownWords: words.filter((_, index) => index !== at), unknown };
  }
  // A script in a file is a program like any other. What comes from a pipe cannot be seen at all.
  const isFile = operand?.kind === "literal" && !/(?:^|\/)(?:dev|proc)\//.test(operand.value);
  const inner = isFile ? [] : input.map((line) => ({ at: words.length, line }));
  return { inner, ownWords: words, unknown: unknown || (!isFile && words[1]?.value !== "--version") };
}

function unwrapFind(words: readonly Word[]): Wrapping | undefined {
  const inner: Inner[] = [];
  const ownWords: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    ownWords.push(word);
    if (!/^-(?:exec|ok)(?:dir)?$/.test(word.value)) continue;
    const start = at + 1;
    const ends = (): boolean => words[at]?.value === ";" || (words[at]?.value === "+" && words[at - 1]?.value === "{}");
    while (at < words.length && !ends()) at++;
    const given = filledIn(words.slice(start, at), literal("{}"));
    inner.push({
      at: start,
      assignments: [],
      words: given,
      folder: word.value.endsWith("dir") ? ANY_WORDS : undefined,
    });
  }
  return inner.length > 0 ? { inner, ownWords, unknown: false } : undefined;
}
