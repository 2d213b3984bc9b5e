import { HoldpointError, messageOf } from "../../common/error.ts";
import type { Journal, Lease } from "../journal.ts";
import { damagedRecord } from "../record-shape.ts";

const STORE = "records";
/** The most records that are fetched at once. */
const MAX_BATCH = 64;

/** A journal in the browser's database `holdpoint:<name>`, shared by every tab of the origin. */
export function indexedDbJournal(name: string): Journal {
  const id = `holdpoint:${name}`;
  let connection: IDBDatabase | undefined;
  /** The database was deleted. It is not opened again: a run must not go on in a journal that lost its past. */
  let deleted = false;

  /** Tells every watcher, in this tab and in the others. */
  function announce(): void {
    const channel = new BroadcastChannel(id);
    channel.postMessage(null);
    channel.close();
  }

  async function connect(): Promise<IDBDatabase> {
    const opened = await open(id);
    opened.onversionchange = () => {
      deleted = true;
      opened.close();
      announce();
    };
    // A browser may drop the connection by itself, as when it puts the tab to sleep.
    opened.onclose = () => {
      connection = undefined;
    };
    return opened;
  }

  async function attempt<Result>(verb: string, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (cause) {
      const message = `Cannot ${verb} the journal "${name}": ${deleted ? "it was deleted while in use." : messageOf(cause)}`;
      throw new HoldpointError("storage", message, deleted ? { cause, transient: false } : { cause });
    }
  }

  /** Resolves to the request's result once the whole transaction has committed. */
  async function transact<Result>(
    mode: IDBTransactionMode,
    work: (store: IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result> {
    connection ??= await connect();
    const transaction = connection.transaction(STORE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return {
    async read(after, page) {
      const lines: string[] = [];
      let more = true;
      // A record's size is not known before it is read, so batches start small.
      for (let room = page?.bytes ?? Infinity, count = 1; more && room > 0; count = Math.min(count * 2, MAX_BATCH)) {
        const batch = await attempt("read", () =>
          transact<string[]>("readonly", (store) =>
            store.getAll(IDBKeyRange.lowerBound(after + lines.length, true), count),
          ),
        );
        for (const line of batch) room -= line.length;
        lines.push(...batch);
        more = batch.length === count;
      }
      if (page?.bytes) page.more = more;
      return lines.map((line, index) => {
        try {
          return JSON.parse(line);
        } catch {
          throw damagedRecord(after + index + 1, "is not JSON");
        }
      });
    },

    append(record) {
      const { seq } = record;
      const line = JSON.stringify(record);
      return attempt("write", async () => {
        let added = false;
        // Write transactions on one store run one at a time across tabs, which settles races.
        await transact("readwrite", (store) => {
          const last = store.openKeyCursor(null, "prev");
          last.onsuccess = () => {
            added = seq === Number(last.result?.key ?? 0) + 1;
            if (added) store.add(line, seq);
          };
          return last;
        });
        if (added) announce();
        return added;
      });
    },

    lease: () => attempt("lease", () => lock(id)),

    watch(changed) {
      const channel = new BroadcastChannel(id);
      channel.onmessage = () => changed();
      return () => channel.close();
    },
  };
}

function open(id: string): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(id, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(request.result);
  });
}

/** The browser drops a Web Lock when its tab closes, reloads or crashes. */
function lock(id: string): Promise<Lease | undefined> {
  return new Promise((resolve, reject) => {
    if (!navigator.locks) throw new Error("Web Locks need a secure page. Serve it over HTTPS or from localhost.");
    const held: Promise<unknown> = navigator.locks
      .request(id, { ifAvailable: true }, (granted) => {
        if (!granted) return resolve(undefined);
        return new Promise<void>((free) =>
          resolve({
            async release(): Promise<void> {
              free();
              await held;
            },
          }),
        );
      })
      .catch(reject);
  });
}
