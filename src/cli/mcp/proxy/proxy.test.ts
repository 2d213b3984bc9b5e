// @module-tag long
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, holdpoint } from "../../../../tests/support/cli.ts";
import { folderWith } from "../../../../tests/support/folder.ts";
import { CLIENTS, filling, newClient, nodeProcess, textOf } from "../../../../tests/support/mcp-client.ts";
import { answer, pending } from "../../../index.ts";
import { fileJournal } from "../../../journal/stores/file/journal.ts";

const node = process.execPath;
const BANK = [node, fileURLToPath(new URL("fixtures/bank-server.js", import.meta.url))];
const REFERENCE = [
  node,
  createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js"),
];
const POLICY = `journal: calls.jsonl
rules:
  - { tool: [balance, quote, echo, get-env, trigger-long-running-operation], tier: free }
  - { tool: close, tier: deny, reason: "Ask the branch." }
otherwise: MUST
`;
const yes = { answer: "yes" };
const edit = (input) => ({ ...yes, arguments: JSON.stringify(input) });
const project = () => folderWith({ "policy.yaml": POLICY });
const argsFor = (server, flags = []) => ["mcp", "--policy", "policy.yaml", ...flags, "--", ...server];
const until = (check) => vi.waitFor(check, { timeout: 50_000 });
const journalIn = (cwd) => fileJournal(join(cwd, "calls.jsonl"));
const seenIn = (cwd) => readFileSync(join(cwd, "seen.jsonl"), "utf8").trim().split("\n");
const sentIn = (cwd, method) =>
  seenIn(cwd)
    .map((line) => JSON.parse(line))
    .filter((message) => message.method === method);
const callsIn = (cwd) => sentIn(cwd, "tools/call").map(({ params }) => [params.name, params.arguments]);

async function connect(kind, server, { person, cwd = project(), flags } = {}) {
  const session = newClient(kind, { person });
  const env = { HOME: cwd, HOLDPOINT_TOKEN: "not-for-the-server" };
  await session.client.connect(nodeProcess([CLI, ...argsFor(server, flags)], { cwd, env }));
  onTestFinished(() => session.client.close());
  return { ...session, cwd };
}

/** A client that writes its own lines. */
async function byHand(server = BANK) {
  const cwd = project();
  const child = spawn(node, [CLI, ...argsFor(server)], { cwd });
  onTestFinished(() => child.stdin.end());
  const ended = Promise.all([child.stderr.toArray(), once(child, "exit")]).then(([chunks, [code]]) => ({
    code,
    stderr: chunks.join(""),
  }));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const write = (line) => child.stdin.write(`${line}\n`);
  async function send(line) {
    write(line);
    return JSON.parse((await lines.next()).value);
  }
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  await send(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params: hello }));
  return { cwd, child, ended, write, send };
}

const callLine = (params, id = '"id":1,') => `{"jsonrpc":"2.0",${id}"method":"tools/call","params":${params}}`;

describe("in front of the reference server", () => {
  test.each(["1.x", "2.x on 2025"])("a client of %s gets all that it offers, and held tools ask", async (kind) => {
    const person = filling(edit({ a: 2, b: 40 }), { answer: "no", note: "Not now" }, yes, { name: "a tester" });
    const { client, call, forms } = await connect(kind, REFERENCE, { person });
    expect(client.getServerVersion().name).toContain("everything");
    const [{ uri }] = (await client.listResources()).resources;
    expect((await client.readResource({ uri })).contents[0].uri).toBe(uri);
    expect((await client.getPrompt({ name: "simple-prompt" })).messages).toHaveLength(1);
    expect(textOf(await call("echo", { message: "a\u2028é" }))).toBe("Echo: a\u2028é");
    expect(textOf(await call("get-env"))).toMatch(/^(?![\s\S]*not-for-the-server)[\s\S]*"HOME"/);
    expect(forms).toEqual([]);

    expect(textOf(await call("get-sum", { a: 1, b: 1 }))).toMatch(/edited[\s\S]*2 and 40 is 42/);
    expect(textOf(await call("get-sum", { a: 1, b: 1 }))).toMatch(/refused.*Not now/s);
    expect(textOf(await call("trigger-elicitation-request"))).toContain("a tester");
    expect(forms).toHaveLength(4);

    const cancel = new AbortController();
    const options = { signal: cancel.signal, onprogress: () => cancel.abort("progress came") };
    const long = call("trigger-long-running-operation", { duration: 100, steps: 1000 }, options);
    await expect(long).rejects.toThrow("progress came");
  });

  test("a call that asks for a task is held too", async () => {
    const person = filling({ answer: "no" }, yes);
    const { client, forms } = await connect("1.x", REFERENCE, { person });
    const params = { name: "simulate-research-query", arguments: { topic: "tides" } };
    const start = async () =>
      (await client.experimental.tasks.callToolStream(params, undefined, { task: { ttl: 60_000 } }).next()).value;
    expect((await start()).error.message).toContain("refused");
    expect((await client.experimental.tasks.listTasks()).tasks).toEqual([]);
    const { task } = await start();
    expect((await client.experimental.tasks.getTask(task.taskId)).taskId).toBe(task.taskId);
    expect(forms[1].requestedSchema.properties.arguments).toBeUndefined();
  });
});

test.each(CLIENTS)("for a client of %s, one yes runs a call once, and an edit must fit the schema", async (kind) => {
  const person = filling(yes, { answer: "no" }, edit({ amount: "all" }), edit({ amount: 1 }));
  const { call, forms, cwd } = await connect(kind, BANK, { person });
  expect(textOf(await call("balance"))).toBe("100");
  expect(textOf(await call("close"))).toMatch(/denies.*Ask the branch/s);
  expect(textOf(await call("pay", { amount: 5 }))).toBe("paid 5");
  expect(await call("pay", { amount: 5 })).toMatchObject({ isError: true });
  expect(textOf(await call("pay", { amount: 5 }))).toMatch(/edited[\s\S]*paid 1$/);
  expect(forms).toHaveLength(4);
  expect(callsIn(cwd)).toEqual([
    ["balance", {}],
    ["pay", { amount: 5 }],
    ["pay", { amount: 1 }],
  ]);
  expect(seenIn(cwd).join()).not.toMatch(/requestState|inputResponses/);
});

test("with no forms a call waits in the journal, and its yes outlasts the process and is for that server only", async () => {
  const flags = ["--journal", "runs", "--run", "bank"];
  const first = await connect("2.x on 2026", BANK, { flags });
  const { cwd } = first;
  expect(textOf(await first.call("pay", { amount: 5 }))).toContain("waiting");
  await first.client.close();
  const journal = fileJournal(join(cwd, "runs/bank.jsonl"));
  await answer(journal, (await pending(journal))[0].ref, { value: true });

  const other = await connect("1.x", [...BANK, "another"], { cwd, flags });
  expect(textOf(await other.call("pay", { amount: 5 }))).toContain("waiting");
  const { call } = await connect("1.x", BANK, { cwd, flags });
  const results = await Promise.all([call("pay", { amount: 5 }), call("pay", { amount: 5 })]);
  expect(results.filter(({ isError }) => !isError).map(textOf)).toEqual(["paid 5"]);
  // Even a free tool is held if it names the journal.
  expect(textOf(await call("balance", { path: "runs/bank.jsonl" }))).toContain("waiting");
  expect(callsIn(cwd)).toHaveLength(1);
});

test("the server's own rounds need no second yes, and give no second run", async () => {
  const person = filling({ memo: "tea" }, edit({ amount: 1 }), { memo: "rent" });
  const { call, round, cwd } = await connect("2.x on 2026", BANK, { person });
  expect(textOf(await call("quote", { amount: 5 }))).toBe("sent 5 for tea (the bank's)");
  expect(textOf(await call("wire", { amount: 5 }))).toMatch(/edited[\s\S]*sent 1 for rent \(the bank's\)$/);

  const reply = ({ inputRequests, requestState }, content) => ({
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]]: { action: "accept", content } },
  });
  const approval = reply(await round("wire", { amount: 9 }), yes);
  const memo = reply(await round("wire", { amount: 9 }, approval), { memo: "gas" });
  const isHeld = async (...given) => expect(Object.keys((await round(...given)).inputRequests)).not.toContain("memo");
  await isHeld("wire", { amount: 900 }, memo);
  await isHeld("pay", { amount: 9 }, memo);
  await isHeld("wire", { amount: 8 }, { ...memo, requestState: "the bank's" });
  expect(textOf(await round("wire", { amount: 9 }, memo))).toContain("sent 9 for gas");
  await isHeld("wire", { amount: 9 }, memo);
  const again = reply(await round("wire", { amount: 9 }, approval), { memo: "gas" });
  await isHeld("wire", { amount: 9 }, again);
  expect(callsIn(cwd).map(([, { amount }]) => amount)).toEqual([5, 5, 1, 1, 9, 9]);
});

test("a cancel closes an open form, and reaches the server once the call runs", async () => {
  const [asking, running] = [new AbortController(), new AbortController()];
  let formSignal: AbortSignal | undefined;
  function person(_form, signal) {
    if (formSignal) return { action: "accept", content: yes };
    formSignal = signal;
    asking.abort("no longer wanted");
    return new Promise(() => {});
  }
  const { call, cwd } = await connect("2.x on 2025", BANK, { person });
  await expect(call("pay", { amount: 5 }, { signal: asking.signal })).rejects.toThrow("no longer wanted");
  await until(() => expect(formSignal.aborted).toBe(true));

  const hanging = call("hang", {}, { signal: running.signal }).catch(() => {});
  await until(() => expect(callsIn(cwd)).toEqual([["hang", {}]]));
  running.abort();
  await hanging;
  const [{ id }] = sentIn(cwd, "tools/call");
  await until(() => expect(sentIn(cwd, "notifications/cancelled")).toMatchObject([{ params: { requestId: id } }]));
});

test("a line that a server could read in another way never reaches it, and others do unchanged", async () => {
  const { cwd, write, send } = await byHand();
  const pay = '{"name":"pay","arguments":{"amount":5}}';
  write(callLine(pay, ""));
  for (const [line, reason] of [
    [`[${callLine(pay)}]`, "batch"],
    [callLine(pay) + callLine(pay), "not a JSON-RPC message"],
    [callLine(pay, '"id":null,'), "needs an id"],
    [callLine('{"name":"pay","n\\u0061me":"balance"}'), "twice"],
    [`${callLine(pay).slice(0, -1)},"method":"ping"}`, "twice"],
    [`{"jsonrpc":"2.0","id":1,"method":"ping","Method":"tools/call","params":${pay}}`, "Method"],
    [callLine('{"name":"balance","Name":"pay"}'), "Name"],
    [callLine('{"name":["pay"]}'), "as text"],
    [callLine('{"name":"pay","arguments":{"amount":12345678901234567891}}'), "too long"],
  ]) {
    expect((await send(line)).error.message, line).toContain(reason);
  }
  const free = callLine('{ "name": "balance", "arguments": {"account":12345678901234567891} }');
  expect(textOf((await send(free.replace("{ ", "{\r "))).result)).toBe("100");
  await until(() => expect(seenIn(cwd).slice(1)).toEqual([free]));
});

test("a server that dies fails the call and the command, and the yes is spent", async () => {
  const { cwd, send, ended } = await byHand();
  const crash = callLine('{"name":"crash"}');
  await send(crash);
  await answer(journalIn(cwd), (await pending(journalIn(cwd)))[0].ref, { value: true });
  expect(textOf((await send(crash)).result)).toContain("stopped (exit code 7)");
  expect(await ended).toEqual({ code: 4, stderr: expect.stringContaining("stopped (exit code 7)") });
  const { call } = await connect("1.x", BANK, { cwd });
  expect(textOf(await call("crash"))).toContain("waiting");
});

test.each(["closes its end", "sends SIGTERM"])(
  "a stubborn server behind a wrapper stops when the client %s",
  async (how) => {
    const { cwd, child, ended } = await byHand(["sh", "-c", '"$@"; true', "sh", ...BANK, "stubborn"]);
    if (how === "sends SIGTERM") child.kill();
    else child.stdin.end();
    // The server shares the proxy's stderr, which therefore ends only once both have.
    expect((await ended).code).toBe(0);
    expect(seenIn(cwd)).toHaveLength(1);
  },
);

test("a wrong set-up is an error that names the fix", async () => {
  const cwd = folderWith({ "policy.yaml": POLICY.replace("close", "mcp__bank__close"), "bad.yaml": "rulez: []" });
  for (const [args, code, message] of [
    [argsFor(["./missing"]), 2, /"mcp__bank__close".*Cannot start the server "\.\/missing"/s],
    [argsFor(["sh", "-c", "exit 3"]), 4, /stopped \(exit code 3\)/],
    [argsFor([]), 2, /after --/],
    ["mcp -- sh", 2, /needs --policy/],
    ["mcp --policy bad.yaml -- sh", 2, /bad\.yaml.*rulez/],
  ]) {
    expect(await holdpoint(cwd, args)).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
  }
});
