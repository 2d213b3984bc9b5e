import { expect, test } from "vitest";
import { beforeTool } from "../../../tests/support/claude-payloads.ts";
import { grants, memoryJournal } from "../../index.ts";
import { askUserQuestionHost, preToolUse } from "./index.ts";

/** Holds a write, and gives each card, or the chat, the next of these answers. */
async function put(rule, ...typed) {
  const shown = [];
  const host = askUserQuestionHost({
    ask: async ({ questions: [card] }) => shown.push(card) && { answers: { [card.question]: typed.shift() } },
    text: async (text, { expects }) => shown.push({ text, expects }) && typed.shift(),
  });
  const journal = memoryJournal();
  const hook = preToolUse({ host, journal, policy: { Write: rule } });
  return { shown, journal, ...(await beforeTool(hook, "Write", { file_path: "src/a.ts", content: "one" })) };
}

test("a card leads with what would happen, and offers a grant for the call's own folder", async () => {
  const { shown, journal, decision } = await put("SHOULD", "Yes, for an hour");
  expect(shown[0].question).toMatch(/^\[SHOULD\] Write `src\/a.ts`/);
  expect(shown[0].options[2].description).toContain("on a file in project/src/");
  expect(decision).toBe("allow");
  expect(await grants(journal)).toMatchObject([{ conversation: "session_1", expires: expect.any(String) }]);
});

test("JSON under Other is an edit, and is asked again if it is broken", async () => {
  const edit = { file_path: "src/a.ts", content: "two" };
  const { shown, updatedInput, additionalContext } = await put("MUST", "{content", JSON.stringify(edit));
  expect(shown[1].question).toMatch(/^\[MUST\] Write.*must be a JSON object/s);
  expect([updatedInput, additionalContext]).toEqual([edit, expect.stringContaining('"two"')]);
});

test.each(["MUST", { tier: "MUST", phrase: "ship" }])("%j can be refused with a reason", async (rule) => {
  expect(await put(rule, "No, use a branch")).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining("use a branch"),
  });
});

test("a request for named people is shown once, and not asked", async () => {
  const { shown, decision } = await put({ tier: "MUST", hold: { quorum: 2 } }, "Yes", "Yes");
  expect(shown).toEqual([{ text: expect.stringContaining("Only named people"), expects: "none" }]);
  expect(decision).toBe("deny");
});
