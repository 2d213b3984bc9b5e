import { type PendingRequest, pending } from "../../inbox/pending.ts";
import { defineCommand } from "../command.ts";
import { EXIT } from "../exit.ts";
import { gather, openInbox } from "../inbox.ts";
import { entryText } from "../listing.ts";
import { counted, printList, tell } from "../output.ts";

export const command = defineCommand({
  operands: "JOURNAL",
  about: `Lists the requests that wait for an answer, oldest first. JOURNAL is a file, or
a folder of .jsonl files. Each entry starts with the ref that answer takes.`,
  flags: { json: { help: "Print an array of { ref, id, spec, ... }." } },
  async run([path], flags) {
    const inbox = openInbox(path);
    const { items, complete } = await gather(inbox, pending, ({ since }) => since);
    const requests = items.map(({ item, file }) => ({ ...item, journal: file }));
    if (flags.json) await printList(requests, "json");
    else if (items.length > 0) {
      await printList(requests, (each) => describe(each, inbox.isFolder ? each.journal : undefined));
      tell(`${counted(items.length, "request")} waiting. To see and answer: holdpoint answer ${path}`);
    } else if (complete) tell("Nothing is waiting.");
    return complete ? EXIT.yes : EXIT.failure;
  },
});

function describe({ ref, id, key, since, question, spec }: PendingRequest, file: string | undefined): string {
  // "Go on?" says little without what it is about.
  const about = [spec.title, spec.description, spec.condition].find(
    (text) => typeof text === "string" && text !== question,
  );
  return entryText([ref, since, id, key && `key ${key}`, file], [about as string | undefined, question]);
}
