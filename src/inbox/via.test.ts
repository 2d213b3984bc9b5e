import { expect, test } from "vitest";
import { answer, createHoldpoint, decisions, memoryJournal, pending } from "../index.ts";

const SPEC = { kind: "confirm", question: "Go?", default: true };

test.each([
  ...["terminal", "pipe", "web", "api", "mcp"].map((via) => [via, via]),
  ...["grant", "default", "phone", 1, undefined].map((via) => [via, undefined]),
])("a reply that claims to come via %j is recorded as via %j", async (via, recorded) => {
  const journal = memoryJournal();
  for (const reply of [{ value: true }, { cancel: true }, { defer: true }]) {
    const host = async () => ({ ...reply, via });
    await Promise.allSettled([createHoldpoint({ journal, host }).ask(SPEC)]);
  }
  await answer(journal, (await pending(journal))[0].ref, { text: "no", via });
  expect((await decisions(journal)).map((each) => each.via)).toEqual([recorded, recorded, recorded]);
  expect((await journal.read(0)).filter(({ v }) => v !== 1)).toEqual([]);
});

test("an unattended default is via default, even in a record that only says unattended", async () => {
  const [journal, older] = [memoryJournal(), memoryJournal()];
  await createHoldpoint({ journal, defaults: true }).ask(SPEC);
  for (const { via: _, ...record } of await journal.read(0)) await older.append(record);
  expect((await journal.read(0))[1]).toMatchObject({ via: "default" });
  expect(await decisions(older)).toMatchObject([{ via: "default" }]);
});
