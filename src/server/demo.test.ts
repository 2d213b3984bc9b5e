import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, holdpoint } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { answer, decisions, memoryJournal, pending } from "../index.ts";
import { startDemo } from "./demo.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 50_000 });

test("the built command serves the page and five requests, and leaves nothing behind", async () => {
  const [home, temporary] = [folderWith(), folderWith()];
  const env = { ...process.env, HOME: home, TMPDIR: temporary };
  const server = spawn(process.execPath, [CLI, "serve", "--demo", "--port", "0"], { env });
  onTestFinished(() => void server.kill("SIGKILL"));
  let link = "";
  for await (link of createInterface(server.stdout)) if (link.includes("#sign-in=")) break;
  const [url, secret] = link.split("/#sign-in=");
  const signedIn = await fetch(`${url}/api/sign-in`, { method: "POST", body: JSON.stringify({ secret }) });
  const headers = { cookie: signedIn.headers.getSetCookie()[0].split(";")[0] };
  await eventually(async () => {
    const { requests } = await (await fetch(`${url}/api/requests`, { headers })).json();
    expect(requests.map(({ sort }) => sort).sort()).toEqual(["Bash", "Bash", "Edit", "choice", "plan-review"]);
  });
  const files = [...(await (await fetch(url)).text()).matchAll(/(?:src|href)="(.+?)"/g)];
  expect(await Promise.all(files.map(async ([, path]) => (await fetch(url + path)).status))).toEqual([
    200, 200, 200, 200,
  ]);
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
  expect([readdirSync(home), readdirSync(temporary)]).toEqual([[], []]);
});

test("--demo refuses to write into a real inbox", async () => {
  const { code, stderr } = await holdpoint(folderWith(), "serve runs --demo");
  expect([code === 0, stderr]).toEqual([false, expect.stringContaining("Leave out WHERE")]);
});

test.each([
  ["storefront", { value: true }, "The branch is pushed."],
  ["storefront", { value: false, note: "Not on a Friday." }, "Not on a Friday."],
  ["storefront", { cancel: true }, "I did not run it"],
  ["api-gateway", { value: true }, "The fix is saved."],
  ["billing", { value: true }, "with both approvals"],
  ["billing", { value: false, note: "After the backup." }, "After the backup."],
  ["mobile-app", { text: "A" }, "git switch"],
  ["mobile-app", { value: { freeText: "Leave out the index." } }, "Leave out the index."],
  ["design-system", { text: "B" }, "## 2.5.0"],
])("the agent in %s takes up %j", async (run, reply, reaction) => {
  const journal = memoryJournal();
  const ending = new AbortController();
  const playing = startDemo((name) => (name === run ? journal : memoryJournal()), ending.signal);
  onTestFinished(() => {
    ending.abort();
    return playing;
  });
  await eventually(async () => {
    expect(await pending(journal)).toHaveLength(1);
    expect(await decisions(journal)).toHaveLength(run === "billing" ? 1 : 0);
  });
  await answer(journal, (await pending(journal))[0].ref, { ...reply, by: "lead" });
  await eventually(async () => expect(JSON.stringify(await pending(journal))).toContain(reaction));
});
