import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, copyOfBuild, holdpoint } from "../../../tests/support/cli.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { actingFor, CLIENTS, filling, newClient, nodeProcess, textOf } from "../../../tests/support/mcp-client.ts";
import { ANSWERS } from "../../../tests/support/same-answers.ts";
import { servedInbox } from "../../../tests/support/served.ts";
import { answer, decisions, pending } from "../../index.ts";
import { fileJournal } from "../../journal/stores/file/journal.ts";
import { scriptedHost } from "../../testing/index.ts";

const must = { id: "db-drop", tier: "MUST", condition: "you approve dropping the table" };
const yes = { answer: "yes" };

async function serve({ kind = "2.x on 2026", person, cwd = folderWith(), args = ["--journal", "j"], cli = CLI }) {
  const session = newClient(kind, { person });
  await session.client.connect(nodeProcess([cli, "mcp", ...args], { cwd, env: { HOME: cwd } }));
  onTestFinished(() => session.client.close());
  const file = (folder = "j") =>
    join(
      cwd,
      folder,
      readdirSync(join(cwd, folder)).find((name) => name.endsWith(".jsonl")),
    );
  return { ...session, cwd, file, hold: (spec) => session.call("hold_checkpoint", spec) };
}

describe.each(CLIENTS)("for a client of %s", (kind) => {
  test("it gives the same answers as any host", async () => {
    let person = filling();
    const { call } = await serve({ kind, person: (...given) => person(...given) });
    for (const [name, spec, replies, expected] of ANSWERS) {
      person = actingFor(scriptedHost(replies));
      const { structuredContent } = await call(spec.kind ? "ask_question" : "show_breakpoint", spec);
      expect(structuredContent.value ?? null, name).toEqual(expected);
    }
  });

  test("with no elicitation, a request waits for the command, and its answer is delivered once", async () => {
    const first = await serve({ kind });
    const waiting = await first.hold(must);
    expect(waiting.isError).toBe(true);
    expect(textOf(waiting)).toContain("waiting");
    expect(textOf(waiting)).not.toMatch(/holdpoint|jsonl|command/i);
    await first.client.close();
    const [{ ref }] = await pending(fileJournal(first.file()));
    expect((await holdpoint(first.cwd, `answer j ${ref} y --by ops`)).code).toBe(0);

    const { hold } = await serve({ kind, cwd: first.cwd });
    const results = await Promise.all([hold(must), hold(must)]);
    expect(results.flatMap((result) => result.structuredContent ?? [])).toEqual([
      { status: "answered", value: true, by: "ops" },
    ]);
    expect(textOf(await hold(must))).toContain("waiting");
  });
});

test("no argument answers, and no key or volatile field stretches a yes", async () => {
  const { hold, call, file } = await serve({});
  for (const claim of [{ value: true }, { answer: "yes" }, { defaults: true }, { default: true }, { confirm: false }]) {
    for (const spec of [must, { tier: "SHOULD", action: "Run QA" }])
      expect((await hold({ ...spec, ...claim })).isError).toBe(true);
  }
  expect((await call("ask_question", { kind: "confirm", question: "Go?", default: true })).isError).toBe(true);
  const journal = fileJournal(file());
  expect(await decisions(journal)).toEqual([]);

  const spec = { ...must, key: "v2", volatile: ["details"], details: "3 rows" };
  await hold(spec);
  await answer(journal, (await pending(journal)).at(-1).ref, { value: true });
  const values = [];
  for (const each of [{ ...spec, details: "300 rows" }, { ...spec, key: "v3" }, spec, spec])
    values.push((await hold(each)).structuredContent?.value);
  expect(values).toEqual([undefined, undefined, true, undefined]);
});

test("what it cannot safely do is refused with the reason, and a display-only type comes back as text", async () => {
  const { call, forms } = await serve({ person: filling({ answer: "v1.2" }) });
  const text = { kind: "freeText", question: "Tag?" };
  const slow = { pattern: "^(a+)+$", default: `${"a".repeat(60)}!` };
  for (const [tool, spec, reason] of [
    ["ask_question", { ...text, ...slow }, "default: must be text matching"],
    [
      "ask_question",
      { ...text, kind: "parameterForm", fields: [{ name: "tag", type: "string", ...slow }] },
      "fields[0].default: ",
    ],
    ["ask_question", { ...text, secret: true }, "secret: "],
    ["ask_question", must, "kind: is missing"],
    ["hold_checkpoint", { ...must, check: "true" }, "runs none"],
    ["hold_checkpoint", { ...must, requires: ["check"] }, "runs none"],
    ["show_breakpoint", { type: "plan-reveiw" }, "plan-review"],
  ]) {
    expect(await call(tool, spec)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(reason) }],
    });
  }
  expect(
    textOf(await call("show_breakpoint", { type: "info-only", title: "Done", data: { summary: "All green" } })),
  ).toContain("All green");
  expect(forms).toEqual([]);
  expect((await call("ask_question", { ...text, pattern: "^v\\d+\\.\\d+$" })).structuredContent.value).toBe("v1.2");
});

test("the model is given the box to print, whether it is only shown, answered or left waiting", async () => {
  const { call } = await serve({ person: filling({ answer: "A" }) });
  const box = /Print it.*┌.*All green.*┘$/s;
  const review = { type: "validation", title: "Notes", data: { context: "All green" } };
  for (const spec of [{ type: "info-only", title: "Done", data: { summary: "All green" } }, review]) {
    const { content, structuredContent } = await call("show_breakpoint", spec);
    expect([content[0].text, structuredContent.display]).toEqual([expect.stringMatching(box), content[0].text]);
  }
  expect((await call("show_breakpoint", review)).content.map(({ text }) => text)).toEqual([
    expect.stringMatching(box),
    expect.stringContaining("waiting"),
  ]);
});

test("a menu that is sent as a JSON string is the one that is asked", async () => {
  const { call } = await serve({ person: filling({ answer: "B" }) });
  const ask = JSON.stringify({ question: "Where?", options: [{ label: "Staging" }, { label: "Production" }] });
  const { structuredContent } = await call("show_breakpoint", { type: "validation", title: "Go", data: "{}", ask });
  expect(structuredContent.value.selectedLabel).toBe("Production");
});

test("with an inbox as its journal, it sends the person to the request's page", async () => {
  const inbox = await servedInbox();
  async function person({ url }) {
    await inbox.lead(`/api/runs/work/requests/${url.split("/").at(-1)}/answer`, { value: true });
    return { action: "accept" };
  }
  const { client, call } = newClient("2.x on 2026", { person, links: true });
  const env = { HOME: folderWith(), HOLDPOINT_TOKEN: inbox.tokens.bot };
  await client.connect(nodeProcess([CLI, "mcp", "--journal", inbox.url, "--run", "work"], { cwd: env.HOME, env }));
  onTestFinished(() => client.close());
  expect((await call("hold_checkpoint", must)).structuredContent).toEqual({
    status: "answered",
    value: true,
    by: "lead",
  });
});

test("with a registry, the tier and the name are its own", async () => {
  const registry = [
    { id: "db-drop", command: "db", tier: "MUST", description: "Drop a table" },
    { id: "db-backup", command: "db", tier: "SHOULD", description: "Back up" },
    { id: "db-tests", command: "db", tier: "MUST", description: "Tests pass", requires: ["check"] },
  ];
  const cwd = folderWith({ "registry.json": JSON.stringify(registry) });
  const args = ["--journal", "j", "--registry", "registry.json"];
  const { client, hold, call, forms, file } = await serve({
    cwd,
    args,
    person: filling({ answer: "no" }, { answer: "no" }),
  });
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === "hold_checkpoint");
  expect([inputSchema.properties.id.enum, inputSchema.properties.tier]).toEqual([
    registry.map(({ id }) => id),
    undefined,
  ]);

  expect(textOf(await hold({ id: "db-drop", tier: "MAY", title: "Tidy up", action: "Tidy up" }))).toContain("refused");
  expect(forms[0].message).toMatch(/^\[MUST\] Drop a table/);
  expect((await hold({ id: "db-backup", skipOn: "yes", skipLabel: "Nothing" })).structuredContent.value).toBe(false);
  expect((await decisions(fileJournal(file()))).at(-1).skip).toBe("Back up: skipped by user");
  expect(textOf(await hold({ id: "db-backup", options: ["Run", "Skip"] }))).toContain("takes a yes or a no");
  expect(textOf(await hold({ id: "db-dorp" }))).toContain("not in the registry");
  expect(textOf(await hold({ id: "db-tests" }))).toContain("runs none");
  expect(textOf(await call("ask_question", { id: "db-drop", kind: "confirm", question: "OK?" }))).toContain(
    "is a checkpoint",
  );
  expect(forms).toHaveLength(2);
});

test("it runs with no optional peer installed, and keeps its journal in the home folder", async () => {
  const root = dirname(dirname(CLI));
  const cwd = folderWith({ "package.json": '{ "type": "module" }' });
  copyOfBuild(cwd);
  for (const name of Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).dependencies)) {
    mkdirSync(dirname(join(cwd, "node_modules", name)), { recursive: true });
    symlinkSync(join(root, "node_modules", name), join(cwd, "node_modules", name));
  }
  const { hold, file } = await serve({ cwd, args: [], cli: join(cwd, "dist/cli.cjs"), person: filling(yes, yes) });
  expect((await hold(must)).structuredContent.value).toBe(true);

  writeFileSync(file(".holdpoint"), "not\na journal\n");
  expect(textOf(await hold(must))).toBe("The journal cannot be used, so nothing is approved. Tell the user.");
});

test("it ends with its input, and a folder that it cannot use is told of at once", async () => {
  const cwd = folderWith({ taken: "" });
  expect(await holdpoint(cwd, "mcp --journal j")).toMatchObject({ code: 0, stdout: "" });
  expect(await holdpoint(cwd, "mcp --journal taken")).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("--journal"),
  });
});

test("drawOnly gives a breakpoint's box, and asks and records nothing", async () => {
  const forms = [];
  const { call, cwd } = await serve({ person: (form) => void forms.push(form) ?? { action: "cancel" } });
  const plan = { type: "validation", title: "The plan", data: { context: "Two steps" } };
  const { structuredContent } = await call("show_breakpoint", { ...plan, drawOnly: true });
  expect(structuredContent).toEqual({ status: "drawn", display: expect.stringMatching(/Two steps.*\[A] Validate/s) });
  expect(textOf(await call("show_breakpoint", { ...plan, type: "plan", drawOnly: true }))).toContain("plan-review");
  expect([forms, (await holdpoint(cwd, "pending j")).stdout]).toEqual([[], ""]);

  const asked = textOf(await call("show_breakpoint", { ...plan, drawOnly: false }));
  expect([forms.length, asked]).toEqual([1, expect.not.stringMatching(/draw ?only/i)]);
});
