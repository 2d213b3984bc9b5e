import { HoldpointError } from "../common/error.ts";
import { createHoldpoint } from "../engine/holdpoint.ts";
import { run } from "../engine/run.ts";
import { answer } from "../inbox/answer.ts";
import type { Journal } from "../journal/journal.ts";
import { type Cases, recordOf, same } from "./journal-conformance-case.ts";

const question = { kind: "confirm", id: "ship", question: "Ship?" } as const;

/** Ample for a slow poll on a busy machine. Only a store that fails takes this long. */
const PATIENCE_MS = 20_000;

const codeOf = (thrown: unknown): string => (thrown instanceof HoldpointError ? thrown.code : String(thrown));

/** Starts a run that waits, does something meanwhile, and gives the run's status or the code of its error. */
async function waitWhile(journal: Journal, meanwhile: (ref: string) => Promise<void>): Promise<string> {
  let doing: Promise<void> | undefined;
  const ending = await run((ctx) => ctx.ask(question), {
    journal,
    wait: true,
    signal: AbortSignal.timeout(PATIENCE_MS),
    onEvent(event) {
      if (event.type === "waiting") doing ??= meanwhile(event.ref);
      return doing;
    },
  }).then(({ status }) => status, codeOf);
  await doing;
  return ending;
}

export const waitCases: Cases = {
  async "a waiting run goes on when it is answered from elsewhere"(open) {
    const ending = await waitWhile(await open(), async (ref) => answer(await open(), ref, { value: true }));
    same(ending, "done", "the end of the wait");
  },

  async "a store that has watch tells of each append, once it can be read"(open) {
    const [watcher, writer] = [await open(), await open()];
    if (!watcher.watch) return;
    let seen = 0;
    const reads: Promise<unknown>[] = [];
    const read = async (): Promise<void> => {
      const { length } = await watcher.read(0);
      seen = Math.max(seen, length);
    };
    const stop = watcher.watch(() => reads.push(read().catch(() => {})));
    try {
      for (let seq = 1; seq <= 3; seq++) {
        await writer.append(recordOf(seq));
        for (let waited = 0; seen < seq && waited < PATIENCE_MS; waited += 20) {
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
        same(seen, seq, "the records that the watcher was told of");
      }
    } finally {
      stop();
      await Promise.all(reads);
    }
  },

  async "an append whose reply is lost is recognised, and not made twice"(open) {
    const store = await open();
    const lost = new Set<number>();
    const journal: Journal = {
      read: (after) => store.read(after),
      lease: () => store.lease(),
      async append(record) {
        const added = await store.append(record);
        if (lost.has(record.seq)) return added;
        lost.add(record.seq);
        throw new HoldpointError("storage", "The reply was lost.", { transient: true });
      },
    };
    let ran = 0;
    const ending = await run((ctx) => ctx.step("ship", () => ++ran), { journal }).catch(codeOf);
    same(ending, { status: "done", value: 1 }, "the run");
    same((await store.read(0)).length, 2, "the number of records");
  },

  async "a handle does not rely on an approval that was erased"(open) {
    if (!open.erase) return;
    const must = (journal: Journal, value: boolean): Promise<string> =>
      createHoldpoint({ journal, host: async () => ({ value }) })
        .must({ id: "drop", key: "orders", condition: "The table may be dropped." })
        .then(() => "passed", codeOf);
    const old = await open();
    same(await must(old, true), "passed", "the approved MUST");
    same(await must(old, true), "passed", "its replay");
    await open.erase();
    same(await must(await open(), false), "blocked", "the MUST, refused after the journal was erased");
    same((await must(old, true)) === "passed", false, "the old handle passes it");
  },

  async "a wait ends with an error when its journal is erased"(open) {
    if (!open.erase) return;
    const ending = await waitWhile(await open(), open.erase);
    same(ending === "storage" ? "damaged" : ending, "damaged", "the end of the wait");
  },
};
