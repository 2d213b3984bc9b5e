import { HoldpointError } from "../../common/error.ts";
import { type Decision, listDecisions } from "../../inbox/decisions.ts";
import { Ledger } from "../../journal/ledger.ts";
import { defineCommand } from "../command.ts";
import { EXIT, type ExitCode, usage } from "../exit.ts";
import { type Filed, gather, type Inbox, openInbox } from "../inbox.ts";
import { entryText } from "../listing.ts";
import { counted, inert, print, printJson, printList, tell, tellError } from "../output.ts";

export const command = defineCommand({
  operands: "JOURNAL",
  about: `Lists who decided what, and when, oldest first. JOURNAL is a file, or a folder
of .jsonl files.

--verify finds a record that was edited, moved or taken out of the middle. It
cannot show who wrote one: whoever can write the journal can approve.`,
  flags: {
    skips: { help: "List only the SHOULDs that were skipped." },
    verify: { help: "Only check the hash chain. Exits 1 if it is broken." },
    json: { help: "Print an array of JSON objects." },
  },
  async run([path], flags) {
    const inbox = openInbox(path);
    if (flags.verify) return verify(inbox, path, flags.json);
    const gathered = await gather(inbox, listDecisions, ({ timestamp }) => timestamp);
    const shown = gathered.items.filter(({ item }) => !flags.skips || item.skip !== undefined);
    let { complete } = gathered;

    async function* loaded(): AsyncGenerator<Decision & { journal: string }> {
      for (const { item, file } of shown) {
        try {
          yield { ...(await item.load()), journal: file };
        } catch (error) {
          if (!inbox.isFolder) throw error;
          tellError(error);
          complete = false;
        }
      }
    }

    await printList(
      loaded(),
      flags.json ? "json" : (each) => describe(each, inbox.isFolder ? each.journal : undefined),
    );
    if (!flags.json && shown.length === 0 && complete)
      tell(flags.skips ? "Nothing was skipped." : "Nothing has been decided.");
    return complete ? EXIT.yes : EXIT.failure;
  },
});

function describe(decision: Decision, file: string | undefined): string {
  const { timestamp, id, key, type, by, via, question, skip, note } = decision;
  return entryText(
    [timestamp, id, key && `key ${key}`, by ? `${type} by ${by}` : type, via && `via: ${via}`, file],
    [type === "answered" ? `${question} -> ${answerText(decision)}` : question, skip, note && `Note: ${note}`],
  );
}

function answerText({ value, label }: Decision): string {
  if (value === undefined) return "(a secret)";
  if (typeof value === "boolean") return value ? "yes" : "no";
  // In quotes, so that a typed "Approve" cannot pass for the option of that name.
  return label !== undefined && typeof value === "string" ? label : JSON.stringify(label ?? value);
}

type Verification = { journal: string } & (
  | { ok: true; records: number }
  | { ok: false; line?: number | undefined; message: string }
);

async function verify({ journals }: Inbox, path: string, json = false): Promise<ExitCode> {
  if (journals.length === 0) throw usage(`${path}: holds no .jsonl file to verify. Check the path.`);
  const results: Verification[] = [];
  for (const filed of journals) results.push(await verifyOne(filed));
  const lines = results.map((each) => {
    if (each.ok) return `${each.journal}: ${counted(each.records, "record")}, chain intact.`;
    return each.message.startsWith(each.journal) ? each.message : `${each.journal}: ${each.message}`;
  });
  await (json ? printJson(results) : print(lines.map(inert).join("\n")));
  return results.every(({ ok }) => ok) ? EXIT.yes : EXIT.no;
}

async function verifyOne({ file, journal }: Filed): Promise<Verification> {
  try {
    return { journal: file, ok: true, records: (await Ledger.open(journal)).history.length };
  } catch (error) {
    if (!(error instanceof HoldpointError) || error.code !== "damaged") throw error;
    return { journal: file, ok: false, line: error.line, message: error.message };
  }
}
