import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { KeyScope } from "../../common/key-scope.ts";
import { madeUpKey } from "../../common/shown-key.ts";
import { answer, createHoldpoint, memoryJournal, pending, render } from "../../index.ts";
import { digestOf } from "../../journal/digest.ts";

const GATE = { tier: "MUST", id: "deploy-app", condition: "you approve" };
const keyField = (value) => [{ block: "fields", fields: [{ label: "Key", value, tone: "strong" }] }];

/** Leaves a request pending, and gives its record and its view, which must be the same when it is answered later. */
async function raised(raise) {
  const journal = memoryJournal();
  const views = [];
  const host = async ({ view }) => {
    views.push(view);
    return { defer: true };
  };
  await expect(raise(createHoldpoint({ host, journal }))).rejects.toMatchObject({ code: "suspended" });
  const [{ ref }] = await pending(journal);
  await expect(answer(journal, ref, host)).rejects.toMatchObject({ code: "suspended" });
  expect(views).toEqual([views[0], views[0]]);
  return { view: views[0], record: (await journal.read(0)).at(-1) };
}

test.each(readdirSync("examples/specs"))("%s draws its key in every format, if it asks", (file) => {
  const spec = { ...parse(readFileSync(`examples/specs/${file}`, "utf8")), key: "eu7" };
  const asks = !["info-only", "ems-status"].includes(spec.type);
  for (const format of ["box", "plain", "markdown", "html"]) {
    expect(/Key.*eu7/s.test(render(spec, { format }))).toBe(asks);
  }
});

test("a key is labelled in French, and stays text", () => {
  expect(render({ ...GATE, key: 42 }, { locale: "fr" })).toMatch(/Clé.*42/);
  expect(render({ ...GATE, key: "<b>\u001b[2J" }, { format: "html" })).toContain("&lt;b&gt;");
  expect(render({ ...GATE, key: "\u001b[2J" })).not.toContain("\u001b");
});

test("each question of a stop shows the key", async () => {
  const replies = [{ text: "retry" }, { text: "ship" }, { value: true }];
  const tops = [];
  const host = async ({ view }) => replies[tops.push(view.sections[0]) - 1];
  const spec = { ...GATE, key: "staging", phrase: "ship", confirm: true };
  await createHoldpoint({ host }).must({ ...spec, check: () => tops.length > 0 });
  expect(tops).toEqual(Array(3).fill(keyField("staging")));
});

test("a request that is answered later shows the caller's key", async () => {
  const { view, record } = await raised((ctx) => ctx.must({ ...GATE, key: "staging" }));
  expect(view.sections[0]).toEqual(keyField("staging"));
  expect(record).not.toHaveProperty("shownKey");
});

test("a made-up key is not drawn, and is stored and digested as any other", async () => {
  const { view, record } = await raised((ctx) => ctx.must({ ...GATE, ...madeUpKey("visit#1") }));
  expect(view).toEqual((await raised((ctx) => ctx.must(GATE))).view);
  expect(record).toMatchObject({ v: 1, key: "visit#1", digest: digestOf({ ...GATE, key: "visit#1" }) });
});

test.each([
  [{ key: "staging" }, "outer/inner/staging", true],
  [{}, "outer/inner#1", false],
  [madeUpKey("staging"), "outer/inner/staging", false],
])("scopes around %j show only what the caller gave", async (given, key, shown) => {
  const scoped = (ctx) => new KeyScope("workflow", "inner").wrap(new KeyScope("workflow", "outer").wrap(ctx));
  const { view, record } = await raised((ctx) => scoped(ctx).must({ ...GATE, ...given }));
  expect(record.key).toBe(key);
  expect(view).toEqual((await raised((ctx) => ctx.must({ ...GATE, key: shown ? "staging" : undefined }))).view);
});

test("the question about a failed step names the caller's key, and no attempt or scope", async () => {
  const { view } = await raised(async (ctx) => {
    const { step } = new KeyScope("workflow", "session 1").wrap(ctx);
    const deploy = () => step("deploy", () => Promise.reject(new Error("down")), { key: "staging" });
    return deploy().catch(deploy);
  });
  expect(view.title).toContain("deploy (staging)");
  expect(JSON.stringify(view)).not.toMatch(/attempt-|session 1/);
});
