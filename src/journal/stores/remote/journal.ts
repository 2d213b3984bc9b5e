import { HoldpointError } from "../../../common/error.ts";
import { invalid } from "../../../common/messages.ts";
import type { Journal, Lease, RemoteInbox } from "../../journal.ts";
import { pauseMs, retried } from "../../outage.ts";
import type { JournalRecord } from "../../record.ts";
import { InboxClient } from "./client.ts";

/** How often a lease is renewed. The server lets one lapse after several times as long. */
const RENEW_MS = 3000;
const WAIT_SECONDS = 25;

/** One run's journal in an inbox server. With an agent's token it can raise requests and record steps, and never answer. */
export function remoteJournal(
  url: string | URL,
  run: string,
  options: { readonly token: string | undefined },
): Journal {
  const client = new InboxClient(url, options?.token);
  if (typeof run !== "string" || /^\.{0,2}$|\p{Surrogate}/u.test(run))
    throw invalid(["run"], 'must be a name, such as "release-42".');
  const base = `/api/runs/${encodeURIComponent(run)}`;
  /** The most records that this handle has seen, which is where a watch starts. */
  let seen = 0;

  const post = <Result>(path: string, body: object): Promise<Result> =>
    retried(journal, () => client.call("POST", base + path, body));

  const unlessClosed = (sent: Promise<unknown>): Promise<boolean> =>
    sent.then(
      () => true,
      (error) => (error?.code === "closed" || error?.code === "expired" ? false : Promise.reject(error)),
    );

  const inbox: RemoteInbox = {
    answer: (ref, reply) => unlessClosed(post(`/requests/${ref}/answer`, reply)),
    review: (ref) => unlessClosed(post(`/requests/${ref}/review`, {})),
    withdraw: (ref, note) => unlessClosed(post(`/requests/${ref}/withdraw`, { note })),
    revoke: (id, note) => post(`/grants/${id}/revoke`, { note }),
    pageOf: (ref) => `${client.url}/r/${encodeURIComponent(run)}/${ref}`,
  };

  const journal: Journal = {
    inbox,

    async read(after, page) {
      const all: JournalRecord[] = [];
      for (;;) {
        const query = `after=${after + all.length}${page ? `&bytes=${page.bytes}` : ""}`;
        const { records, more } = await client.call<{ records: JournalRecord[]; more: boolean }>(
          "GET",
          `${base}/records?${query}`,
        );
        for (const record of records) all.push(record);
        seen = Math.max(seen, records.at(-1)?.seq ?? 0);
        if (page) page.more = more;
        if (page || !more) return all;
      }
    },

    async append(record) {
      const { added } = await client.call<{ added: boolean }>("POST", `${base}/records`, record);
      if (added) seen = Math.max(seen, record.seq);
      return added;
    },

    async lease(): Promise<Lease | undefined> {
      const path = `${base}/leases/${crypto.randomUUID()}`;
      const take = async (): Promise<boolean> => (await client.call<{ held: boolean }>("PUT", path, {})).held;
      if (!(await retried(journal, take))) return undefined;
      let renewal: Promise<unknown> | undefined;
      // A server that has restarted has forgotten the lease, and the next renewal takes it again.
      const timer = setInterval(() => {
        renewal ??= take()
          .catch(() => {})
          .then(() => {
            renewal = undefined;
          });
      }, RENEW_MS);
      // Node's timers would keep the process alive.
      Object(timer).unref?.();
      return {
        async release(): Promise<void> {
          clearInterval(timer);
          await renewal;
          await client.call("DELETE", path, {});
        },
      };
    },

    watch(changed) {
      let stopped = false;
      let polling = new AbortController();
      let timer: ReturnType<typeof setTimeout>;
      async function poll(failures: number): Promise<void> {
        polling = new AbortController();
        timer = setTimeout(() => polling.abort(), 2000 * WAIT_SECONDS);
        const after = seen;
        const news = await client
          .call<{ seq: number }>(
            "GET",
            `${base}/changes?after=${after}&wait=${WAIT_SECONDS}`,
            undefined,
            polling.signal,
          )
          .catch((error: HoldpointError) => error);
        clearTimeout(timer);
        if (stopped) return;
        const failed = news instanceof HoldpointError;
        if (!failed) seen = Math.max(seen, news.seq);
        timer = setTimeout(() => poll(failed ? failures + 1 : 0), failed ? pauseMs(failures + 1) : 0);
        if (failed) changed(news);
        else if (news.seq !== after || failures > 0) changed();
      }
      void poll(0);
      return () => {
        stopped = true;
        clearTimeout(timer);
        polling.abort();
      };
    },

    now: async () => (await client.call<{ time: number }>("GET", "/api/me")).time,
  };
  return journal;
}
