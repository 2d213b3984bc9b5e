import { HoldpointError, messageOf } from "../error.ts";

const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that stays on one line and cannot act on a terminal. JSON is still the same JSON after this. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Writes to stdout, and resolves once all of it has gone. A reader that has left is no failure. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    heard(process.stdout).write(`${text}\n`, (error) => {
      if (!error || ["EPIPE", "ERR_STREAM_DESTROYED"].includes((error as NodeJS.ErrnoException).code ?? "")) resolve();
      else reject(new HoldpointError("storage", `The output could not be written (${error.message}).`));
    });
  });
}

export function printJson(value: unknown): Promise<void> {
  return print(inert(JSON.stringify(value ?? null)));
}

/** Writes one line to stderr. */
export function tell(message: string): void {
  heard(process.stderr).write(`${inert(message)}\n`);
}

/** At most two lines, and never a stack trace. */
export function tellError(error: unknown): void {
  const message = error instanceof HoldpointError ? error.message : `internal error: ${messageOf(error)}`;
  const [first, ...rest] = message.split("\n");
  tell(`holdpoint: ${first}`);
  if (rest.length > 0) tell(`  ${rest.join(" ")}`);
}

/** An error event that nobody hears would end the process with a stack trace, and with the wrong code. */
export function heard(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listeners("error").includes(ignore) ? stream : stream.on("error", ignore);
}

function ignore(): void {}

/** `1 file`, `2 files` */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
