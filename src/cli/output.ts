import { HoldpointError, messageOf } from "../common/error.ts";
import { printable as inert } from "../common/messages.ts";
import { write } from "./stdio.ts";

/** Writes a whole line to stdout. A closed pipe, as with `head`, is not an error. */
export function print(text: string): Promise<void> {
  return printPart(`${text}\n`);
}

/** How much of a long list is written at a time. */
const BATCH_LENGTH = 64 * 1024;

/** Prints a list of any length, a line for each item or as one JSON array, without ever holding all of its text. */
export async function printList<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  as: "json" | ((item: Item) => string),
): Promise<void> {
  let batch = as === "json" ? "[" : "";
  let separator = "";
  for await (const item of items) {
    batch += as === "json" ? separator + inert(JSON.stringify(item)) : `${as(item)}\n`;
    separator = ",";
    if (batch.length < BATCH_LENGTH) continue;
    await printPart(batch);
    batch = "";
  }
  await printPart(as === "json" ? `${batch}]\n` : batch);
}

async function printPart(text: string): Promise<void> {
  try {
    await write(1, text);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
    throw new HoldpointError("storage", `The output could not be written (${messageOf(error)}).`);
  }
}

export function printJson(value: unknown): Promise<void> {
  return print(inert(JSON.stringify(value ?? null)));
}

/** Writes one line to stderr. */
export function tell(message: string): void {
  write(2, `${inert(message)}\n`).catch(() => {});
}

/** Prints an error on stderr, in at most two lines and with no stack trace. */
export function tellError(error: unknown): void {
  const message = error instanceof HoldpointError ? error.message : `internal error: ${messageOf(error)}`;
  const [first, ...rest] = message.split("\n");
  tell(`holdpoint: ${first}`);
  if (rest.length > 0) tell(`  ${rest.join(" ")}`);
}

/** `1 file`, `2 files` */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export { inert };
