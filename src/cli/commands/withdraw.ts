import { holderOf } from "../../inbox/gather.ts";
import { withdraw } from "../../inbox/withdraw.ts";
import { defineCommand } from "../command.ts";
import { EXIT } from "../exit.ts";
import { tell } from "../output.ts";
import { USER } from "../terminal.ts";
import { openInbox, RUN_FLAG } from "../where.ts";

export const command = defineCommand({
  operands: "WHERE REF",
  about: `Closes the request REF with no answer. Whoever waits on it is cancelled, and a
tool call does not run. WHERE is a journal file, a folder or a postgres:// URL.

Exits 1 if the request is unknown, or closed already.`,
  flags: {
    by: { value: "NAME", help: "Who withdraws it. By default, the user who is logged in." },
    note: { value: "TEXT", help: "Why. It is kept in the log." },
    ...RUN_FLAG,
  },
  async run([where, ref = ""], { by = USER, note, run }) {
    const { journal } = await holderOf(await openInbox(where, run), ref);
    await withdraw(journal, ref, { by, note });
    tell(`Withdrew ${ref}.`);
    return EXIT.yes;
  },
});
