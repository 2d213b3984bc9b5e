import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { dist, journalPath, READY, startScript, together } from "../../../../tests/support/journals.ts";
import { answer, pending, run } from "../../../index.ts";
import { fileJournal } from "./journal.ts";

const opening = (path) => `
  import { answer, pending, run } from ${dist("index")};
  import { fileJournal } from ${dist("node")};
  const journal = fileJournal(${JSON.stringify(path)});`;

const question = { kind: "freeText", id: "reason", question: "Why?" };

test("of 20 processes that answer at once, one wins and the others are told who", async () => {
  const path = journalPath();
  const waiting = startScript(`${opening(path)}
    const onEvent = (event) => event.type === "waiting" && console.log(event.ref);
    console.log((await run((ctx) => ctx.ask(${JSON.stringify(question)}), { journal, wait: true, onEvent })).value);`);
  const ref = await waiting.line();
  const people = Array.from({ length: 20 }, (_, index) =>
    // Each has seen the request open before any of them answers.
    startScript(`${opening(path)} await pending(journal); ${READY}
      await answer(journal, "${ref}", { value: "reason ${index}" }, { by: "team-${index}" }).then(
        () => console.log("won"),
        (error) => console.log(error.code, error.by),
      );
      process.stdin.destroy();`),
  );
  await together(people);
  const told = (await Promise.all(people.map((person) => person.rest()))).flat();
  const winner = told.indexOf("won");
  expect(told.toSorted()).toEqual([...Array(19).fill(`closed team-${winner}`), "won"]);
  expect(await waiting.rest()).toEqual([`reason ${winner}`]);
  expect((await fileJournal(path).read(0)).map(({ type }) => type)).toEqual(["request", "answer"]);
  expect(fs.readdirSync(dirname(path))).toEqual(["run.jsonl"]);
});

test("a run is busy while its runner lives, and goes on as soon as that runner is killed", async () => {
  const path = journalPath();
  const runner = startScript(`${opening(path)}
    const onEvent = (event) => event.type === "waiting" && console.log(event.ref);
    await run((ctx) => ctx.ask(${JSON.stringify(question)}), { journal, wait: true, onEvent });`);
  const ref = await runner.line();
  const pass = () => run((ctx) => ctx.ask(question), { journal: fileJournal(path) });
  expect(await pass()).toEqual({ status: "busy" });
  await runner.kill();
  expect(await pass()).toMatchObject({ status: "suspended", pending: [{ ref }] });
});

/** Carries on past any error, as a careless workflow would. */
const careless = (path, before = "") => `${opening(path)} ${before}
  const host = async () => ({ value: "x".repeat(5000) });
  await run(async (ctx) => {
    await ctx.ask(${JSON.stringify(question)}).then(() => console.log("saw the answer"), () => {});
    await ctx.step("deploy", () => console.log("deployed")).catch(() => {});
  }, { journal, host }).then(
    ({ status }) => console.log(status),
    (error) => console.log(error.code, error.cause.code, error.message.includes(${JSON.stringify(path)})),
  );`;

test("when the disk fills in the middle of an answer, the workflow stops and the request stays open", async () => {
  const path = journalPath();
  // A limit on file size binds root too, and cuts a write short as a full disk does.
  const prefix = ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh"];
  expect(await startScript(careless(path), { prefix }).rest()).toEqual(["storage EFBIG true"]);
  expect(fs.readFileSync(path, "utf8")).toMatch(/^[^\n]*"type":"request"[^\n]*\n$/);
  expect(fs.readdirSync(dirname(path))).toEqual(["run.jsonl"]);

  const [{ ref }] = await pending(fileJournal(path));
  await answer(fileJournal(path), ref, { value: "there is room now" });
  expect(await startScript(careless(path)).rest()).toEqual(["saw the answer", "deployed", "done"]);
});

test.each([
  ["file", 0o444, 0o777],
  ["folder", 0o666, 0o555],
])("with a read-only %s the workflow stops, and the journal can still be read", async (_, fileMode, folderMode) => {
  const folder = join(dirname(journalPath()), "runs");
  const path = join(folder, "run.jsonl");
  await run((ctx) => ctx.ask(question), { journal: fileJournal(path) });
  const before = fs.readFileSync(path);
  fs.chmodSync(dirname(folder), 0o755);
  fs.chmodSync(path, fileMode);
  fs.chmodSync(folder, folderMode);
  // Modes do not bind root, so the script gives root up.
  const unprivileged = `if (process.getuid() === 0) process.setuid(65534);
    console.log((await pending(fileJournal(${JSON.stringify(path)}))).length);`;
  const output = await startScript(careless(path, unprivileged)).rest();
  fs.chmodSync(folder, 0o755);
  expect(output).toEqual(["1", "storage EACCES true"]);
  expect(fs.readFileSync(path)).toEqual(before);
});
