import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, test, vi } from "vitest";
import { answer, run } from "../../index.ts";
import { folderRuns } from "../../journal/stores/file/runs.ts";
import { InboxIndex } from "./inbox-index.ts";

test("follows a folder that is made later", async () => {
  const runs = folderRuns(`${mkdtempSync(`${tmpdir()}/holdpoint-`)}/later`);
  const report = vi.fn();
  const index = new InboxIndex(runs, { report });
  const changes = [];
  expect(await index.list()).toEqual({ requests: [] });
  index.subscribe((change) => changes.push(change));
  const raise = (name, hold?) =>
    run((ctx) => ctx.stop({ tier: "MUST", id: "ship", condition: "it is safe", hold }), runs.open(name));
  await raise("a");
  await raise("b", { deadline: "1s" });
  await expect.poll(async () => (await runs.open("b").journal.read(1))[0]?.type, { timeout: 9000 }).toBe("expired");
  const { requests } = await index.list();
  expect(requests).toMatchObject([{ run: "a", tier: "MUST" }]);
  await answer(index.journal("a"), requests[0].ref, { value: true }, { by: "lead" });
  await index.refresh("a");
  expect(changes.at(-1)).toMatchObject({ type: "closed", state: "answered", by: "lead" });
  const found = [];
  for await (const { run } of index.decisions({})) found.push(run);
  expect(found).toEqual(["a", "b"]);
  expect(report).not.toHaveBeenCalled();
  index.close();
});
