import { holderOf } from "../../inbox/gather.ts";
import { withdraw } from "../../inbox/withdraw.ts";
import { defineCommand } from "../command.ts";
import { EXIT, usage } from "../exit.ts";
import { isRef } from "../is-ref.ts";
import { tell } from "../output.ts";
import { USER } from "../terminal.ts";
import { ABOUT_WHERE, openInbox, personAt, RUN_FLAG } from "../where.ts";

export const command = defineCommand({
  operands: "[WHERE] REF",
  about: `Closes the request REF with no answer. Whoever waits on it is cancelled, and a
tool call does not run.

${ABOUT_WHERE}

Exits 1 if the request is unknown, or closed already.`,
  flags: {
    by: { value: "NAME", help: "Who withdraws it. By default, the user who is logged in." },
    note: { value: "TEXT", help: "Why. It is kept in the log." },
    ...RUN_FLAG,
  },
  async run(operands, { by, note, run }) {
    const [where, ref] = isRef(operands[0]) ? [undefined, ...operands] : operands;
    if (ref === undefined)
      throw usage("REF is missing: holdpoint withdraw [WHERE] REF. Take one from holdpoint pending.");
    if (where === undefined && operands.length > 1)
      throw usage("withdraw takes one REF, after WHERE. Give a reason with --note.");
    const inbox = await openInbox(where, run);
    const person = await personAt(inbox, by, USER, { orAgent: true });
    const { journal } = await holderOf(inbox, ref);
    await withdraw(journal, ref, { by: person.by, note });
    tell(`Withdrew ${ref}.`);
    return EXIT.yes;
  },
});
