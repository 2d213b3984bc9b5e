import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { dist, journalPath, startScript } from "../../../../tests/support/journals.ts";
import { answer, run } from "../../../index.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";
import { fileJournal } from "./journal.ts";

const ship = { kind: "confirm", id: "ship", question: "Ship?" };
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000 });

function watching(path) {
  const changed = vi.fn();
  onTestFinished(fileJournal(path).watch(changed));
  return changed;
}

test("the system tells of a change with no poll, and only the watchers of that file hear of it", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const path = journalPath();
  const other = watching(join(dirname(path), "other.jsonl"));
  const changed = new Promise((resolve) => onTestFinished(fileJournal(path).watch(resolve)));
  await fileJournal(path).append(recordOf(1));
  await changed;
  expect([other.mock.calls, vi.getTimerCount()]).toEqual([[], 1]);
});

test("the poll finds a change in a folder that could not be watched", async () => {
  const path = join(dirname(journalPath()), "later/run.jsonl");
  const changed = watching(path);
  await fileJournal(path).append(recordOf(1));
  await until(() => changed.mock.calls.length > 0);
});

test("a wait rides out a file that cannot be read for a while", async () => {
  const path = journalPath();
  const events = [];
  const saw = (type) => until(() => events.find((each) => each.type === type));
  const result = run((ctx) => ctx.ask(ship), {
    journal: fileJournal(path),
    wait: true,
    onEvent: (each) => events.push(each),
  });
  const { ref } = await saw("waiting");
  fs.linkSync(path, `${path}.kept`);
  fs.symlinkSync(path, `${path}.loop`);
  fs.renameSync(`${path}.loop`, path);
  await saw("retrying");
  fs.renameSync(`${path}.kept`, path);
  await answer(fileJournal(path), ref, { value: true });
  expect(await result).toEqual({ status: "done", value: true });
});

test("a wait holds its process open, and nothing does afterwards", async () => {
  const path = journalPath();
  const runner = startScript(`
    import { run } from ${dist("index")};
    import { fileJournal } from ${dist("node")};
    const onEvent = ({ type, ref }) => type === "waiting" && setTimeout(console.log, 300, ref).unref();
    const options = { journal: fileJournal(${JSON.stringify(path)}), wait: true, onEvent };
    console.log((await run((ctx) => ctx.ask(${JSON.stringify(ship)}), options)).status);`);
  await answer(fileJournal(path), await runner.line(), { value: true });
  expect(await runner.rest()).toEqual(["done"]);
});
