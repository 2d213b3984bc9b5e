// `holdpoint serve` with 10,000 finished runs and 1,000 open requests. Exits 1 if it misses a target. It reads the server's
// CPU and memory from /proc, so it needs Linux. For the Postgres column: .ci/postgres npm run bench -- inbox
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { answer, memoryJournal, run } from "../dist/index.js";
import { fileJournal } from "../dist/node.js";
import { postgresJournal } from "../dist/postgres.js";
import { quantile } from "./targets.js";

const FINISHED = 10_000;
const OPEN = 1000;
const ANSWERS = 100;
const IDLE_MS = 10_000;
const { bin } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
const BIN = fileURLToPath(new URL(`../${bin.holdpoint}`, import.meta.url));
const connectionString = process.env.HOLDPOINT_TEST_POSTGRES;

const range = (length) => Array.from({ length }, (_, index) => index);

const specOf = (name) => ({
  tier: "MUST",
  id: "shell",
  call: { tool: "Bash", input: { command: `git push origin ${name}` }, cwd: "/srv/shop" },
  hold: { deadline: "1d" },
});

function check(condition, message) {
  if (!condition) throw new Error(message);
}

async function timed(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** A finished run is an approved call and its step. All are run in memory and stored in one go, to save many fsyncs. */
async function makeRuns() {
  const runs = [];
  for (const index of range(FINISHED + OPEN)) {
    const [name, journal] = [`run-${index}`, memoryJournal()];
    const workflow = async (ctx) => (await ctx.stop(specOf(name))) && ctx.step("push", () => "pushed");
    const host = index < FINISHED ? async () => ({ value: true, by: "ops" }) : undefined;
    const { value, pending } = await run(workflow, { journal, host });
    check(host ? value === "pushed" : pending, `${name} did not run as planned`);
    const texts = (await journal.read(0)).map(({ v, seq, ...rest }) => JSON.stringify({ v, seq, ...rest }));
    runs.push({ name, texts, ref: pending?.[0].ref });
  }
  return runs;
}

const stores = {
  Files(runs) {
    const where = mkdtempSync(join(tmpdir(), "holdpoint-bench-"));
    for (const { name, texts } of runs) {
      let hash = "";
      const lines = texts.map((text) => {
        hash = createHash("sha256").update(hash).update(text).digest("hex");
        return `${text.slice(0, -1)},"hash":"${hash}"}\n`;
      });
      writeFileSync(join(where, `${name}.jsonl`), lines.join(""));
    }
    writeFileSync(join(where, "damaged.jsonl"), "not a record\nnor this\n");
    return {
      where,
      journal: (name) => fileJournal(join(where, `${name}.jsonl`)),
      close: () => rmSync(where, { recursive: true }),
    };
  },
  ...(connectionString && {
    async Postgres(runs) {
      const [pool, table] = [new pg.Pool({ connectionString }), `inbox_${process.pid}`];
      // The first write makes the table.
      await postgresJournal(pool, "damaged", { table }).append(JSON.parse(runs[0].texts[0]));
      await pool.query(`update ${table} set record = 'not a record'`);
      const rows = runs.flatMap(({ name, texts, ref }) => texts.map((text, index) => [name, index + 1, text, ref]));
      const columns = range(4).map((column) => rows.map((row) => row[column]));
      await pool.query(
        `insert into ${table} select * from unnest($1::text[], $2::integer[], $3::text[], $4::text[])`,
        columns,
      );
      await pool.query(`analyze ${table}`);
      return {
        where: `${connectionString}${connectionString.includes("?") ? "&" : "?"}table=${table}`,
        journal: (name) => postgresJournal(pool, name, { table }),
        async close() {
          await pool.query(`drop table ${table}, ${table}_leases, ${table}_inbox, ${table}_inbox_leases`);
          await pool.end();
        },
      };
    },
  }),
};

const running = new Set();

async function serve(where) {
  const child = spawn(process.execPath, [BIN, "serve", where, "--port", "0"], { stdio: ["ignore", "pipe", "pipe"] });
  const [closed, errors] = [once(child, "close"), []];
  createInterface({ input: child.stderr }).on("line", (line) => errors.push(line));
  const [url] = await Promise.race([once(createInterface({ input: child.stdout }), "line"), closed]);
  check(typeof url === "string", `The server did not start: ${errors.join("\n")}`);
  const proc = (file) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  const cpuMs = () =>
    readdirSync(`/proc/${child.pid}/task`).reduce(
      (sum, id) => sum + Number.parseInt(proc(`task/${id}/schedstat`), 10) / 1e6,
      0,
    );
  const server = {
    errors,
    cpuMs,
    peakMb: () => Number(/VmHWM:\s*(\d+)/.exec(proc("status"))[1]) / 1024,
    async call(token, path, body) {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(url + path, {
        headers,
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      const json = await response.json();
      check(response.ok, `${path}: ${JSON.stringify(json)}`);
      return json;
    },
    /** The share of a core that it takes, in percent, once the work in hand is over. */
    async idlePercent() {
      await sleep(IDLE_MS / 2);
      const before = cpuMs();
      const ms = await timed(() => sleep(IDLE_MS));
      return (100 * (cpuMs() - before)) / ms;
    },
    async stop() {
      running.delete(server);
      child.kill("SIGTERM");
      await closed;
    },
  };
  running.add(server);
  return server;
}

async function measure({ where, journal }, open) {
  const person = `${execFileSync(process.execPath, [BIN, "token", "add", "lead", "--journal", where])}`.trim();
  const pathOf = ({ name, ref }) => `/api/runs/${name}/requests/${ref}`;
  const figures = {};

  const start = performance.now();
  const server = await serve(where);
  figures.listening = performance.now() - start;
  const page = async (path, key) => check((await server.call(person, path))[key].length === 50, `${path} is short`);
  await page("/api/requests", "requests");
  figures.start = performance.now() - start;
  await page("/api/decisions", "decisions");
  figures.history = performance.now() - start;
  figures.startCpu = server.cpuMs();

  const pages = { list: [], decisions: [] };
  for (const _ of range(40)) {
    pages.list.push(await timed(() => page("/api/requests", "requests")));
    pages.decisions.push(await timed(() => page("/api/decisions", "decisions")));
  }
  const search = async () => (await server.call(person, "/api/decisions?q=RUN-0")).decisions;
  for (const name of ["search", "searchAgain"]) {
    figures[name] = await timed(async () => check((await search()).length === 1, "The search missed the oldest run"));
  }
  const listed = new Set();
  for (let after = ""; after !== undefined; ) {
    const { requests, next } = await server.call(person, `/api/requests?after=${after}`);
    for (const { ref } of requests) listed.add(ref);
    after = next;
  }
  check(listed.size === OPEN, `${listed.size} requests were listed`);

  const wait = (request) =>
    server.call(person, `${pathOf(request)}?wait=300`).then(
      ({ state }) => ({ state, at: performance.now() }),
      () => ({}),
    );
  const waits = [wait(open[0])];
  figures.idleOne = await server.idlePercent();
  for (const request of open.slice(1)) {
    waits.push(wait(request));
    await sleep(2);
  }
  figures.idleAll = await server.idlePercent();

  const ways = {
    answer: (request) => server.call(person, `${pathOf(request)}/answer`, { value: true }),
    answerElsewhere: ({ name, ref }) => answer(journal(name), ref, { value: true }, { by: "lead" }),
  };
  for (const [name, send] of Object.entries(ways)) {
    const times = [];
    for (const _ of range(ANSWERS)) {
      const sent = performance.now();
      await send(open.pop());
      const { state, at } = await waits.pop();
      check(state === "answered", `A wait ended as ${state}`);
      times.push(at - sent);
    }
    figures[name] = quantile(times, 0.95);
    figures[`${name}Median`] = quantile(times, 0.5);
  }
  check(server.errors.filter((line) => line.includes("damaged")).length === 1, `Reports: ${server.errors.join("\n")}`);
  const [list, decisions] = [pages.list, pages.decisions].map((times) => quantile(times, 0.95));
  return { ...figures, list, decisions, idleGrowth: figures.idleAll - figures.idleOne, memory: server.peakMb() };
}

/** The label, the figure, its decimals, and what it must be under. */
const ROWS = [
  ["First page of the list, 95th percentile, ms", "list", 0, 100],
  ["From sending an answer until the waiting agent has it, 95th percentile, ms", "answer", 0, 100],
  ["Its median, ms", "answerMedian", 0],
  ["The same, answered by another process, ms", "answerElsewhere", 0, 100],
  ["Its median, ms", "answerElsewhereMedian", 0],
  ["Idle with 1 agent waiting, % of a core", "idleOne", 2],
  ["Idle with 1,000 agents waiting, % of a core", "idleAll", 2],
  ["The difference", "idleGrowth", 2, 0.5],
  ["Peak memory, MB", "memory", 0, 200],
  ["From the start until it listens, ms", "listening", 0],
  ["From the start until the first list, ms", "start", 0],
  ["From the start until the first history, ms", "history", 0],
  ["CPU until then, ms", "startCpu", 0],
  ["First page of the history, 95th percentile, ms", "decisions", 0],
  ["A search that only the oldest run matches, ms", "search", 0],
  ["The same search again, ms", "searchAgain", 0],
];

const runs = await makeRuns();
const columns = [];
for (const make of Object.values(stores)) {
  const store = await make(runs);
  try {
    columns.push(await measure(store, runs.slice(FINISHED)));
  } finally {
    for (const server of running) await server.stop();
    await store.close();
  }
}

console.log(`| | ${Object.keys(stores).join(" | ")} | Target |\n|---|${"--:|".repeat(columns.length + 1)}`);
for (const [label, key, decimals, limit] of ROWS) {
  const isMissed = columns.some((figures) => figures[key] >= limit);
  const target = limit ? `under ${limit}${isMissed ? ": MISSED" : ""}` : "";
  console.log(`| ${[label, ...columns.map((figures) => figures[key].toFixed(decimals)), target].join(" | ")} |`);
  if (isMissed) process.exitCode = 1;
}
