// @module-tag ai-sdk-7
// The adapter's own tests run on version 6 of `ai`. This runs them all again on version 7.
import { generateText, stepCountIs, tool } from "ai";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { guardTools } from "../../src/adapters/ai-sdk/index.ts";
import { answer, memoryJournal } from "../../src/index.ts";
import { scriptedHost } from "../../src/testing/index.ts";
import { opening, scriptedModel } from "../support/ai-sdk-harness.ts";

vi.mock("ai", () => import("ai-7"));
vi.mock("ai/test", () => import("ai-7/test"));

await import("../../src/adapters/ai-sdk/contract.test.ts");
await import("../../src/adapters/ai-sdk/tools.test.ts");
await import("../../src/adapters/ai-sdk/edits.test.ts");
await import("../../src/adapters/ai-sdk/histories.test.ts");

function agent(options = {}) {
  const execute = vi.fn(() => "deployed");
  const journal = memoryJournal();
  const deploy = tool({ inputSchema: z.object({}), execute });
  const guarded = guardTools({ deploy }, { journal, policy: { deploy: "MUST" }, ...options });
  const model = scriptedModel([["deploy", {}]]);
  const run = (toolApproval, messages = opening) =>
    generateText({ model, tools: guarded.tools, messages, toolApproval, stopWhen: stepCountIs(3) });
  return { ...guarded, execute, journal, run };
}

test.each([() => undefined, { deploy: "approved" }])(
  "toolApproval: %s is refused where it stops a pause",
  async (own) => {
    const { run, execute } = agent();
    await expect(run(own)).rejects.toThrow("toolApproval");
    expect(execute).not.toHaveBeenCalled();
  },
);

test("a toolApproval function needs no wrapping with a person at hand", async () => {
  const { run, execute } = agent({ host: scriptedHost([{ value: true }]) });
  await run(() => undefined);
  expect(execute).toHaveBeenCalledOnce();
});

test.each([undefined, "approved"])("a wrapped toolApproval that gives %s pauses and resumes", async (status) => {
  const { run, toolApproval, resume, journal, execute } = agent();
  const approval = toolApproval(() => status);
  const history = [...opening, ...(await run(approval)).responseMessages];
  await answer(journal, (await resume(history)).waiting[0].ref, { value: true });
  expect((await run(approval, (await resume(history)).messages)).text).toContain("deployed");
  expect(execute).toHaveBeenCalledOnce();
});

test("a wrapped toolApproval's own denial stands, and nobody is asked", async () => {
  const { run, toolApproval, journal } = agent();
  expect((await run(toolApproval(() => ({ type: "denied" })))).text).toContain("execution-denied");
  expect(await journal.read(0)).toEqual([]);
});
