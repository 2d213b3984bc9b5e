// Says when any run of a table changes, new runs too. Notifications tell of appends at once. A poll finds the rest, and is
// all there is behind a pooler. While nothing commits on the server, it is one statement that reads no table.

import type { RunsListener, RunsWatch } from "../../runs.ts";
import type { Tables } from "./tables.ts";
import { LISTENING_POLL_MS, QUICK_POLL_MS, versionSql, watchOf } from "./watch.ts";

/** The pause after a query is at least this many times as long as the query. Behind a listener it is the second. */
const RATIO = 10;
const LISTENING_RATIO = 100;
/** A query that waited for a lock says little of how long the next will take. */
const LONGEST_PAUSE_MS = 30_000;

/** One of the two queries of the poll. */
interface Look {
  /** Which rows' runs it finds. */
  readonly condition: string;
  /** The runs that it found last time, and the server's snapshot and our time then. */
  found: ReadonlySet<string>;
  snapshot?: string | undefined;
  end: number;
  ms: number;
}

export function watchTable(
  tables: Tables,
  changed: (runId: string) => void,
  failing: RunsListener["failing"],
): RunsWatch {
  const { records, read } = tables;
  const watch = watchOf(tables);
  const stopHearing = watch.hear(changed);
  const versions = new Map<string, number>();
  // The runs that wait are in an index, and so can be looked at often. The whole table gets its turn as its size allows.
  const looks = ["open_ref is not null", "true"].map(
    (condition): Look => ({ condition, found: new Set(), end: 0, ms: 0 }),
  );
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [stopped, failed] = [false, false];

  /** The runs that have changed since either query last saw them. */
  async function changesIn(look: Look, snapshot: string | undefined): Promise<string[]> {
    const start = performance.now();
    const rows = await read<{ run_id: string; version: number }>(
      `select run_id, ${versionSql(records, "runs.run_id")} as version
       from (select distinct run_id from ${records} where ${look.condition}) as runs`,
      [],
    );
    const found = new Set(rows.map((row) => row.run_id));
    const gone = [...look.found].filter((runId) => !found.has(runId));
    const moved = rows.filter((row) => versions.get(row.run_id) !== row.version);
    for (const runId of gone) versions.delete(runId);
    for (const row of moved) versions.set(row.run_id, row.version);
    Object.assign(look, { found, snapshot, end: performance.now(), ms: performance.now() - start });
    return [...gone, ...moved.map((row) => row.run_id)];
  }

  async function poll(isFirst: boolean): Promise<void> {
    try {
      const [{ snapshot } = {}] = await read<{ snapshot?: string }>(
        "select txid_current_snapshot()::text as snapshot",
        [],
      );
      for (const look of looks) {
        const pause = Math.min(look.ms * (watch.listening ? LISTENING_RATIO : RATIO), LONGEST_PAUSE_MS);
        if (stopped || (!failed && (snapshot === look.snapshot || performance.now() < look.end + pause))) continue;
        const runIds = await changesIn(look, snapshot);
        if (!isFirst && !stopped) runIds.forEach((runId) => void changed(runId));
      }
      if (failed && !stopped) failing();
      failed = false;
    } catch (error) {
      failed = true;
      if (!stopped) failing(error as Error);
    }
    if (!stopped) timer = setTimeout(poll, watch.listening && !failed ? LISTENING_POLL_MS : QUICK_POLL_MS, false);
  }

  return {
    ready: poll(true),
    stop(): void {
      stopped = true;
      clearTimeout(timer);
      stopHearing();
    },
  };
}
