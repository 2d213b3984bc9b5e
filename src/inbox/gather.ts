import { HoldpointError } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import type { Journal } from "../journal/journal.ts";
import { Ledger } from "../journal/ledger.ts";
import type { Run, Runs, Wanted } from "../journal/runs.ts";
import { isPruned } from "../journal/tombstone.ts";

/** Runs that are read together. */
export interface Inbox extends Pick<Runs, "where" | "many" | "list"> {
  /** One run of many was named. If it is pruned, that is said and not passed over. */
  readonly only?: true;
  /** Is told of each run that cannot be read, where there are others to go on with. */
  report(error: unknown): void;
}

export interface Gathered<Item> {
  /** Oldest first. */
  readonly items: { readonly run: Run; readonly item: Item }[];
  /** False if a run could not be read, which has been reported. */
  readonly complete: boolean;
}

/** Reads from every run. Among many, one that is damaged does not hide the others. */
export async function gather<Item>(
  inbox: Inbox,
  read: (journal: Journal) => Promise<Item[]>,
  timeOf: (item: Item) => string,
  wanted?: Wanted,
): Promise<Gathered<Item>> {
  const runs = await inbox.list(wanted);
  const items: Gathered<Item>["items"] = [];
  let complete = true;
  for (const run of runs) {
    try {
      for (const item of await read(run.journal)) items.push({ run, item });
    } catch (error) {
      if (!inbox.many || inbox.only) throw error;
      // It was pruned after it was listed.
      if (isPruned(error)) continue;
      inbox.report(error);
      complete = false;
    }
  }
  // Within one journal, the order of the records is the truth, whatever the clocks said.
  if (runs.length > 1) items.sort((a, b) => Date.parse(timeOf(a.item)) - Date.parse(timeOf(b.item)));
  return { items, complete };
}

/** The run that holds a request. Only a ref names one: an id would let a late reply land on the next question. */
export async function holderOf(inbox: Inbox, ref: string): Promise<Run> {
  const read = async (journal: Journal): Promise<string[]> => {
    const request = (await Ledger.open(journal)).history.requests.get(ref);
    return request ? [request.record.at] : [];
  };
  const { items, complete } = await gather(inbox, read, (at) => at, { ref });
  const [first, second] = items.map(({ run }) => run);
  if (first && second) {
    throw new HoldpointError("invalid", `${ref} is in both ${first.label} and ${second.label}. Name one with --run.`);
  }
  if (first) return first;
  const message = `There is no request ${quote(ref)}. Take a ref from holdpoint pending.`;
  throw new HoldpointError(complete ? "closed" : "damaged", message);
}
