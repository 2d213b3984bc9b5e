// What people see across all runs: what waits, what was decided, and the grants in force.
import { stream, streamSSE } from "hono/streaming";
import { onAbort } from "../common/abort.ts";
import { Queue } from "../common/queue.ts";
import { CSV_HEADER, decisionRow } from "../inbox/decision-text.ts";
import { revoke } from "../inbox/grants.ts";
import { only, runOf } from "./access.ts";
import { type App, bodyOf, numberIn, type Served } from "./http.ts";
import { BODY_BYTES, bodyUpTo } from "./protect.ts";

const HISTORY_PAGE = 50;
/** A proxy closes a stream that is silent for a minute or so. */
const HEARTBEAT_MS = 20_000;
/** A browser that has fallen this many events behind is dropped. It connects again, and lists afresh. */
const MOST_UNSENT = 5000;

export function listRoutes(app: App, served: Served): void {
  const { index, accounts } = served;
  const withAgent = <Entry extends { readonly run: string }>(entry: Entry): Entry & { agent?: string | undefined } => ({
    ...entry,
    agent: accounts.ownerOf(entry.run),
  });

  app.get("/api/requests", async (c) => {
    only(c, "person");
    const { requests, next } = await index.list({
      after: c.req.query("after"),
      limit: Math.floor(numberIn(c, "limit", 500)) || undefined,
    });
    return c.json({ requests: requests.map(withAgent), next });
  });

  app.get("/api/events", (c) => {
    only(c, "person");
    c.header("x-accel-buffering", "no");
    return streamSSE(c, async (events) => {
      const queue = new Queue();
      let unsent = 0;
      let end = (): void => {};
      const ended = new Promise<void>((resolve) => {
        end = resolve;
      });
      // Each write checks the sign-in again, so that a revoked person sees nothing more.
      function send(write: () => Promise<unknown>): void {
        if (++unsent > MOST_UNSENT) end();
        else queue.run(async () => ((await c.get("stillAllowed")()) ? write() : end())).then(() => unsent--, end);
      }
      const unsubscribe = index.subscribe(({ type, ...change }) =>
        send(() =>
          events.writeSSE({
            event: type,
            data: JSON.stringify("request" in change ? withAgent(change.request) : change),
          }),
        ),
      );
      const beat = (): void => send(() => events.write(": connected\n\n"));
      const timer = setInterval(beat, HEARTBEAT_MS);
      const forget = onAbort([served.closing], end);
      events.onAbort(end);
      beat();
      await ended;
      clearInterval(timer);
      unsubscribe();
      forget();
    });
  });

  app.get("/api/decisions", async (c) => {
    only(c, "person");
    const found = index.decisions({ q: c.req.query("q"), before: c.req.query("before") });
    if (c.req.query("format") === "csv") {
      c.header("content-type", "text/csv; charset=utf-8");
      c.header("content-disposition", 'attachment; filename="decisions.csv"');
      return stream(c, async (download) => {
        // Without the byte order mark, Excel reads the file in another encoding.
        await download.write(`\ufeff${CSV_HEADER}\r\n`);
        for await (const decision of found) {
          if (download.aborted) break;
          await download.write(`${decisionRow(decision)}\r\n`);
        }
      });
    }
    const decisions: object[] = [];
    let last: string | undefined;
    for await (const { spec: _, cursor, call, input, ...decision } of found) {
      if (decisions.length === HISTORY_PAGE) return c.json({ decisions, next: last });
      // Arguments may be megabytes long. They are in the export, and on the request's own page.
      decisions.push({
        ...withAgent(decision),
        call: call && { tool: call.tool, cwd: call.cwd },
        input: briefly(input),
      });
      last = cursor;
    }
    return c.json({ decisions });
  });

  app.get("/api/grants", async (c) => {
    only(c, "person");
    return c.json({ grants: (await index.grants()).map(withAgent) });
  });

  app.post("/api/runs/:run/grants/:id/revoke", bodyUpTo(BODY_BYTES.small), async (c) => {
    const { name: by } = only(c, "person");
    const { run, journal } = await runOf(c, served);
    const { note } = await bodyOf(c);
    await revoke(journal, c.req.param("id"), { by, note: typeof note === "string" ? note : undefined });
    await index.refresh(run);
    return c.json({});
  });
}

function briefly(input: unknown): unknown {
  return input === undefined || JSON.stringify(input).length <= 4096 ? input : {};
}
