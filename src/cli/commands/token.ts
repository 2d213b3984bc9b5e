import { HoldpointError } from "../../common/error.ts";
import { quote } from "../../common/messages.ts";
import { Accounts } from "../../server/accounts.ts";
import { defineCommand } from "../command.ts";
import { oneOf } from "../drawing.ts";
import { EXIT, usage } from "../exit.ts";
import { entryText } from "../listing.ts";
import { print, printList, tell } from "../output.ts";
import { DEFAULT_WHERE, openServed } from "../where.ts";

export const command = defineCommand({
  operands: "ACTION [NAME]",
  about: `Manages who may use an inbox.

  holdpoint token add NAME      Prints a new token. Only its hash is stored.
  holdpoint token list          Lists the names that have one.
  holdpoint token revoke NAME   Ends that token, and every sign-in of that name.

A person's token can only answer, and an agent's can only ask.`,
  flags: {
    journal: { value: "WHERE", help: `The inbox's folder or database. By default, ${DEFAULT_WHERE}.` },
    agent: { help: "The token is for an agent." },
    group: { value: "G", many: true, help: "A group that the person is in, as approvers name it with @G." },
    json: { help: "List as an array of { name, kind, groups, since }." },
  },
  async run([given, name], { journal = DEFAULT_WHERE, agent, group = [], json }) {
    const action = oneOf("ACTION", given, ["add", "list", "revoke"] as const);
    if ((action === "list") !== (name === undefined))
      throw usage(`Write it as: holdpoint token ${action}${action === "list" ? "" : " NAME"}`);
    if (agent && group.length > 0) throw usage("An agent is in no group, since it cannot answer. Leave out --group.");
    const accounts = new Accounts(await openServed(journal));
    if (name === undefined) {
      const tokens = await accounts.tokens();
      await printList(
        tokens,
        json
          ? "json"
          : (each) => entryText([each.name, each.kind, each.since, ...each.groups.map((one) => `@${one}`)], []),
      );
      if (!json && tokens.length === 0) tell("There are no tokens.");
    } else if (action === "add") {
      await print(
        await accounts.addToken({
          name,
          kind: agent ? "agent" : "person",
          groups: group.map((one) => one.replace(/^@/, "")),
        }),
      );
    } else if (await accounts.revoke(name)) tell(`Revoked ${name}.`);
    else throw new HoldpointError("closed", `${quote(name)} has no token and no sign-in. See holdpoint token list.`);
    return EXIT.yes;
  },
});
