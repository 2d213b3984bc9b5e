import { version } from "../../package.json" with { type: "json" };
import { quote } from "../common/messages.ts";
import { readArguments, suggestion } from "./arguments.ts";
import { COMMANDS, type Entry } from "./commands.ts";
import { DRAWING_FLAGS } from "./drawing.ts";
import { EXIT, type ExitCode, exitCodeOf, usage } from "./exit.ts";
import { helpFor, overview } from "./help.ts";
import { print, tellError } from "./output.ts";
import { withoutPassword } from "./password.ts";

export async function main(args: readonly string[]): Promise<ExitCode> {
  try {
    return await dispatch(args);
  } catch (error) {
    tellError(error);
    return exitCodeOf(error);
  }
}

async function dispatch([name, ...args]: readonly string[]): Promise<ExitCode> {
  const names = Object.keys(COMMANDS);
  if (name === undefined) throw usage(`Name a command: ${names.join(", ")}.\nSee holdpoint --help.`);
  if (name === "help" && args[0]) return dispatch([args[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return show(overview());
  if (["--version", "-v", "-V"].includes(name)) return show(version);
  if (!names.includes(name)) {
    const near = suggestion(name, [...names, "--help", "--version"]);
    throw usage(`${quote(withoutPassword(name))} is not a command.${near}\nStart with one of: ${names.join(", ")}.`);
  }
  const { command } = await (COMMANDS[name] as Entry).load();
  // A script may pass the same drawing flags to every command, even one that draws nothing.
  const given = readArguments(name, { ...command, flags: { ...DRAWING_FLAGS, ...command.flags } }, args);
  return given === "help" ? show(helpFor(name, command)) : command.run(given.operands, given.flags);
}

async function show(text: string): Promise<ExitCode> {
  await print(text);
  return EXIT.yes;
}
