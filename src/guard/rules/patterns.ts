// Checks the patterns of a rule. One that could never match what its author meant is an error.
import { parse } from "unbash";
import { didYouMean } from "../../common/checked.ts";
import { invalid, type Path, quote } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import type { Disk } from "../shell/action.ts";
import { from, withHome } from "../shell/paths.ts";
import { isComputed, wordsOf } from "../shell/word.ts";
import type { RunPattern } from "./rules.ts";

const AGENT_TOOLS =
  "Bash PowerShell Read Grep Glob Edit MultiEdit Write NotebookEdit WebFetch WebSearch TodoWrite AskUserQuestion".split(
    " ",
  );
/** After these, `test:*` is the name of a script. */
const SCRIPT_RUNNERS = /^(?:run|run-script|yarn|pnpm|rake|rails|artisan|task|just|composer)$/;
/** What a word processor puts in place of a space, a quote or a dash, and characters that cannot be seen. */
const LOOKALIKE = /[\u00a0\u2013\u2014\u2018\u2019\u201c\u201d\u202f\u3000\uff01-\uff5e\p{Cf}]/u;

function refuseLookalikes(text: string, path: Path): void {
  const code = LOOKALIKE.exec(text)?.[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  if (code)
    throw invalid(path, `holds the character U+${code}. Retype it with plain letters, quotes, dashes and spaces.`);
}

export function readToolPattern(text: string, path: Path): string {
  if (!/^[\p{L}\p{N}_.:/*?-]+$/u.test(text)) {
    throw invalid(path, `${quote(text)} is not a tool's name. List names as [Read, Grep], and put commands under run.`);
  }
  const meant = /^[A-Z][A-Za-z]+$/.test(text) ? AGENT_TOOLS.find((name) => isSlip(text, name)) : undefined;
  if (!meant) return text;
  throw invalid(path, `${quote(text)} is no known tool.${didYouMean(meant)} If it is yours, write it in lower case.`);
}

function isSlip(written: string, name: string): boolean {
  const letters = (text: string): string => [...text.toLowerCase()].sort().join("");
  if (written.toLowerCase() === name.toLowerCase()) return false;
  return nearest(written, [name], letters(written) === letters(name) ? 2 : 1) !== undefined;
}

export function readRunPattern(text: string, path: Path, home: string): RunPattern {
  refuseLookalikes(text, path);
  const { commands, errors } = parse(text);
  const command = commands[0]?.command;
  if (errors?.length || commands.length !== 1 || command?.type !== "Command" || commands[0]?.background) {
    throw invalid(
      path,
      `${quote(text)} is not one simple command. Each command of a line is matched alone, so list them apart.`,
    );
  }
  if (command.redirects.length > 0) throw invalid(path, "holds a redirect. Match the file with a write rule.");
  const written = command.name ? [command.name, ...command.args] : [];
  const open = written.at(-1)?.text === "*";
  if (open) written.pop();
  const last = written.at(-1)?.text ?? "";
  const isScript = last.endsWith(":*") && SCRIPT_RUNNERS.test(written.at(-2)?.text ?? "");
  if (!open && !isScript && /^[\w-]+:?\*$/.test(last)) {
    const meant = text.trim().replace(/:?\*$/, " *");
    throw invalid(path, `a last * stands for arguments only after a space.${didYouMean(meant)}`);
  }
  if (/^\^|,$/.test(written[0]?.text ?? "") || written.some((word) => /^\.\*$|\*,$|^\*\*$/.test(word.text))) {
    throw invalid(path, `${quote(text)} would match no command. Use * for arguments, and [a, b] for several patterns.`);
  }
  const [assignments = [], words = []] = [command.prefix.filter((each) => each.type === "Assignment"), written].map(
    (list) =>
      list.map((each) => {
        const [word, another] = wordsOf(each, home);
        if (word && !another && !isComputed(word) && !/^[^"']*\[.+\]/.test(each.text)) return word.value;
        throw invalid(path, `${quote(each.text)} cannot be matched. Use * and ?, and a list for alternatives.`);
      }),
  );
  return { text, assignments, words, open };
}

export function readWritePattern(text: string, path: Path, folder: string, disk: Disk): string {
  refuseLookalikes(text, path);
  const fault = (fix: string): Error => invalid(path, `${quote(text)} ${fix}`);
  if (text !== text.trim()) throw fault("starts or ends with a space. Remove it.");
  if (text.includes("\\")) throw fault("holds a backslash. Put / between folders.");
  if (text.startsWith("!")) throw fault("is an exception. Put it in a rule of its own, before this one.");
  if (/\$|^~[^/]/.test(text)) throw fault("is not expanded. Start it with ~/ for the home folder, and use ? for a $.");
  const unbraced = text.replace(/\{[^{}]*,[^{}]*\}/g, "{}");
  if (/[[\]|,]|\{(?!\})/.test(unbraced) || unbraced.split("{}").length > 5) {
    throw fault("is not a glob that can be read. Use *, ?, ** and a few {a,b}, and ? for any other sign.");
  }
  if (/[^/]\*\*|\*\*[^/]/.test(unbraced)) throw fault("has ** inside a name. Write it as a folder, as in src/**/*.ts.");
  const place = from(folder, withHome(text, disk.home)) as string;
  if (text.endsWith("/") || disk.isFolder(place)) {
    throw fault(`is a folder, and only files are written.${didYouMean(text.replace(/\/?$/, "/**"))}`);
  }
  return text;
}
