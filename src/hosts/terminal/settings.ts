import { Readable } from "node:stream";
import type { Format } from "../../../renderers/index.ts";
import { HoldpointError } from "../../common/error.ts";
import { controllingInput, controllingOutput } from "./controlling.ts";
import { type InputStream, isDevice, type OutputStream } from "./streams.ts";

export interface TerminalOptions {
  /** Who is answering. It goes into the journal, and a request that names its approvers counts no reply without it. */
  readonly by?: string | undefined;
  /** `process.stdin` if not given. */
  readonly input?: InputStream | undefined;
  /** `process.stderr` if not given, which leaves stdout to the program. */
  readonly output?: OutputStream | undefined;
  /** Columns. If not given: the terminal's, up to 100, or 71 where it reports none. */
  readonly width?: number | undefined;
  /** `box` if not given, or `plain` under `ACCESSIBLE=1`. */
  readonly format?: Format | undefined;
  readonly ascii?: boolean | undefined;
  /** If not given, follows `NO_COLOR`, `FORCE_COLOR` and whether the output is a terminal. */
  readonly color?: boolean | undefined;
  /** Asks in whole lines and never redraws. Pipes always do. */
  readonly lineMode?: boolean | undefined;
  /** Takes replies only from the controlling terminal, and never from stdin. With none, the request stays pending. */
  readonly tty?: boolean | undefined;
}

export interface Settings {
  readonly input: InputStream;
  readonly output: OutputStream;
  readonly format: Format;
  readonly ascii: boolean;
  readonly color: boolean;
  /** Whether the input is a terminal that can hand over single keys. */
  readonly keyboard: boolean;
  readonly live: boolean;
  /** `tty` was asked for, and there is no terminal. */
  readonly detached: boolean;
  /** The command of the person's own editor, if there is a terminal to run it on. */
  readonly editor: string | undefined;
  /** Asked each time, since the window can change size. */
  width(): number;
}

const DEFAULT_WIDTH = 71;
/** Longer lines are hard to read, and a short box stretched further is mostly border. */
const WIDEST = 100;
const MAX_WIDTH = 1000;

export function settingsOf(options: TerminalOptions, env: NodeJS.ProcessEnv): Settings {
  const { width, ascii = false, tty = false } = options;
  if (tty && options.input)
    throw new HoldpointError("invalid", "tty and input both say where replies come from. Give one.");
  if (width !== undefined && !(Number.isInteger(width) && width >= 0 && width <= MAX_WIDTH)) {
    const code = width > MAX_WIDTH ? "limit" : "invalid";
    throw new HoldpointError(code, `width is ${width}. Give a whole number of columns, up to ${MAX_WIDTH}.`);
  }
  const input: InputStream = options.input ?? (tty ? (controllingInput() ?? Readable.from([])) : process.stdin);
  // A tool that runs hooks may hold back their stderr, and nobody should answer a question that they cannot see.
  const output = options.output ?? (tty && !process.stderr.isTTY ? controllingOutput() : undefined) ?? process.stderr;
  const accessible = isOn(env.ACCESSIBLE);
  const capable = output.isTTY === true && env.TERM !== "dumb";
  const keyboard = input.isTTY === true && input.setRawMode !== undefined;
  const forced = env.FORCE_COLOR ? isOn(env.FORCE_COLOR) : undefined;
  return {
    input,
    output,
    ascii,
    keyboard,
    editor: (keyboard && isDevice(input) && (env.VISUAL || env.EDITOR)) || undefined,
    detached: tty && !keyboard,
    format: options.format ?? (accessible ? "plain" : "box"),
    color: options.color ?? forced ?? (capable && !accessible && !env.NO_COLOR),
    live: keyboard && output.isTTY === true && !(options.lineMode ?? (accessible || !capable)),
    width: () => width || Math.min(output.columns || DEFAULT_WIDTH, WIDEST),
  };
}

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== "0" && value !== "false";
}
