import { messageOf } from "../../common/error.ts";
import { answerAs } from "../../inbox/answer.ts";
import { holderOf } from "../../inbox/gather.ts";
import type { Reply } from "../../stops/spec/prompt.ts";
import { tellRecorded, walk, watch } from "../answer-many.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf, oneOf } from "../drawing.ts";
import { EXIT, usage } from "../exit.ts";
import { isRef } from "../is-ref.ts";
import { openTerminal, TTY_FLAG, tellRetrying, USER } from "../terminal.ts";
import { ABOUT_WHERE, openInbox, personAt, RUN_FLAG } from "../where.ts";

const { width, format, ascii } = DRAWING_FLAGS;

export const command = defineCommand({
  operands: "[WHERE] [REF [REPLY]]",
  about: `Answers the request REF with REPLY, as if it were typed. With no REPLY it shows
the request and asks, and with no REF it walks through all that are waiting.
--input and --grant are for a tool call, and are a yes if there is no REPLY.
Put -- before a REPLY that starts with a hyphen.

${ABOUT_WHERE}

Exits 0 once the answer is recorded, even a no; 1 if the request is unknown,
stale, expired or already answered; and 2 if the reply does not count for it.`,
  flags: {
    by: { value: "NAME", help: "Who answers. By default, the user who is logged in." },
    note: { value: "TEXT", help: "Why. It is kept with the answer." },
    input: { value: "JSON", help: "Approve the call with these arguments in place of its own." },
    grant: { value: "SPAN", help: "Also approve calls like it: 1h, or conversation." },
    watch: { help: "Stay open, and ask each request as it arrives." },
    ...TTY_FLAG,
    ...RUN_FLAG,
    width,
    format,
    ascii,
  },
  async run(operands, flags) {
    const [where, ref, text, extra] = isRef(operands[0]) ? [undefined, ...operands] : operands;
    if (extra !== undefined) throw usage("There is one argument too many. Put quotes around a REPLY that has spaces.");
    const given = replyOf(text, flags);
    if (given && ref === undefined) throw usage("--input and --grant are for one request. Name its REF.");
    if (given && flags.tty) throw usage("--tty takes the reply from the terminal. Leave out REPLY, or --tty.");
    if (flags.watch && ref !== undefined) throw usage("--watch asks every request. Leave out REF, or --watch.");
    const inbox = await openInbox(where, flags.run);
    const drawing = drawingOf(flags);
    const person = { ...(await personAt(inbox, flags.by, USER)), note: flags.note, onEvent: tellRetrying };
    if (ref === undefined)
      return (flags.watch ? watch : walk)(inbox, openTerminal(drawing, flags.tty), person, flags.tty);
    const { journal } = await holderOf(inbox, ref);
    await answerAs(journal, ref, given ?? openTerminal(drawing, flags.tty).host, person);
    await tellRecorded(journal, ref);
    return EXIT.yes;
  },
});

/** The reply that the arguments give, if they give one. */
function replyOf(text: string | undefined, flags: { input?: string; grant?: string }): Reply | undefined {
  if ((text ?? flags.input ?? flags.grant) === undefined) return undefined;
  const grant = flags.grant === undefined ? undefined : oneOf("--grant", flags.grant, ["1h", "conversation"] as const);
  let input: unknown;
  try {
    input = flags.input === undefined ? undefined : JSON.parse(flags.input);
  } catch (error) {
    throw usage(
      `--input is not JSON (${messageOf(error)}). Give all of the arguments, as in --input '{"command":"ls"}'.`,
    );
  }
  // A reply in the arguments is no stray input: someone named this very request.
  return { ...(text === undefined ? { value: true } : { text }), input, grant, via: "terminal" };
}
