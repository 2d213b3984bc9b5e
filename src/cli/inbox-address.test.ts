import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, shell } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { newClient, nodeProcess, textOf } from "../../tests/support/mcp-client.ts";
import { servedInbox } from "../../tests/support/served.ts";

const confirm = { kind: "confirm", question: "Ship?" };

/** An inbox, and a way to run a line of bash with one of its tokens, in a folder that holds only ship.json. */
async function atInbox() {
  const inbox = await servedInbox();
  const cwd = folderWith({ "ship.json": JSON.stringify(confirm) });
  const as = (name, line) => shell(cwd, `export HOLDPOINT_TOKEN=${inbox.tokens[name]}; ${line}`);
  return { ...inbox, cwd, as };
}

test("mcp keeps its requests in the inbox, and never asks the client's dialog", async () => {
  const { url, tokens, cwd, lead } = await atInbox();
  const { client, call } = newClient("2.x on 2026", {
    person: () => ({ action: "accept", content: { answer: "yes" } }),
  });
  await client.connect(nodeProcess([CLI, "mcp", "--journal", url], { cwd, env: { HOLDPOINT_TOKEN: tokens.bot } }));
  onTestFinished(() => client.close());
  expect(textOf(await call("ask_question", confirm))).toContain("waiting");
  const [{ run, ref }] = (await lead("/api/requests")).body.requests;
  await lead(`/api/runs/${run}/requests/${ref}/answer`, { value: false });
  expect((await call("ask_question", confirm)).structuredContent).toMatchObject({ value: false, by: "lead" });
  const news = { type: "info-only", title: "Built", data: { summary: "All is well." } };
  expect(textOf(await call("show_breakpoint", news))).toContain("All is well.");
  expect(readdirSync(cwd)).toEqual(["ship.json"]);
});

test("ask draws a stop that asks nothing, and waits for a person on any other", async () => {
  const { url, as, lead } = await atInbox();
  const where = `--journal ${url} --run work`;
  const news = JSON.stringify({ type: "info-only", title: "Built", data: { summary: "All is well." } });
  expect((await as("bot", `echo '${news}' | holdpoint ask - ${where}`)).stderr).toContain("All is well.");
  expect((await as("bot", `holdpoint ask ship.json ${where} --defaults`)).stderr).toContain("add --wait");
  const asked = as("bot", `echo y | holdpoint ask ship.json ${where} --wait`);
  const ref = await vi.waitFor(async () => (await lead("/api/requests")).body.requests[0].ref, 30_000);
  await lead(`/api/runs/work/requests/${ref}/answer`, { value: false });
  expect(await asked).toMatchObject({ code: 1, stderr: expect.stringContaining(`at ${url}/r/work/${ref}\n`) });
});

test("an inbox's address is never taken for a path", async () => {
  const { url, as, cwd, raise } = await atInbox();
  await raise(confirm);
  const pruned = await as("lead", `holdpoint prune ${url} --older-than 1s --yes`);
  expect(pruned).toMatchObject({ code: 2, stderr: expect.stringContaining("the inbox's own folder") });
  for (const host of [new URL(url).host, "inbox.example.com", "inbox.example.test/team"]) {
    const bare = await as("bot", `echo y | holdpoint ask ship.json --journal ${host} --run work`);
    expect(bare, host).toMatchObject({ code: 2, stderr: expect.stringContaining("Put http://") });
  }
  expect(readdirSync(cwd)).toEqual(["ship.json"]);
  for (const path of ["./inbox.example.com", "release.v1.jsonl", "release.v1.log", "v1.2.3"])
    expect((await as("bot", `echo y | holdpoint ask ship.json --journal ${path}`)).code, path).toBe(0);
  expect((await as("bot", "echo y | HOLDPOINT_TOKEN= holdpoint ask ship.json --journal shop.example.com")).code).toBe(
    0,
  );
});

test("an agent's token is refused before anything is asked, and --by is never ignored", async () => {
  const { url, as, raise } = await atInbox();
  const ref = (await raise(confirm)).split("/").at(-1);
  const walked = await as("bot", `holdpoint answer ${url}`);
  expect(walked).toMatchObject({ code: 2, stderr: expect.stringContaining("to a person's") });
  expect(walked.stderr).not.toContain("Ship?");
  for (const line of [`withdraw ${url} ${ref}`, `grants ${url} --revoke ${ref}`])
    expect((await as("lead", `holdpoint ${line} --by oncall`)).stderr).toContain("--by cannot be set");
  expect((await as("bot", `holdpoint withdraw ${url} ${ref}`)).code).toBe(0);
});

test("a reply from someone who may not answer exits 2, as it does with a file", async () => {
  const { url, as, raise } = await atInbox();
  const ref = (await raise({ ...confirm, hold: { except: ["lead"] } })).split("/").at(-1);
  const refused = await as("lead", `holdpoint answer ${url} ${ref} yes`);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("may not answer") });
});

test("init refuses a policy whose inbox has no scheme", async () => {
  const { url, as } = await atInbox();
  const init = (journal) =>
    as("bot", `echo 'journal: ${journal}' > holdpoint.yaml; HOME=$PWD holdpoint init claude-code`);
  expect(await init("inbox.example.com")).toMatchObject({ code: 2, stderr: expect.stringContaining("Put http://") });
  expect((await init(url)).code).toBe(0);
});

test("log --verify names each run, and claims no chain that it has not seen", async () => {
  const { url, as, raise } = await atInbox();
  await raise(confirm);
  expect((await as("lead", `holdpoint log ${url} --verify`)).stdout).toBe("run work: 1 record, in order.\n");
});

test("mcp does not start with a person's token", async () => {
  const { url, as } = await atInbox();
  const started = await as("lead", `holdpoint mcp --journal ${url}`);
  expect(started).toMatchObject({ code: 2, stderr: expect.stringContaining("--agent") });
});
