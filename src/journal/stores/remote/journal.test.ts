import { describe, expect, test, vi } from "vitest";
import { newScene } from "../../../../tests/support/adapter-contract.ts";
import { folderWith } from "../../../../tests/support/folder.ts";
import { addTokens, callersAt, serve, servedInbox } from "../../../../tests/support/served.ts";
import { answer, decisions, pending, remoteJournal, run } from "../../../index.ts";
import { Accounts } from "../../../server/accounts.ts";
import { journalConformance } from "../../../testing/index.ts";
import { folderRuns } from "../file/runs.ts";

const confirm = { kind: "confirm", question: "Ship?", key: "v1" };

describe("conformance", () => {
  let inbox: Awaited<ReturnType<typeof servedInbox>>;
  let runs = 0;
  const cases = journalConformance(() => {
    const name = `run-${runs++}`;
    return () => inbox.journal(name);
  });
  // These answer through the handle that asked, which is what an agent's token must not do.
  const answers = /answer/;

  test.each(cases.filter(({ name }) => !answers.test(name)))("$name", async ({ run }) => {
    inbox = await servedInbox();
    await run();
  });

  test.each(cases.filter(({ name }) => answers.test(name)))(
    "is refused: $name",
    { tags: ["long"] },
    async ({ run }) => {
      inbox = await servedInbox();
      await expect(run()).rejects.toThrow();
      expect((await inbox.lead("/api/decisions")).body.decisions).toEqual([]);
    },
  );
});

test("a person's token answers through it, under their own name", async () => {
  const inbox = await servedInbox();
  await run((ctx) => ctx.stop(confirm), { journal: inbox.journal() });
  const [{ ref }] = await pending(inbox.journal("work", "lead"));
  await expect(answer(inbox.journal(), ref, { value: true })).rejects.toThrow("An agent's token cannot do this");
  await answer(inbox.journal("work", "lead"), ref, { value: true }, { by: "oncall" });
  expect(await decisions(inbox.journal())).toMatchObject([{ value: true, by: "lead" }]);
});

test("a wrong token or address is an error that names the fix", async () => {
  const { url, tokens } = await servedInbox();
  const asking = (journal) => run((ctx) => ctx.stop(confirm), { journal });
  await expect(asking(remoteJournal(url, "work", { token: "hp_wrong" }))).rejects.toThrow("holdpoint token add");
  expect(() => remoteJournal(url, "work", { token: undefined })).toThrow("token: is missing");
  expect(() => remoteJournal(url, "work", { token: "Bearer hp_1" })).toThrow("token: has a space");
  await expect(asking(remoteJournal(`${url}/r/work`, "work", { token: tokens.bot }))).rejects.toThrow("no inbox is at");
  const secure = url.replace("http:", "https:");
  await expect(asking(remoteJournal(secure, "work", { token: tokens.bot }))).rejects.toThrow("does not speak HTTPS");
  expect(() => remoteJournal("inbox.example", "work", { token: "t" })).toThrow("url: must be");
});

test("the server records the expiry of a run's request", async () => {
  const inbox = await servedInbox();
  const asked = run((ctx) => ctx.stop({ ...confirm, hold: { deadline: "1s" } }), {
    journal: inbox.journal(),
    wait: true,
  });
  expect(await asked).toMatchObject({ status: "expired" });
  expect(await decisions(inbox.journal())).toMatchObject([{ type: "expired" }]);
});

test("a waiting run rides out the server's death, and runs each step once", async () => {
  const folder = folderWith();
  const tokens = await addTokens(new Accounts(folderRuns(folder)));
  const first = await serve(folder);
  const inbox = callersAt(first.url, tokens);
  const steps = [];
  const finished = run(
    async (ctx) => {
      await ctx.step("build", () => steps.push("build"));
      if ((await ctx.stop(confirm)).value) await ctx.step("ship", () => steps.push("ship"));
    },
    { journal: inbox.journal(), wait: true },
  );
  const ref = await vi.waitFor(async () => (await inbox.lead("/api/requests")).body.requests[0].ref, 30_000);
  await first.stop("SIGKILL");
  await serve(folder, first.port);
  await inbox.lead(`/api/runs/work/requests/${ref}/answer`, { value: true });
  expect(await finished).toMatchObject({ status: "done" });
  expect(steps).toEqual(["build", "ship"]);
});

describe.each(["guard", "ai-sdk", "openai-agents", "langgraph", "claude"])("the %s adapter", async (name) => {
  const { harness } = await import(`../../../../tests/support/${name}-harness.ts`);

  test("runs a call once a person has approved it in the inbox, and not on the framework's own yes", async () => {
    const inbox = await servedInbox();
    const scene = newScene(undefined, { journal: inbox.journal() });
    const { snapshot } = await harness.start(scene, { target: "staging" });
    await harness.resume(scene, snapshot);
    expect(scene.runs()).toEqual([]);
    const [{ ref }] = (await inbox.lead("/api/requests")).body.requests;
    await inbox.lead(`/api/runs/work/requests/${ref}/answer`, { value: true, input: { target: "test" } });
    await harness.resume(scene, snapshot);
    await harness.resume(scene, snapshot);
    expect(scene.runs()).toEqual([{ target: "test" }]);
  });
});
