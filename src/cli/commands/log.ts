import { HoldpointError } from "../../common/error.ts";
import { CSV_HEADER, decisionRow } from "../../inbox/decision-text.ts";
import { type Decision, listDecisions } from "../../inbox/decisions.ts";
import { gather, type Inbox } from "../../inbox/gather.ts";
import { Ledger } from "../../journal/ledger.ts";
import type { Run } from "../../journal/runs.ts";
import { isPruned } from "../../journal/tombstone.ts";
import { defineCommand } from "../command.ts";
import { EXIT, type ExitCode, usage } from "../exit.ts";
import { describeDecision } from "../log/entry.ts";
import { filterOf } from "../log/filter.ts";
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
    since: { value: "WHEN", help: "Only from then on: 7d, 2030-01-31 (UTC) or an ISO time." },
    by: { value: "NAME", help: "Only this person's decisions, and the uses of their grants." },
    verify: { help: "Only check the hash chain. Exits 1 if it is broken." },
    json: { help: "Print an array of JSON objects." },
    csv: { help: "Print a table for a spreadsheet." },
    ...RUN_FLAG,
  },
  async run([path], flags) {
    if (flags.csv && (flags.json || flags.verify))
      throw usage("--csv cannot go with --json or --verify. Give one of them.");
    const isWanted = filterOf(flags);
    const inbox = await openInbox(path, flags.run);
    if (flags.verify) return verify(inbox, flags.json);
    const gathered = await gather(inbox, listDecisions, ({ timestamp }) => timestamp);
    const shown = gathered.items.filter(({ item }) => isWanted(item));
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

    if (flags.csv) await print(CSV_HEADER);
    await printList(
      loaded(),
      flags.json ? "json" : flags.csv ? decisionRow : (each) => describeDecision(each, labelIn(inbox, each)),
    );
    if (!flags.json && shown.length === 0 && complete) {
      tell(
        flags.by || flags.since
          ? "No decision matches."
          : flags.skips
            ? "Nothing was skipped."
            : "Nothing has been decided.",
      );
    }
    return complete ? EXIT.yes : EXIT.failure;
  },
});

type Verification = Origin &
  ({ ok: true; records: number } | { ok: false; line?: number | undefined; message: string });

async function verify(inbox: Inbox & Where, json = false): Promise<ExitCode> {
  const runs = await inbox.list();
  if (runs.length === 0 && !(await inbox.list({ pruned: true })).length)
    throw usage(`${inbox.where}: holds no journal to verify. Check the path.`);
  const results: Verification[] = [];
  for (const run of runs) results.push({ ...(await verifyOne(run)), ...originOf(inbox, run) });
  const lines = results.map((each) => {
    // Rows have no hash chain, so only their order and their shape were checked. An inbox does not send its chain.
    if (each.ok && (inbox.database ?? inbox.client))
      return `run ${each.run}: ${counted(each.records, "record")}, in order.`;
    if (each.ok) return `${each.journal}: ${counted(each.records, "record")}, chain intact.`;
    if (inbox.client) return `run ${each.run}: ${each.message}`;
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
