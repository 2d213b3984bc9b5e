import { HoldpointError } from "../../common/error.ts";
import { quote } from "../../common/messages.ts";
import { type AnswerOptions, answer } from "../../inbox/answer.ts";
import { pending } from "../../inbox/pending.ts";
import type { Journal } from "../../journal/journal.ts";
import { Ledger } from "../../journal/ledger.ts";
import type { Host } from "../../stops/spec/prompt.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { gather, type Inbox, openInbox } from "../inbox.ts";
import { tell, tellError } from "../output.ts";
import { openTerminal, USER } from "../terminal.ts";

const { width, format, ascii } = DRAWING_FLAGS;

export const command = defineCommand({
  operands: "JOURNAL [REF [REPLY]]",
  about: `Answers the request REF with REPLY, as if it were typed. With no REPLY it shows
the request and asks, and with no REF it walks through all that are waiting.
JOURNAL is a file, or a folder of .jsonl files. Put -- before a REPLY that
starts with a hyphen.

Exits 0 once the answer is recorded, even a no; 1 if the request is unknown,
stale or already answered; and 2 if REPLY does not answer it.`,
  flags: {
    by: { value: "NAME", help: "Who answers. By default, the user who is logged in." },
    note: { value: "TEXT", help: "Why. It is kept with the answer." },
    width,
    format,
    ascii,
  },
  async run([path, ref, text], flags) {
    const inbox = openInbox(path);
    const drawing = drawingOf(flags);
    const person = { by: flags.by ?? USER, note: flags.note };
    if (ref === undefined) return walk(inbox, openTerminal(drawing).host, person);
    // A reply in the arguments is no stray input: someone named this very request.
    const reply = text === undefined ? openTerminal(drawing).host : ({ text, via: "terminal" } as const);
    await answer(await holderOf(inbox, ref), ref, reply, person);
    tell(`Recorded the answer to ${ref}.`);
    return EXIT.yes;
  },
});

/** Only a ref names a request. An id would let a late reply land on the next question that has it. */
async function holderOf(inbox: Inbox, ref: string): Promise<Journal> {
  const read = async (journal: Journal): Promise<string[]> => {
    const request = (await Ledger.open(journal)).history.requests.get(ref);
    return request ? [request.record.at] : [];
  };
  const { items, complete } = await gather(inbox, read, (at) => at);
  const [first, second] = items;
  if (first && second)
    throw new HoldpointError(
      "invalid",
      `${ref} is in both ${first.file} and ${second.file}. Name one of the two files.`,
    );
  if (first) return first.journal;
  throw new HoldpointError(
    complete ? "closed" : "damaged",
    `There is no request ${quote(ref)}. Take a ref from holdpoint pending.`,
  );
}

async function walk(inbox: Inbox, host: Host, person: AnswerOptions): Promise<ExitCode> {
  const { items, complete } = await gather(inbox, pending, ({ since }) => since);
  if (items.length === 0 && complete) tell("Nothing is waiting.");
  let exit: ExitCode = EXIT.yes;
  for (const [index, { item, file, journal }] of items.entries()) {
    tell(
      [`${index + 1} of ${items.length}`, item.ref, item.id, item.key && `key ${item.key}`, file]
        .filter(Boolean)
        .join("  "),
    );
    try {
      await answer(journal, item.ref, host, person);
    } catch (error) {
      const code = error instanceof HoldpointError ? error.code : undefined;
      // Piped replies are in order, so with a request passed over, each would land on the wrong one.
      if ((code !== "closed" && code !== "refused") || !process.stdin.isTTY) throw error;
      tellError(error);
      exit = code === "closed" ? EXIT.no : EXIT.waiting;
    }
  }
  return complete ? exit : EXIT.failure;
}
