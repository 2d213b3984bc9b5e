import { quote } from "../common/messages.ts";
import { nearest } from "../common/nearest.ts";
import type { Command, Flags, Values } from "./command.ts";
import { usage } from "./exit.ts";
import { withoutPassword } from "./password.ts";

// Importing `node:util` would load all of its lazy parts, which slows start-up.
const { parseArgs } = process.getBuiltinModule("node:util");

export interface Arguments {
  readonly operands: [string, ...string[]];
  readonly flags: Values<Flags>;
}

/** ` Did you mean x?`, if a name is near enough. */
export function suggestion(word: string, names: Iterable<string>): string {
  // Two changes turn almost any word of three letters into any other.
  const near = nearest(word, names, /^-*.{0,3}$/.test(word) ? 1 : Math.max(2, word.length / 3));
  return near === undefined ? "" : ` Did you mean ${near}?`;
}

export function readArguments(name: string, command: Command, args: string[]): Arguments | "help" {
  const known = new Map(Object.entries(command.flags));
  const options = Object.fromEntries(
    [...known].map(([flag, { value }]) => [flag, { type: value ? "string" : "boolean" } as const]),
  );
  // Strict mode is off so that we report bad flags ourselves, with messages that name the fix.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  if (given.some(({ rawName }) => rawName === "--help" || rawName === "-h")) return "help";

  const help = `See holdpoint ${name} --help.`;
  const shape = `holdpoint ${name} ${command.operands}`.trim();
  const flags: Record<string, string | string[] | true> = {};
  for (const { name: key, rawName, value, inlineValue, index } of given) {
    const flag = known.get(key);
    if (!flag) {
      const written = rawName.startsWith("--") ? rawName : (args[index] as string);
      if (key === "journal" && command.operands.includes("WHERE"))
        throw usage(`${name} has no flag "--journal". Give the place as an argument: ${shape}.`);
      const near = suggestion(
        written,
        Array.from(known.keys(), (each) => `--${each}`),
      );
      throw usage(`${name} has no flag ${quote(written)}.${near} ${help}`);
    }
    // Refuse a repeated flag, so that a second --check cannot replace the first. Refuse an empty value too, since it
    // usually comes from an unset shell variable.
    if (Object.hasOwn(flags, key) && !flag.many) throw usage(`${rawName} is given twice. Give it once.`);
    if (flag.value && (!value?.trim() || (!inlineValue && value.startsWith("--")))) {
      const dashes = value?.startsWith("--") ? ` For one that starts with --, write ${rawName}=${flag.value}.` : "";
      throw usage(`${rawName} needs a value: ${rawName} ${flag.value}.${dashes}`);
    }
    if (!flag.value && value !== undefined) throw usage(`${rawName} takes no value. Give it alone, or leave it out.`);
    flags[key] = flag.many ? [...((flags[key] ?? []) as string[]), value as string] : (value ?? true);
  }

  const words = command.operands.match(/[A-Z]+/g) ?? [];
  const needed = command.operands.replace(/\[.*\]/, "").match(/[A-Z]+/g) ?? [];
  if (positionals.length < needed.length) throw usage(`${needed[positionals.length]} is missing: ${shape}. ${help}`);
  if (positionals.length > words.length && !command.operands.includes("...")) {
    throw usage(
      `${quote(withoutPassword(positionals[words.length] as string))} is one argument too many: ${shape}. Put quotes around one that has spaces.`,
    );
  }
  return { operands: positionals as Arguments["operands"], flags: flags as Values<Flags> };
}
