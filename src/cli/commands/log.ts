import { HoldpointError } from "../../common/error.ts";
import { type Decision, listDecisions } from "../../inbox/decisions.ts";
import { gather, type Inbox } from "../../inbox/gather.ts";
import { Ledger } from "../../journal/ledger.ts";
import type { Run } from "../../journal/runs.ts";
import { isPruned } from "../../journal/tombstone.ts";
import { defineCommand } from "../command.ts";
import { EXIT, type ExitCode, usage } from "../exit.ts";
import { entryText } from "../listing.ts";
import { counted, inert, print, printJson, printList, tell, tellError } from "../output.ts";
import { ABOUT_WHERE, labelIn, type Origin, openInbox, originOf, RUN_FLAG, type Where } from "../where.ts";

export const command = defineCommand({
  operands: "[WHERE]",
  about: `Lists who decided what, and when, oldest first.

${ABOUT_WHERE}

--verify finds a record that was edited, moved or taken out of the middle. It
cannot show who wrote one: whoever can write the journal can approve.`,
  flags: {
    skips: { help: "List only the SHOULDs that were skipped." },
    verify: { help: "Only check the hash chain. Exits 1 if it is broken." },
    json: { help: "Print an array of JSON objects." },
    ...RUN_FLAG,
  },
  async run([path], flags) {
    const inbox = await openInbox(path, flags.run);
    if (flags.verify) return verify(inbox, flags.json);
    const gathered = await gather(inbox, listDecisions, ({ timestamp }) => timestamp);
    const shown = gathered.items.filter(({ item }) => !flags.skips || item.skip !== undefined);
    let { complete } = gathered;

    async function* loaded(): AsyncGenerator<Decision & Origin> {
      for (const { item, run } of shown) {
        try {
          yield { ...(await item.load()), ...originOf(inbox, run) };
        } catch (error) {
          if (!inbox.many) throw error;
          if (isPruned(error)) continue;
          tellError(error);
          complete = false;
        }
      }
    }

    await printList(loaded(), flags.json ? "json" : (each) => describe(each, labelIn(inbox, each)));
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

type Verification = Origin &
  ({ ok: true; records: number } | { ok: false; line?: number | undefined; message: string });

async function verify(inbox: Inbox & Where, json = false): Promise<ExitCode> {
  const runs = await inbox.list();
  if (runs.length === 0 && !(await inbox.list({ pruned: true })).length)
    throw usage(`${inbox.where}: holds no journal to verify. Check the path.`);
  const results: Verification[] = [];
  for (const run of runs) results.push({ ...(await verifyOne(run)), ...originOf(inbox, run) });
  const lines = results.map((each) => {
    // Rows have no hash chain, so only their order and their shape were checked.
    if (each.ok && inbox.database) return `run ${each.run}: ${counted(each.records, "record")}, in order.`;
    if (each.ok) return `${each.journal}: ${counted(each.records, "record")}, chain intact.`;
    return each.message.startsWith(each.journal) ? each.message : `${each.journal}: ${each.message}`;
  });
  if (!json && runs.length === 0) tell("Every run has been pruned.");
  else await (json ? printJson(results) : print(lines.map(inert).join("\n")));
  return results.every(({ ok }) => ok) ? EXIT.yes : EXIT.no;
}

async function verifyOne({ place: file, journal }: Run): Promise<Verification> {
  try {
    return { journal: file, ok: true, records: (await Ledger.open(journal)).history.length };
  } catch (error) {
    if (!(error instanceof HoldpointError) || error.code !== "damaged") throw error;
    return { journal: file, ok: false, line: error.line, message: error.message };
  }
}
