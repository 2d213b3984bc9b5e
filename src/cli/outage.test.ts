import { spawn } from "node:child_process";
import { once } from "node:events";
import { linkSync, renameSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { bin } from "../../package.json";
import { journalPath } from "../../tests/support/journals.ts";
import { run } from "../index.ts";
import { fileJournal } from "../journal/stores/file/journal.ts";

test("a prompt outlasts a journal that cannot be read, and the command says that it is retrying", async () => {
  const path = journalPath();
  const pass = () =>
    run((ctx) => ctx.ask({ kind: "confirm", id: "ship", question: "Ship?" }), { journal: fileJournal(path) });
  const [{ ref }] = (await pass()).pending;
  const child = spawn(process.execPath, [
    fileURLToPath(new URL(`../../${bin.holdpoint}`, import.meta.url)),
    "answer",
    path,
    ref,
  ]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const says = (text) => vi.waitUntil(() => said.includes(text), { timeout: 30_000 });

  await says("Ship?");
  linkSync(path, `${path}.kept`);
  symlinkSync(path, `${path}.loop`);
  renameSync(`${path}.loop`, path);
  await says("holdpoint: retrying. Cannot read the journal");
  child.stdin.end("y\n");
  renameSync(`${path}.kept`, path);
  expect(await closed).toEqual([0, null]);
  expect(await pass()).toEqual({ status: "done", value: true });
});
