import { existsSync } from "node:fs";
import { HoldpointError } from "../../common/error.ts";
import { type AnswerOptions, answer } from "../../inbox/answer.ts";
import { gather, holderOf, type Inbox } from "../../inbox/gather.ts";
import { pending } from "../../inbox/pending.ts";
import type { Host } from "../../stops/spec/prompt.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT, type ExitCode, usage } from "../exit.ts";
import { tell, tellError } from "../output.ts";
import { openTerminal, TTY_FLAG, tellRetrying, USER } from "../terminal.ts";
import { ABOUT_WHERE, openInbox, RUN_FLAG } from "../where.ts";

const { width, format, ascii } = DRAWING_FLAGS;

export const command = defineCommand({
  operands: "[WHERE] [REF [REPLY]]",
  about: `Answers the request REF with REPLY, as if it were typed. With no REPLY it shows
the request and asks, and with no REF it walks through all that are waiting.
Put -- before a REPLY that starts with a hyphen.

${ABOUT_WHERE}

Exits 0 once the answer is recorded, even a no; 1 if the request is unknown,
stale or already answered; and 2 if REPLY does not answer it.`,
  flags: {
    by: { value: "NAME", help: "Who answers. By default, the user who is logged in." },
    note: { value: "TEXT", help: "Why. It is kept with the answer." },
    ...TTY_FLAG,
    ...RUN_FLAG,
    width,
    format,
    ascii,
  },
  async run(operands, flags) {
    const [where, ref, text, extra] = isRef(operands[0]) ? [undefined, ...operands] : operands;
    if (extra !== undefined) throw usage("There is one argument too many. Put quotes around a REPLY that has spaces.");
    if (flags.tty && text !== undefined)
      throw usage("--tty takes the reply from the terminal. Leave out REPLY, or --tty.");
    const inbox = await openInbox(where, flags.run);
    const drawing = drawingOf(flags);
    const person = { by: flags.by ?? USER, note: flags.note, onEvent: tellRetrying };
    if (ref === undefined) return walk(inbox, openTerminal(drawing, flags.tty).host, person, flags.tty);
    // A reply in the arguments is no stray input: someone named this very request.
    const reply = text === undefined ? openTerminal(drawing, flags.tty).host : ({ text, via: "terminal" } as const);
    await answer((await holderOf(inbox, ref)).journal, ref, reply, person);
    tell(`Recorded the answer to ${ref}.`);
    return EXIT.yes;
  },
});

/** Whether the first operand is a ref, with WHERE left out. */
function isRef(text: string | undefined): boolean {
  return text !== undefined && /^r[\da-f]{12}$/.test(text) && !existsSync(text);
}

async function walk(inbox: Inbox, host: Host, person: AnswerOptions, tty = false): Promise<ExitCode> {
  const { items, complete } = await gather(inbox, pending, ({ since }) => since, { waiting: true });
  if (items.length === 0 && complete) tell("Nothing is waiting.");
  let exit: ExitCode = EXIT.yes;
  for (const [index, { item, run }] of items.entries()) {
    tell([`${index + 1} of ${items.length}`, item.ref, item.id, run.label].join("  "));
    try {
      await answer(run.journal, item.ref, host, person);
    } catch (error) {
      const code = error instanceof HoldpointError ? error.code : undefined;
      // Piped replies are in order, so with a request passed over, each would land on the wrong one.
      if ((code !== "closed" && code !== "refused") || !(tty || process.stdin.isTTY)) throw error;
      tellError(error);
      exit = code === "closed" ? EXIT.no : EXIT.waiting;
    }
  }
  return complete ? exit : EXIT.failure;
}
