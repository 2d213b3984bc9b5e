import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { KeyScope } from "../../common/key-scope.ts";
import { HoldpointError, type Journal, type JournalRecord } from "../../index.ts";

/** One journal for every thread, or a function that gives each thread its own. */
export type Journals = Journal | ((threadId: string) => Journal);

export function checkJournals(journals: Journals | undefined): void {
  if (typeof journals === "function" || typeof journals?.read === "function") return;
  const message =
    "journal: is missing. Pass one that lasts as long as your checkpointer, or a function of the thread id.";
  throw new HoldpointError("invalid", message, { path: ["journal"] });
}

export function threadOf(journals: Journals, config: LangGraphRunnableConfig): [id: string, journal: Journal] {
  const id = String(config?.configurable?.thread_id ?? "default");
  return [id, typeof journals === "function" ? journals(id) : journals];
}

/**
 * One task's view of a shared journal, where a task is one visit to a node. The task's records are stored with its name
 * before their key. Other tasks' records are read without their `occurrence`, so that this run neither replays them nor
 * makes them stale.
 */
export function taskJournal(journal: Journal, task: string): Journal {
  const scope = new KeyScope("graphTask", task);
  const prefix = scope.keyFor("");
  function seen(record: JournalRecord): JournalRecord {
    // A store can give anything. Whatever is not a record is passed on, for the ledger to refuse.
    if (typeof record !== "object" || !record || !("id" in record)) return record;
    if (record.key === task) return { ...record, key: undefined };
    if (typeof record.key === "string" && record.key.startsWith(prefix))
      return { ...record, key: record.key.slice(prefix.length) };
    return { ...record, occurrence: undefined };
  }
  return {
    read: async (after, page) => (await journal.read(after, page)).map(seen),
    append: (record) => journal.append("id" in record ? { ...record, key: scope.keyFor(record.key) } : record),
    inbox: journal.inbox,
    ...(journal.now && { now: journal.now.bind(journal) }),
    ...(journal.watch && { watch: journal.watch.bind(journal) }),
    // Tasks run side by side, so none can hold the lease. A step's start is still recorded atomically.
    lease: async () => ({ release: async () => {} }),
  };
}
