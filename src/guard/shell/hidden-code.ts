// The places where Bash runs text that is not written as a command, or changes how it reads the rest of a line.
// Arithmetic is the least obvious: it evaluates the value of each variable in it, and `x[$(command)]` is such a value.
import type { SyntaxNode } from "unbash";
import type { Word } from "./word.ts";

const NUMBER = /^\s*(?:-?\d+|\$[?#$]|\$\{#\w+(?:\[[@*]\])?\})?\s*$/;

/** Variables that change where a path leads or what the shell runs, and those whose value is read as arithmetic. */
const SHELL_VARIABLES =
  /^(?:HOME|CDPATH|PWD|OLDPWD|ENV|PS[0-4]|PROMPT_COMMAND|GLOBIGNORE|POSIXLY_CORRECT|SHELLOPTS|BASH\w*|ZDOTDIR|S?RANDOM|SECONDS|OPTIND|HISTCMD)(?!\w)/;

const RUN_TEXT = /^(?:eval|source|\.|trap|alias|hash|enable|shopt|setopt|let|fc|bind|compgen|complete|jobs|history)$/;
const SET_VARIABLES = /^(?:declare|typeset|local|export|readonly|unset|read|mapfile|readarray|getopts|wait)$/;

export function isShellVariable(nameOrAssignment: string): boolean {
  return SHELL_VARIABLES.test(nameOrAssignment);
}

/** Whether this piece of syntax, apart from its children, can run code that the line does not show. */
export function hidesCode(node: SyntaxNode): boolean {
  switch (node.type) {
    case "ArithmeticWord":
      return !NUMBER.test(node.value);
    case "ArithmeticCommandExpansion":
      return true;
    case "ArithmeticExpansion":
      return !node.expression;
    case "ArithmeticCommand":
      return !node.expression;
    case "Assignment":
      return !NUMBER.test(node.index?.text ?? "");
    case "ArrayValue":
      return node.elements.some(({ text }) => text.startsWith("["));
    case "ParameterExpansion": {
      const { prefix, index, operation, parameter, text } = node;
      if (prefix === "!" || !/^(?:\w+|[@*#?$!-])$/.test(parameter)) return true;
      if (index && !NUMBER.test(index.text) && !/^[@*]$/.test(index.text)) return true;
      if (operation?.type === "Slice") return !NUMBER.test(operation.offset.text + (operation.length?.text ?? ""));
      // Inside double quotes, single quotes in an operand do not stop a substitution.
      if (operation && text.includes("'") && /`|\$[({[]/.test(text.slice(1))) return true;
      if (operation?.type === "Default") return operation.operator.endsWith("=");
      return operation?.type === "Transform" || operation?.type === "Unknown";
    }
    case "TestUnary":
      return /^-[vR]$/.test(node.operator) && !/^\w+$/.test(node.operand.text);
    case "TestBinary":
      return (
        /^-(?:eq|ne|lt|le|gt|ge)$/.test(node.operator) && !(NUMBER.test(node.left.text) && NUMBER.test(node.right.text))
      );
    case "HereDoc":
      return !node.closing;
    // Bash reads these only with an option set, and Zsh runs code in some.
    case "ExtendedGlob":
    case "FileDescriptorVariable":
    case "Coproc":
      return true;
    default:
      return false;
  }
}

/** The same, for a command that is built into the shell. */
export function builtinHidesCode(name: string, args: readonly Word[]): boolean {
  if (RUN_TEXT.test(name)) return true;
  const mayBe = (option: string, word: Word | undefined): boolean =>
    word !== undefined && (word.kind === "literal" ? word.value.startsWith(option) : /^[-*?]/.test(word.value));
  if (name === "printf") return mayBe("-v", args[0]);
  if (name === "test" || name === "[") {
    const isName = (word: Word | undefined): boolean => !word || (word.kind === "literal" && !word.value.includes("["));
    return args.some(
      (word, at) => word.kind === "split" || word.kind === "glob" || (mayBe("-v", word) && !isName(args[at + 1])),
    );
  }
  if (name === "set") {
    return !args.every(({ value }) => /^(?:[-+][euxvo]+|pipefail|errexit|nounset|xtrace)$/.test(value));
  }
  if (!SET_VARIABLES.test(name)) return false;
  return args.some(({ kind, value }) => {
    if (value.startsWith("-")) return kind !== "literal" || !/^-[rtx]+$/.test(value);
    // `declare` reads a value in brackets as a list, and expands it again.
    const mayBeList = name !== "export" && (kind !== "literal" || value.includes("=("));
    return mayBeList || !/^\w+(?:\+?=|$)/.test(value) || isShellVariable(value) || /^IFS\b/.test(value);
  });
}
