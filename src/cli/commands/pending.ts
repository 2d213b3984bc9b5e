import { gather } from "../../inbox/gather.ts";
import { type PendingRequest, pending } from "../../inbox/pending.ts";
import type { Hold } from "../../stops/spec/hold.ts";
import { defineCommand } from "../command.ts";
import { EXIT } from "../exit.ts";
import { entryText } from "../listing.ts";
import { summaryUnlessAsked } from "../log/entry.ts";
import { counted, printList, tell } from "../output.ts";
import { ABOUT_WHERE, labelIn, openInbox, originOf, RUN_FLAG } from "../where.ts";

export const command = defineCommand({
  operands: "[WHERE]",
  about: `Lists the requests that wait for an answer, oldest first. Each entry starts with
the ref that answer takes.

${ABOUT_WHERE}`,
  flags: { json: { help: "Print an array of { ref, id, spec, ... }." }, ...RUN_FLAG },
  async run([path], flags) {
    const inbox = await openInbox(path, flags.run);
    const { items, complete } = await gather(inbox, pending, ({ since }) => since, { waiting: true });
    const requests = items.map(({ item, run }) => ({ ...item, ...originOf(inbox, run) }));
    if (flags.json) await printList(requests, "json");
    else if (items.length > 0) {
      await printList(requests, (each) => describe(each, labelIn(inbox, each)));
      tell(`${counted(items.length, "request")} waiting. To see and answer: holdpoint answer ${inbox.where}`);
    } else if (complete) tell("Nothing is waiting.");
    return complete ? EXIT.yes : EXIT.failure;
  },
});

function describe(request: PendingRequest, file: string | undefined): string {
  const { ref, id, key, since, question, spec, call, expires, approvals } = request;
  // "Go on?" says little without what it is about.
  const about = call
    ? summaryUnlessAsked(call, question)
    : [spec.title, spec.description, spec.condition].find((text) => typeof text === "string" && text !== question);
  // A request has `approvals` only if its hold is enforced. Otherwise `hold` may be any data.
  const approvers = approvals && (spec.hold as Hold).approvers;
  return entryText(
    [ref, since, id, key && `key ${key}`, expires && `expires ${expires}`, file],
    [
      about as string | undefined,
      question,
      approvers && `Only for ${approvers.join(", ")}.`,
      approvals?.length ? `Approved so far by ${approvals.join(", ")}.` : undefined,
    ],
  );
}
