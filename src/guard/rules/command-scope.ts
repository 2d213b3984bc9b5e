import type { Action } from "../shell/action.ts";
import { hasNoSubcommands, isInterpreter, programOf } from "../shell/programs.ts";

/**
 * The program and subcommand that a grant for this action would cover, such as `git commit`. Undefined where a grant
 * would cover more than it seems to: a wrapper, an interpreter, or a command whose subcommand cannot be told.
 */
export function commandScopeOf(action: Action): string | undefined {
  if (action.sort !== "run" || action.unknown || action.ownWords || action.wrapper) return undefined;
  const [program, ...args] = action.words;
  if (!program || action.assignments.length > 0 || !/^\w[\w.+-]*$/.test(program.value)) return undefined;
  if (
    isInterpreter(programOf(program)) ||
    /^(?:export|declare|typeset|local|readonly|read|unset)$/.test(program.value)
  ) {
    return undefined;
  }
  if (hasNoSubcommands(program.value) || args.length === 0) return program.value;
  if (/^(?:exec|dlx|x|eval|shell)$/.test(args[0]?.value ?? "")) return undefined;
  // `npm run` alone would cover every script.
  const named = args.slice(0, /^run(?:-script)?$/.test(args[0]?.value ?? "") ? 2 : 1);
  if (!named.every(({ kind, value }) => kind === "literal" && /^[\w.][\w.:/@-]*$/.test(value))) return undefined;
  return [program, ...named].map(({ value }) => value).join(" ");
}
