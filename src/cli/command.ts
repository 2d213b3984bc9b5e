import type { ExitCode } from "./exit.ts";

export interface Flag {
  /** What the value is called in the help, such as `FILE`. A flag without one is a switch. */
  readonly value?: string;
  /** It may be given several times. */
  readonly many?: true;
  readonly help: string;
}

export type Flags = Readonly<Record<string, Flag>>;

export type Values<Known extends Flags> = {
  readonly [Name in keyof Known]?: Known[Name] extends { readonly many: true }
    ? readonly string[]
    : Known[Name] extends { readonly value: string }
      ? string
      : true;
};

export interface Command<Known extends Flags = Flags> {
  /** As the help shows them: `SPEC` is needed, `[NAME]` is not, and `PATH...` is one or more. */
  readonly operands: string;
  /** The help's paragraphs, broken into lines by hand. */
  readonly about: string;
  readonly flags: Known;
  /** Called after the number of operands has been checked, so every required one is present. */
  run(operands: readonly [string, ...string[]], flags: Values<Known>): Promise<ExitCode>;
}

/** Infers the types of a command's flags. */
export function defineCommand<const Known extends Flags>(command: Command<Known>): Command<Known> {
  return command;
}
