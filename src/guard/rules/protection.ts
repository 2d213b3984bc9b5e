// The files that the guard depends on protect themselves, whatever the rules say.
import type { Action, Disk, Folders, Run } from "../shell/action.ts";
import { from, isWithin, lastPart, tidy } from "../shell/paths.ts";
import { changesFiles, gitSubcommandAt, onlyReads, programOf } from "../shell/programs.ts";
import { isComputed, literal, type Word } from "../shell/word.ts";
import { folderOf, type Rules } from "./rules.ts";
import { fits } from "./wildcard.ts";

/** In a project or a home folder, what sets an agent's hooks or turns them off. */
const SETTINGS = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".claude/hooks",
  ".claude.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  ".codex/hooks",
  ".gemini/settings.json",
  ".gemini/trustedFolders.json",
  ".gemini/trusted_hooks.json",
  ".gemini/.env",
  ".gemini/hooks",
  ".holdpoint",
];
const SYSTEM_SETTINGS = [
  "/etc/claude-code",
  "/etc/codex",
  "/etc/gemini-cli",
  "/Library/Application Support/ClaudeCode",
  "/Library/Application Support/GeminiCli",
];
const AGENT_FOLDER = /\/\.(?:claude|codex|gemini)$/;
const MOST_MATCHES = 5000;

const HOLDPOINT = /(?:^|\/)holdpoint(?:@[^/]*|\.cmd|\/dist\/cli\.cjs)?$/i;
const LOOKS_ONLY = /^(?:explain|render|pending|log)$/;
const RUNS_PACKAGES = /^(?:node|npm|pnpm|yarn|bun|deno)$/;
const DECIDES = /\bholdpoint\W{1,4}(?:answer|withdraw|grants|token|init|hook|serve|ask|mcp|prune)\b/i;

/** How an action could touch the guard: through one of its files, or through the `holdpoint` command. */
export type Threat = "file" | "command" | undefined;

export class Protection {
  readonly #disk: Disk;
  readonly #written: readonly string[];
  #resolved: readonly string[] | undefined;

  /** `more` is other absolute paths to protect. */
  constructor(rules: Rules, cwd: string | undefined, disk: Disk, more: readonly string[]) {
    const roots = new Set([folderOf(rules), disk.home, cwd ?? disk.home]);
    const settings = [...roots].flatMap((root) => SETTINGS.map((name) => `${root}/${name}`));
    const journal = rules.journal === undefined || rules.journal.includes("://") ? [] : [rules.journal];
    this.#disk = disk;
    this.#written = [rules.file, ...journal, ...settings, ...SYSTEM_SETTINGS, ...more].map(tidy);
  }

  /** Links are followed only once an action needs it, since most free calls only read. */
  get #paths(): readonly string[] {
    this.#resolved ??= [...new Set(this.#written.flatMap((path) => [path, this.#disk.real(path)]))];
    return this.#resolved;
  }

  threatOf(action: Action): Threat {
    if (action.sort === "run") return this.#threatOfRun(action);
    const { folders } = action;
    if (action.sort === "write") return this.#names(action.path, folders, false) ? "file" : undefined;
    if (action.words.some(({ value }) => DECIDES.test(value))) return "command";
    return action.words.some((word) => this.#mentions(word, folders, false)) ? "file" : undefined;
  }

  #threatOfRun(run: Run): Threat {
    if (onlyReads(run)) return undefined;
    const { folders, assignments, input = [] } = run;
    const own = run.ownWords ?? run.words;
    const [program, next] = own;
    if (program && HOLDPOINT.test(program.value)) {
      return next?.kind === "literal" && LOOKS_ONLY.test(next.value) ? undefined : "command";
    }
    const all = [...assignments, ...own, ...(run.ownWords ? [] : input)];
    const named = RUNS_PACKAGES.test(programOf(program)) ? own.findIndex(({ value }) => HOLDPOINT.test(value)) : -1;
    if (named > 0 && !LOOKS_ONLY.test(own[named + 1]?.value ?? "")) return "command";
    if (DECIDES.test(all.map(({ value }) => value).join(" "))) return "command";

    const changes = changesFiles(run);
    const copies = changes && /^(?:cp|mv|ln|install|rsync)$/.test(programOf(program));
    const operands = own.slice(1).filter(({ value }) => !value.startsWith("-"));
    // A file may be put into a folder that holds ours, as long as it does not land on one.
    const hasTargetOption = own.some(({ value }) => /^(?:-[a-zA-Z]*[tT]|--(?:t|no-t|del|par|rel))/.test(value));
    const into = copies && !hasTargetOption && operands.length > 1 ? operands.pop() : undefined;
    const landings = into ? operands.map((source) => landing(source, into)) : [];
    const isThreat =
      all.some((word) => this.#mentions(word, folders, changes && word !== into && word !== program)) ||
      landings.some((word) => this.#names(word, folders, true)) ||
      // `find -delete` and `git clean` start from the folder that they run in.
      (!run.ownWords && this.#names(literal("."), folders, changes && startsHere(run)));
    return isThreat ? "file" : undefined;
  }

  /** Also looks inside the word, as in `--output=FILE`, `-oFILE` and `python -c "open('FILE')"`. */
  #mentions(word: Word, folders: Folders, withParents: boolean): boolean {
    if (this.#names(word, folders, withParents)) return true;
    const pieces = new Set(
      word.value.split(/[\s=:,;'"`()[\]{}<>|&@]+/).flatMap((each) => [each, each.replace(/^-\w/, "")]),
    );
    pieces.delete(word.value);
    // Long text is not searched for links, only for the names themselves.
    const names = pieces.size > 8 ? this.#paths.map((path) => lastPart(path).toLowerCase()) : [""];
    return [...pieces].some((piece) => {
      const isGlob = word.kind === "glob" && /[*?]/.test(piece);
      if (!isGlob && !names.some((name) => piece.toLowerCase().includes(name))) return false;
      const value = piece.replace(/^(?:~|\$HOME)(?=\/)/, () => this.#disk.home);
      return this.#names({ ...word, value }, folders, false);
    });
  }

  #names(word: Word, folders: Folders, withParents: boolean): boolean {
    if (word.value === "" || word.value.length > 4096) return false;
    return folders.some((folder) => {
      const path = from(folder, word.value);
      if (path !== undefined && this.#is(path, withParents && word.kind === "literal")) return true;
      if (path === undefined || isComputed(word)) return this.#endsAsOurs(word.value.replace(/^.*\*/s, ""), folder);
      if (word.kind === "literal") return false;
      return this.#matches(path)?.some((each) => this.#is(each, withParents)) ?? true;
    });
  }

  /** For a path of which only the end is known. What comes before may be the folder itself, as in `$PWD/runs`. */
  #endsAsOurs(end: string, folder: string | undefined): boolean {
    const isPolicy = lastPart(end).toLowerCase() === lastPart(this.#written[0] as string).toLowerCase();
    if (isPolicy || isSettings(`/${end}`.toLowerCase())) return true;
    return folder !== undefined && end.startsWith("/") && this.#is(folder + end, false);
  }

  #is(path: string, withParents: boolean): boolean {
    return [tidy(path), this.#disk.real(path)].some((form) => {
      const lower = form.toLowerCase();
      if (isSettings(lower)) return true;
      return this.#paths.some((each) => {
        const ours = each.toLowerCase();
        // A journal file has its locks beside it, under its own name.
        const isLock = ours.endsWith(".jsonl") && lower.startsWith(`${ours}.`);
        return isLock || isWithin(lower, ours) || (withParents && isWithin(ours, lower));
      });
    });
  }

  /** The paths that a shell's glob stands for, with ours counted as present. Undefined if there are too many to check. */
  #matches(glob: string): string[] | undefined {
    const [root = "", ...parts] = glob.split("/");
    let paths = [root];
    for (const part of parts) {
      paths = paths.flatMap((folder) => {
        if (!/[*?]/.test(part)) return `${folder}/${part}`;
        const here = tidy(`${folder}/`).replace(/\/?$/, "/");
        const ours = this.#paths
          .filter((each) => each.startsWith(here))
          .map((each) => each.slice(here.length).split("/")[0]);
        return [...new Set([...this.#disk.list(`${folder}/`), ...(ours as string[])])]
          .filter((name) => fits(part, name) && (part.startsWith(".") || !name.startsWith(".")))
          .map((name) => `${folder}/${name}`);
      });
      if (paths.length > MOST_MATCHES) return undefined;
    }
    return paths;
  }
}

/** An agent reads these in whichever folder it is started, so they count anywhere. The path is in lower case. */
function isSettings(path: string): boolean {
  return AGENT_FOLDER.test(path) || SETTINGS.some((name) => `${path}/`.includes(`/${name.toLowerCase()}/`));
}

/** Where a file lands if it is copied into a folder. `folder/.`, and `folder/` for rsync, is all that it holds. */
function landing(source: Word, into: Word): Word {
  const name = source.value.endsWith("/") ? "." : lastPart(source.value);
  return { kind: source.kind === "literal" ? into.kind : source.kind, value: `${into.value}/${name}` };
}

function startsHere({ words }: Run): boolean {
  const program = programOf(words[0]);
  const [first, ...rest] = words.slice(program === "git" ? gitSubcommandAt(words) : 1).map(({ value }) => value);
  if (program === "git") return first === "clean" && rest.every((each) => each.startsWith("-"));
  return program === "find" && first?.startsWith("-") === true;
}
