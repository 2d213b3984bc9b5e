import { HoldpointError } from "../../common/error.ts";
import { quote } from "../../common/messages.ts";
import { gather, holderOf } from "../../inbox/gather.ts";
import { grants, type LiveGrant, revoke } from "../../inbox/grants.ts";
import { defineCommand } from "../command.ts";
import { EXIT } from "../exit.ts";
import { entryText } from "../listing.ts";
import { printJson, printList, tell } from "../output.ts";
import { USER } from "../terminal.ts";
import { ABOUT_WHERE, labelIn, openInbox, originOf, personAt, RUN_FLAG } from "../where.ts";

export const command = defineCommand({
  operands: "[WHERE]",
  about: `Lists the grants that are in force, oldest first. A grant is a yes that also
covers calls like the one that it answered. Each entry starts with its id.

${ABOUT_WHERE}`,
  flags: {
    revoke: { value: "ID", help: "End this grant. No call starts on it afterwards." },
    by: { value: "NAME", help: "Who revokes it. By default, the user who is logged in." },
    json: { help: "Print an array of { id, tool, conversation, by, ... }." },
    ...RUN_FLAG,
  },
  async run([where], { revoke: id, by, json, run: name }) {
    const inbox = await openInbox(where, name);
    if (id !== undefined) {
      const person = await personAt(inbox, by, USER);
      // A grant's id is the ref of the request that it was given on.
      const { journal } = await holderOf(inbox, id).catch((error) => {
        throw error?.code === "closed"
          ? new HoldpointError("closed", `There is no grant ${quote(id)}. Take an id from holdpoint grants.`)
          : error;
      });
      await revoke(journal, id, { by: person.by });
      if (json) await printJson({ id, revoked: true });
      else tell(`Revoked ${id}.`);
      return EXIT.yes;
    }
    const { items, complete } = await gather(inbox, grants, ({ since }) => since);
    const listed = items.map(({ item, run }) => ({ ...item, ...originOf(inbox, run) }));
    await printList(listed, json ? "json" : (each) => describe(each, labelIn(inbox, each)));
    if (!json && listed.length === 0 && complete) tell("No grant is in force.");
    return complete ? EXIT.yes : EXIT.failure;
  },
});

function describe({ id, since, by, expires, covers, conversation }: LiveGrant, place: string | undefined): string {
  const until = expires ? `until ${expires}` : "until revoked";
  return entryText([id, since, by && `given by ${by}`, until, place], [`Covers ${covers} (${conversation}).`]);
}
