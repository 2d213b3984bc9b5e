import { once } from "node:events";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { dist, journalPath, READY, startScript, together } from "../../../../tests/support/journals.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";
import { fileJournal } from "./journal.ts";
import { newOwnerName, statusFromPs } from "./owner.ts";

const opening = (path) => `
  const { fileJournal } = await import(${dist("node")});
  const journal = fileJournal(${JSON.stringify(path)});`;

const holding = (path) => `${opening(path)}
  await journal.lease();
  console.log(process.pid);
  setInterval(() => {}, 1000);`;

/** Stops for good between writing a record and syncing it, with both locks held. */
const stuckInAppend = (path) => `${opening(path)}
  await journal.lease();
  await journal.append(${JSON.stringify(recordOf(1))});
  const handle = await (await import("node:fs/promises")).open(process.execPath);
  await handle.close();
  Object.getPrototypeOf(handle).sync = () => new Promise((go) => console.log("stuck") ?? setTimeout(go, 1e9));
  await journal.append(${JSON.stringify(recordOf(2))});`;

function plant(path, name, ageSeconds = 0) {
  const file = join(`${path}.lease`, name);
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, "");
  const time = Date.now() / 1000 - ageSeconds;
  fs.utimesSync(file, time, time);
}

async function isFree(path) {
  const lease = await fileJournal(path).lease();
  await lease?.release();
  return lease !== undefined;
}

test("20 processes take over from a holder killed in an append: one gets the lease, and no record is lost", async () => {
  const path = journalPath();
  const holder = startScript(stuckInAppend(path));
  expect(await holder.line()).toBe("stuck");
  const rivals = Array.from({ length: 20 }, (_, index) =>
    startScript(`${opening(path)} ${READY}
      const lease = await journal.lease();
      for (let seq = 0, added = 0; added < 3; ) {
        seq += (await journal.read(seq)).length;
        if (await journal.append({ v: 1, seq: seq + 1, result: "${index}." + added })) added++;
      }
      console.log(Boolean(lease));
      process.stdin.on("end", () => lease?.release());`),
  );
  await together(rivals);
  await holder.kill();
  const won = await Promise.all(rivals.map((rival) => rival.line()));
  expect(won.toSorted()).toEqual([...Array(19).fill("false"), "true"]);
  for (const rival of rivals) rival.child.stdin.end();
  await Promise.all(rivals.map((rival) => rival.closed));

  const results = (await fileJournal(path).read(2)).map((record) => record.result);
  expect(results.toSorted()).toEqual(rivals.flatMap((_, index) => [0, 1, 2].map((n) => `${index}.${n}`)).toSorted());
  expect(fs.readdirSync(dirname(path))).toEqual(["run.jsonl"]);
});

test("a stopped runner keeps its lease however old its heartbeat, and a killed one loses it at once", async () => {
  const path = journalPath();
  const holder = startScript(holding(path));
  await holder.line();
  holder.child.kill("SIGSTOP");
  plant(path, fs.readdirSync(`${path}.lease`)[0], 3600);
  expect(await isFree(path)).toBe(false);
  await holder.kill();
  expect(await isFree(path)).toBe(true);
});

test.runIf(fs.existsSync("/bin/ps"))("a zombie loses its lease, and ps tells it from a live process", async () => {
  const path = journalPath();
  // The shell becomes `sleep`, which never collects its child.
  const parent = startScript(holding(path), { prefix: ["sh", "-c", '"$@" & exec sleep 60', "sh"] });
  const pid = Number(await parent.line());
  const alive = statusFromPs(pid);
  process.kill(pid, "SIGKILL");
  expect(alive).toEqual({ pid, zombie: false, start: expect.stringMatching(/^[A-Z][a-z]{2}\d{11,12}$/) });
  await vi.waitUntil(() => statusFromPs(pid).zombie, { timeout: 10_000 });
  expect(statusFromPs(pid).start).toBe(alive.start);
  expect(await isFree(path)).toBe(true);
});

test.runIf(fs.existsSync("/proc/thread-self"))("a terminated worker loses its lease", async () => {
  const path = journalPath();
  const worker = new Worker(`(async () => { ${holding(path)} })()`, { eval: true, stdout: true });
  await once(worker.stdout, "data");
  expect(await isFree(path)).toBe(false);
  await worker.terminate();
  await vi.waitUntil(() => isFree(path), { timeout: 10_000 });
});

test("a live process that has a dead holder's pid does not keep the lease", async () => {
  const path = journalPath();
  const [scope, pid, , unique] = newOwnerName().split(".");
  plant(path, [scope, pid, "1", unique].join("."));
  expect(await isFree(path)).toBe(true);
});

test("a holder on another host is judged by its heartbeat, whatever its pid means here", async () => {
  const path = journalPath();
  plant(path, "elsewhere.4194000.1.a", 20);
  expect(await isFree(path)).toBe(false);
  plant(path, "elsewhere.4194000.1.a", 40);
  expect(await isFree(path)).toBe(true);
});

test.each([
  ["its clock was ahead", 3600, 0],
  ["this machine's clock was set back", 0, -3600],
])("a dead holder keeps its lease for 30 s and no longer, though %s", async (_, ahead, shift) => {
  const path = journalPath();
  plant(path, "elsewhere.4194000.1.a", -ahead);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + shift * 1000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await isFree(path)).toBe(false);
  vi.advanceTimersByTime(31_000);
  expect(await isFree(path)).toBe(true);
});

test("a holder keeps up its heartbeat", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const path = journalPath();
  const lease = await fileJournal(path).lease();
  const [name] = fs.readdirSync(`${path}.lease`);
  plant(path, name, 3600);
  vi.advanceTimersByTime(5000);
  expect(Date.now() - fs.statSync(join(`${path}.lease`, name)).mtimeMs).toBeLessThan(600_000);
  await lease.release();
  expect(vi.getTimerCount()).toBe(0);
});

test("a runner that was taken for dead can append no more, nor free the new lease", async () => {
  const path = journalPath();
  const slow = fileJournal(path);
  const lost = await slow.lease();
  fs.rmSync(`${path}.lease`, { recursive: true });
  const taken = await fileJournal(path).lease();
  await expect(slow.append(recordOf(1))).rejects.toMatchObject({ code: "storage" });
  await lost.release();
  expect(await isFree(path)).toBe(false);
  await taken.release();
});

test("every path to a file shares its lease, before the file exists and after", async () => {
  const path = journalPath();
  const folder = dirname(path);
  fs.symlinkSync("run.jsonl", join(folder, "link"));
  fs.symlinkSync(".", join(folder, "here"));
  const others = [relative(".", path), join(folder, "link"), join(folder, "here/run.jsonl"), join(folder, "here/link")];
  const lease = await fileJournal(path).lease();
  for (const other of others) expect(await isFree(other)).toBe(false);
  await fileJournal(join(folder, "link")).append(recordOf(1));
  for (const other of others) expect(await isFree(other)).toBe(false);
  await lease.release();
  expect(await fileJournal(path).read(0)).toEqual([recordOf(1)]);
});

test("a lease does not hold the process open", async () => {
  const script = startScript(`${opening(journalPath())} await journal.lease();`);
  expect(await script.closed).toEqual([0, null]);
});
