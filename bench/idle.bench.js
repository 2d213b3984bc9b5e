// What waiting costs, and how soon an answer arrives, with a journal for each run. Exits 1 if 1,000 idle runs take 5% of a
// core. For the Postgres rows: .ci/postgres npm run bench -- idle
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { answer, memoryJournal, run } from "../dist/index.js";
import { fileJournal } from "../dist/node.js";
import { postgresJournal } from "../dist/postgres.js";
import { median } from "./targets.js";

const IDLE_MS = 10_000;
const LIMIT_PERCENT = 5;
const connectionString = process.env.HOLDPOINT_TEST_POSTGRES;

let calls = 0;
const counted =
  (call) =>
  (...args) => {
    calls++;
    return call(...args);
  };
const countingReads = (journal) => ({ ...journal, read: counted(journal.read) });

/** Answers go through a second pool, as they would from another process. */
function postgres(shape) {
  const [pool, other] = [new pg.Pool({ connectionString }), new pg.Pool({ connectionString })];
  pool.query = counted(pool.query.bind(pool));
  const [shaped, options] = [shape(pool), { table: `idle_${process.pid}` }];
  return {
    open: (name) => [postgresJournal(shaped, name, options), postgresJournal(other, name, options)],
    async close() {
      await other.query(`drop table ${options.table}, ${options.table}_leases`);
      await Promise.all([pool.end(), other.end()]);
    },
  };
}

/** Each `open` gives a handle to wait on, and one to answer through. */
const stores = {
  Files() {
    const folder = mkdtempSync(join(tmpdir(), "holdpoint-bench-"));
    const open = (name) => fileJournal(join(folder, `${name}.jsonl`));
    return {
      open: (name) => [countingReads(open(name)), open(name)],
      close: () => rmSync(folder, { recursive: true }),
    };
  },
  "Three methods, in memory": () => ({
    open() {
      const { read, append, lease } = memoryJournal();
      return [countingReads({ read, append, lease }), { read, append, lease }];
    },
    close() {},
  }),
  ...(connectionString && {
    Postgres: () => postgres((pool) => pool),
    "Postgres, with no LISTEN": () => postgres((pool) => ({ query: pool.query })),
  }),
};

async function measure(store, count) {
  const controller = new AbortController();
  const runs = [];
  for (let index = 0; index < count; index++) {
    const [journal, other] = store.open(`run-${index}`);
    await new Promise((resolve, reject) => {
      const waiting = { other };
      const onEvent = ({ type, ref }) => {
        if (type === "waiting") resolve(runs.push(Object.assign(waiting, { ref })));
        if (type === "answered") waiting.heard = performance.now();
      };
      const workflow = (ctx) => ctx.ask({ kind: "confirm", id: "ship", question: "Ship?" });
      waiting.result = run(workflow, { journal, wait: true, signal: controller.signal, onEvent }).catch(reject);
    });
  }
  await sleep(3000);
  globalThis.gc();
  await sleep(500);

  calls = 0;
  const [before, start] = [process.cpuUsage(), performance.now()];
  await sleep(IDLE_MS);
  const { user, system } = process.cpuUsage(before);
  const ms = performance.now() - start;
  const idle = { percent: (user + system) / ms / 10, perSecond: (calls * 1000) / ms };

  const delays = await Promise.all(
    runs.slice(0, 9).map(async (waiting, index) => {
      await sleep(index * 130);
      await answer(waiting.other, waiting.ref, { value: true });
      const given = performance.now();
      if ((await waiting.result).value !== true) throw new Error("A run did not get its answer");
      return Math.max(0, waiting.heard - given);
    }),
  );
  controller.abort();
  await Promise.all(runs.map(({ result }) => result));
  return { ...idle, delay: median(delays) };
}

const [name, count] = process.argv.slice(2);
if (name) {
  const store = stores[name]();
  console.log(JSON.stringify(await measure(store, Number(count))));
  await store.close();
} else {
  console.log("| Store | Waiting runs | Reads or statements a second | CPU, % of a core | An answer arrives in, ms |");
  console.log("|---|--:|--:|--:|--:|");
  for (const name of Object.keys(stores)) {
    for (const count of [1, 1000]) {
      const args = ["--expose-gc", fileURLToPath(import.meta.url), name, `${count}`];
      const { perSecond, percent, delay } = JSON.parse(execFileSync(process.execPath, args));
      const cells = [name, count.toLocaleString("en"), perSecond.toFixed(1), percent.toFixed(2), delay.toFixed(0)];
      console.log(`| ${cells.join(" | ")} |`);
      if (percent >= LIMIT_PERCENT) process.exitCode = 1;
    }
  }
}
