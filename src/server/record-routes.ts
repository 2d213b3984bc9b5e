// The routes behind `remoteJournal`.
import { unlessAborted } from "../common/abort.ts";
import { Queue } from "../common/queue.ts";
import { stopOf } from "../inbox/pending.ts";
import { expireIfDue, settleByGrant } from "../inbox/settle.ts";
import type { Lease, Page } from "../journal/journal.ts";
import { Ledger, timeOf } from "../journal/ledger.ts";
import { stored } from "../journal/outage.ts";
import { assertRoom, NOT_BEGUN, only, owns, requestOf, runOf } from "./access.ts";
import { agentRecord, wrong } from "./agent-records.ts";
import { type App, assertNotClosing, bodyOf, numberIn, type Served, waitUpTo } from "./http.ts";
import { BODY_BYTES, bodyUpTo } from "./protect.ts";

const PAGE_BYTES = 1024 * 1024;
export const MAX_WAIT_SECONDS = 300;
/** How long a lease lasts without being renewed. */
const LEASE_MS = 15_000;

export function recordRoutes(app: App, served: Served): void {
  const { index } = served;

  app.get("/api/runs", async (c) => {
    const caller = c.get("caller");
    const ref = c.req.query("ref");
    const waiting = c.req.query("waiting") !== undefined;
    const open = waiting || ref ? (await index.open()).filter((request) => waiting || request.ref === ref) : [];
    const names = waiting || open.length > 0 ? open.map(({ run }) => run) : await index.runNames();
    return c.json({ runs: [...new Set(names)].filter((run) => caller.kind === "person" || owns(served, caller, run)) });
  });

  app.get("/api/runs/:run/records", async (c) => {
    const { journal } = await runOf(c, served);
    const page: Page = { bytes: numberIn(c, "bytes", PAGE_BYTES, PAGE_BYTES) };
    const records = await stored(() => journal.read(Math.floor(numberIn(c, "after", 2 ** 31 - 1)), page));
    return c.json({ records, more: page.more === true && records.length > 0 });
  });

  /** Gives how many records the run has, as soon as that is not `after`, or when the wait is over. */
  app.get("/api/runs/:run/changes", async (c) => {
    const { journal } = await runOf(c, served);
    const after = numberIn(c, "after", Number.MAX_SAFE_INTEGER);
    const wait = Math.min(numberIn(c, "wait", MAX_WAIT_SECONDS), journal === NOT_BEGUN ? 1 : MAX_WAIT_SECONDS);
    const length = async (): Promise<number> => (await Ledger.open(journal)).history.length;
    await waitUpTo(c, served, wait, async (signal, controller) => {
      const look = (): Promise<unknown> =>
        length().then(
          (seq) => seq !== after && controller.abort(),
          () => controller.abort(),
        );
      const unwatch = journal.watch?.(look);
      await look();
      await unlessAborted(new Promise(() => {}), signal);
      unwatch?.();
    });
    assertNotClosing(served);
    return c.json({ seq: await length() });
  });

  app.post("/api/runs/:run/records", bodyUpTo(BODY_BYTES.record), async (c) => {
    const agent = only(c, "agent");
    const body = await bodyOf(c);
    const { run, journal } = await runOf(c, served, true);
    const record = agentRecord(body, body.type === "request" ? await timeOf(journal, Date.now) : 0);
    const { history } = await Ledger.open(journal);
    if (record.seq !== history.length + 1) return c.json({ added: false });
    if (!history.admits(record)) throw wrong("does not follow from the records before it");
    if (record.type === "request") await assertRoom(served, agent);
    const added = await stored(() => journal.append(record));
    if (added) await index.refresh(run);
    return c.json({ added });
  });

  app.post("/api/runs/:run/requests/:ref/review", async (c) => {
    const found = await requestOf(c, served);
    await expireIfDue(found, Date.now);
    if (found.request.state === "open") await settleByGrant({ ...found, ...stopOf(found.request.record) }, Date.now);
    await index.refresh(found.run);
    return c.json({});
  });

  leaseRoutes(app, served);
}

/** The server holds the store's lease on behalf of a runner, for as long as that runner keeps renewing it. */
function leaseRoutes(app: App, served: Served): void {
  const held = new Map<string, { id: string; lease: Lease; timer: ReturnType<typeof setTimeout> }>();
  const queue = new Queue<string>();

  const release = (run: string, id: string): Promise<void> =>
    queue.run(async () => {
      const holder = held.get(run);
      if (holder?.id !== id) return;
      held.delete(run);
      clearTimeout(holder.timer);
      await holder.lease.release().catch(served.report);
    }, run);

  served.closing.addEventListener("abort", () => {
    for (const [run, { id }] of held) void release(run, id);
  });

  app.put("/api/runs/:run/leases/:id", async (c) => {
    only(c, "agent");
    const { run } = await runOf(c, served, true);
    const id = c.req.param("id");
    const take = async (): Promise<boolean> => {
      const holder = held.get(run);
      assertNotClosing(served);
      if (holder && holder.id !== id) return false;
      // A handle of its own, so that losing the lease does not stop the server's other writes.
      const lease = holder?.lease ?? (await stored(() => served.runs.open(run).journal.lease()));
      clearTimeout(holder?.timer);
      if (lease) held.set(run, { id, lease, timer: setTimeout(() => release(run, id), LEASE_MS) });
      return lease !== undefined;
    };
    return c.json({ held: await queue.run(take, run) });
  });

  app.delete("/api/runs/:run/leases/:id", async (c) => {
    only(c, "agent");
    await release((await runOf(c, served)).run, c.req.param("id"));
    return c.json({});
  });
}
