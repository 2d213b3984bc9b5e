import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from "unbash";
import type { Action, Disk, Folders, Run } from "./action.ts";
import { type After, afterCd, either, staying, union } from "./folders.ts";
import { builtinHidesCode, hidesCode, isShellVariable } from "./hidden-code.ts";
import { changesFiles, gitFolders, onlyReads, programOf, readOptions } from "./programs.ts";
import { isComputed, literal, type Word, wordsOf } from "./word.ts";
import { unwrap } from "./wrappers.ts";

const MOST_WRAPPERS = 16;
/** Past this many `cd`s the folder counts as unknown, since each one makes the path to resolve longer. */
const MOST_MOVES = 64;
/** Commands and substitutions inside one another. Each action quotes its part of the line, so depth costs memory. */
const MOST_DEPTH = 200;

/** Everything that a Bash line would run or write, if it started in one of these folders. It never throws. */
export function readLine(line: string, folders: Folders, disk: Disk): Action[] {
  const reader = new LineReader(disk);
  try {
    reader.read(line, folders, undefined);
  } catch {
    // The line is nested too deeply, for us or for the parser's stack.
    reader.unknown(line, folders);
  }
  return reader.finish(line);
}

/** The text that the nodes' positions refer to, and the command that gave it to a shell, if one did. */
interface Source {
  readonly text: string;
  readonly wrapper: Run["wrapper"];
}

class LineReader {
  readonly #disk: Disk;
  readonly #actions: Action[] = [];
  readonly #inFunctions: Action[] = [];
  #source: Source = { text: "", wrapper: undefined };
  #depth = 0;
  /** How many times this shell has changed folder. A subshell's changes are forgotten when it ends. */
  #moves = 0;
  #movesOfAnyShell = 0;
  /** Whether a command so far may have removed a folder, or made a link. */
  #diskMayDiffer = false;
  #makesLinks = false;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  read(text: string, folders: Folders, wrapper: Run["wrapper"]): void {
    // A shell drops a null character or ends the line there, and the parser does neither.
    if (text.includes("\0")) this.unknown(text, folders);
    this.#within({ text, wrapper }, () => this.#subshell(parse(text), folders));
  }

  unknown(text: string, folders: Folders): void {
    this.#actions.push({ sort: "other", text, folders, words: [literal(text)], unknown: true });
  }

  finish(line: string): Action[] {
    // In `echo FILE | xargs rm`, the name that `rm` is given stands elsewhere in the line.
    const blind = this.#actions.find((each): each is Run => each.sort === "run" && changesUnnamedFiles(each));
    if (blind) blind.input = [{ kind: "glob", value: line }];
    // A function runs in whichever folder it is called from.
    if (this.#movesOfAnyShell > 0) loseFolder(this.#inFunctions);
    if (this.#makesLinks) for (const action of this.#actions) if (action.sort === "write") action.unknown = true;
    return this.#actions;
  }

  #within<Result>(source: Source, task: () => Result): Result {
    const outer = this.#source;
    this.#source = source;
    const result = task();
    this.#source = outer;
    return result;
  }

  #textOf({ pos, end }: { pos: number; end: number }): string {
    return this.#source.text.slice(pos, end).trim();
  }

  #visit(node: SyntaxNode, reached: Folders): After {
    if (++this.#depth > MOST_DEPTH) throw new RangeError("The line is nested too deeply.");
    // No folder is left after `exit`. What follows still counts.
    const folders = reached.length > 0 ? reached : [undefined];
    if (hidesCode(node)) this.unknown(this.#textOf(node), folders);
    const after = this.#follow(node, folders);
    this.#depth--;
    return after;
  }

  #follow(node: SyntaxNode, folders: Folders): After {
    switch (node.type) {
      case "Script":
        return this.#within({ ...this.#source, text: node.source ?? this.#source.text }, () => {
          if (node.errors?.length) this.unknown(this.#textOf(node) || this.#source.text, folders);
          return this.#inOrder(node, folders);
        });
      case "Command":
        return this.#command(node, folders);
      case "Redirect":
        this.#redirect(node, folders);
        return this.#inOrder(node, folders);
      case "Redirected":
        for (const redirect of node.redirects) this.#visit(redirect, folders);
        return staying(union(folders, either(this.#visit(node.command, folders))));
      case "Statement":
        return node.background ? this.#subshell(node.command, folders) : this.#visit(node.command, folders);
      case "AndOr":
        return node.commands.reduce((before, command, at) => {
          const ifOk = node.operators[at - 1] !== "||";
          const after = this.#visit(command, ifOk ? before.ok : before.failed);
          return ifOk
            ? { ok: after.ok, failed: union(at === 0 ? [] : before.failed, after.failed) }
            : { ok: union(before.ok, after.ok), failed: after.failed };
        }, staying(folders));
      case "Pipeline": {
        for (const command of node.commands.slice(0, -1)) this.#subshell(command, folders);
        // Zsh runs the last command in the shell itself, and Bash does not.
        const last = node.commands.at(-1);
        return staying(union(folders, last ? either(this.#visit(last, folders)) : []));
      }
      case "Subshell":
        return this.#subshell(node.body, folders);
      case "CommandExpansion":
      case "ProcessSubstitution":
      case "ArithmeticCommandExpansion":
        // `${ command; }` runs in the shell itself, in the versions that have it.
        if (!node.script || node.text.startsWith("${")) this.unknown(node.text, folders);
        return node.script ? this.#subshell(node.script, folders) : staying(folders);
      case "CompoundList":
      case "BraceGroup":
        return this.#inOrder(node, folders);
      case "For":
      case "Select":
        this.#loopVariable(node, folders);
        return this.#loop(node, folders);
      case "While":
      case "ArithmeticFor":
        return this.#loop(node, folders);
      case "Function":
        return this.#function(node, folders);
      default:
        return this.#anyOf(node, folders);
    }
  }

  #inOrder(node: SyntaxNode, folders: Folders): After {
    let after = staying(folders);
    forEachChild(node, (child) => {
      after = this.#visit(child, either(after));
    });
    return after;
  }

  /** For a node of which any children may run, such as the branches of an `if`. */
  #anyOf(node: SyntaxNode, folders: Folders): After {
    let possible = folders;
    forEachChild(node, (child) => {
      possible = union(possible, either(this.#visit(child, possible)));
    });
    return staying(possible);
  }

  #subshell(node: SyntaxNode, folders: Folders): After {
    const moves = this.#moves;
    this.#visit(node, folders);
    this.#moves = moves;
    return staying(folders);
  }

  /** A loop that changes folder could end up anywhere. */
  #loop(node: SyntaxNode, folders: Folders): After {
    const [first, moves] = [this.#actions.length, this.#moves];
    this.#diskMayDiffer = true;
    const after = this.#anyOf(node, folders);
    if (this.#moves === moves) return after;
    loseFolder(this.#actions.slice(first));
    return staying(union(after.ok, [undefined]));
  }

  /** `for PATH in …` sets a variable as `PATH=…` does. A plain lower-case name means nothing to other programs. */
  #loopVariable(node: Extract<SyntaxNode, { type: "For" | "Select" }>, folders: Folders): void {
    const name = node.name.value;
    if (/^(?:[a-z][a-z\d_]*|[A-Z_])$/.test(name) && !/path$|_proxy$|^npm_/.test(name)) return;
    const assignments: Word[] = [{ kind: "computed", value: `${name}=*` }];
    this.#run({ sort: "run", text: `${node.type.toLowerCase()} ${name}`, folders, assignments, words: [] });
  }

  #function(node: Extract<SyntaxNode, { type: "Function" }>, folders: Folders): After {
    const name = node.name.value;
    const definition: Run = { sort: "run", text: `${name}()`, folders, assignments: [], words: [] };
    const [first, moves] = [this.#actions.push(definition), this.#moves];
    this.#diskMayDiffer = true;
    this.#visit(node.body, folders);
    for (const action of this.#actions.slice(first)) this.#inFunctions.push(action);
    definition.unknown = this.#moves !== moves || /^(?:cd|exit|command|builtin)$/.test(name);
    return staying(folders);
  }

  #command(node: Command, folders: Folders): After {
    const { home } = this.#disk;
    const assignments = node.prefix.flatMap((each) => (each.type === "Assignment" ? wordsOf(each, home) : []));
    const words = node.name ? [node.name, ...node.args].flatMap((each) => wordsOf(each, home)) : [];
    const input = node.redirects.flatMap((each) => {
      if (each.type === "HereDoc") return literal(each.body.text);
      return each.type === "HereString" && each.target ? wordsOf(each.target, home) : [];
    });
    const { wrapper } = this.#source;
    const after =
      words.length + assignments.length === 0
        ? staying(folders)
        : this.#run({ sort: "run", text: this.#textOf(node), folders, assignments, words, input, wrapper });
    const ranBefore = this.#actions.length;
    this.#anyOf(node, folders);
    // A command whose redirect fails does not run.
    const mayNotRun = node.redirects.length > 0 || this.#actions.length > ranBefore;
    return mayNotRun ? { ok: after.ok, failed: union(folders, after.failed) } : after;
  }

  #run(run: Run, wrappers = 0): After {
    if (wrappers > MOST_WRAPPERS) throw new RangeError("The line is nested too deeply.");
    this.#actions.push(run);
    const { words, assignments, folders, text } = run;
    const [program, ...args] = words;
    const options = readOptions(words);
    run.unknown =
      options.runs ||
      assignments.some(({ value }) => isShellVariable(value) || (!program && /^IFS\b/.test(value))) ||
      (program !== undefined && (program.kind !== "literal" || builtinHidesCode(program.value, args))) ||
      // Zsh reads `=git` as the path of git.
      program?.value.startsWith("=") ||
      changesUnnamedFiles(run);
    run.folders = gitFolders(words).reduce((before, to) => afterCd([to], before, this.#disk), folders);
    for (const path of options.writes) this.#actions.push({ sort: "write", text, folders: run.folders, path });
    if (programOf(program) === "ln") this.#makesLinks = true;
    if (program && !onlyReads(run)) this.#diskMayDiffer = true;

    const wrapping = unwrap(words, run.input ?? []);
    if (!wrapping) return this.#after(run);
    run.ownWords = wrapping.ownWords;
    run.unknown ||= wrapping.unknown;
    const moves = this.#moves;
    let after = staying(folders);
    for (const { at, folder, ...inner } of wrapping.inner) {
      const [wrapper, there] = [{ run, at }, folder ? afterCd([folder], folders, this.#disk) : folders];
      if ("line" in inner) {
        run.unknown ||= inner.line.kind !== "literal";
        // What is computed is read as a variable, and not as a glob.
        this.read(
          inner.line.kind === "literal" ? inner.line.value : inner.line.value.replaceAll("*", "$-"),
          there,
          wrapper,
        );
        continue;
      }
      const text = inner.words.map(({ value }) => value).join(" ");
      after = this.#run({ ...inner, sort: "run", text, folders: there, input: run.input ?? [], wrapper }, wrappers + 1);
    }
    if (/^(?:command|builtin|time)$/.test(program?.value ?? "")) return staying(union(folders, either(after)));
    this.#moves = moves;
    return staying(folders);
  }

  #after({ words: [program, ...args], folders }: Run): After {
    const name = program?.value ?? "";
    if (name === "exit" && args.length < 2 && args.every(({ value }) => /^\d+$/.test(value))) return staying([]);
    if (!/^(?:cd|pushd|popd)$/.test(name)) return staying(folders);
    this.#moves++;
    if (++this.#movesOfAnyShell > MOST_MOVES) return staying([undefined]);
    const isPlain = name === "cd" || (name === "pushd" && /^[^-+]/.test(args[0]?.value ?? ""));
    const ok = isPlain ? afterCd(args, folders, this.#disk) : [undefined];
    const isSure = !this.#diskMayDiffer && ok.every((folder) => folder !== undefined && this.#disk.isFolder(folder));
    return { ok, failed: isSure ? ok : folders };
  }

  #redirect(node: Redirect, folders: Folders): void {
    const text = this.#textOf(node);
    for (const path of node.target ? wordsOf(node.target, this.#disk.home) : []) {
      // Bash opens a connection for these.
      if (/^\/dev\/(?:tcp|udp)\//.test(path.value)) this.unknown(text, folders);
      if (node.operator === "<" || node.operator === "<&") continue;
      if (node.operator === ">&" && /^(?:\d+-?|-)$/.test(path.value)) continue;
      if (path.value === "/dev/null" || node.target?.parts?.every(({ type }) => type === "ProcessSubstitution"))
        continue;
      // These reopen whatever is there, so they are harmless unless the line has put a file there to read it.
      if (/^\/dev\/std(?:out|err)$/.test(path.value) && !this.#source.wrapper && !this.#source.text.includes("<"))
        continue;
      // Bash expands the word after `>&` twice.
      const unknown = node.operator === ">&" && /[$`*?[~{\\'"(]/.test(path.value);
      this.#actions.push({ sort: "write", text, folders, path, unknown });
    }
  }
}

function changesUnnamedFiles(run: Run): boolean {
  return changesFiles(run) && run.words.some(isComputed);
}

function loseFolder(actions: readonly Action[]): void {
  for (const action of actions) action.folders = union(action.folders, [undefined]);
}
