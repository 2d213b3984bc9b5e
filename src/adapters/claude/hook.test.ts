import { expect, test, vi } from "vitest";
import { adapterContract } from "../../../tests/support/adapter-contract.ts";
import { beforeTool, permission, QUESTIONS } from "../../../tests/support/claude-payloads.ts";
import { answer, memoryJournal } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { canUseTool, preToolUse } from "./index.ts";

await adapterContract("the PreToolUse hook", new URL("../../../tests/support/claude-harness.ts", import.meta.url));

const policy = { Bash: "MUST" };
const input = { command: "rm -r build" };
const willing = () => scriptedHost(["y", "y"]);
const never = () => new Promise(() => {});

test("an approved call is allowed once, and then denied", async () => {
  const hook = preToolUse({ policy, host: willing() });
  expect((await beforeTool(hook, "Bash", input)).decision).toBe("allow");
  expect(await beforeTool(hook, "Bash", input)).toEqual({
    decision: "deny",
    reason: expect.stringContaining("already"),
  });
});

test("a call that is not held is left to the SDK's own permissions, as is a question", async () => {
  const hook = preToolUse({ policy: { Read: false, Bash: () => false, "*": "MUST" }, host: willing() });
  for (const name of ["Read", "Bash", "AskUserQuestion"]) expect(await beforeTool(hook, name, QUESTIONS)).toEqual({});
});

test.each([
  ["a rule that throws", { policy: { Bash: () => Promise.reject(Object.create(null)) } }],
  ["a rule that gives nothing", { policy: { Bash: () => undefined } }],
  ["a rule that hangs", { policy: { Bash: never }, timeout: 10 }],
  ["a person who is away", { host: never, timeout: 10 }],
  ["a journal that fails", { journal: { ...memoryJournal(), append: () => Promise.reject(new Error("disk full")) } }],
  ["an aborted application", { signal: AbortSignal.abort() }],
])("%s is a denial", async (_, options) => {
  expect((await beforeTool(preToolUse({ policy, host: willing(), ...options }), "Bash", input)).decision).toBe("deny");
});

test("an aborted call is denied unasked", async () => {
  const host = vi.fn();
  expect((await beforeTool(preToolUse({ policy, host }), "Bash", input, AbortSignal.abort())).decision).toBe("deny");
  expect(host).not.toHaveBeenCalled();
});

test("with `wait`, an answer from elsewhere allows the call", async () => {
  const journal = memoryJournal();
  const onEvent = (event) => event.type === "waiting" && answer(journal, event.ref, { value: true });
  expect((await beforeTool(preToolUse({ policy, journal, wait: true, onEvent }), "Bash", input)).decision).toBe(
    "allow",
  );
});

test("the SDK is told to block on a failure, and to wait longer than the hook does", () => {
  expect(preToolUse({ policy, host: willing(), timeout: 60_000 })).toMatchObject({ onFailure: "block", timeout: 90 });
});

test.each([
  ["Bash(git push *)", "one tool"],
  ["Write|Edit", "one tool"],
  ["mcp__db__*", "one tool"],
  ["mcp__db", "one tool"],
  ["Task", '"Agent"'],
  ["bash", '"Bash"'],
  ["AskUserQuestion", "canUseTool"],
])("the key %s would hold nothing, and is refused", (key, fix) => {
  expect(() => preToolUse({ host: willing(), policy: { [key]: "MUST" } })).toThrow(fix);
});

test.each([
  [{ Bash: "MUST" }, "Monitor", "MUST"],
  [{ Bash: "MUST", "*": "MAY" }, "PowerShell", "MUST"],
  [{ Bash: "MAY", "*": "MUST" }, "Monitor", "MUST"],
  [{ Bash: "MUST", Monitor: false }, "Monitor", undefined],
  [{ Write: "SHOULD" }, "Edit", "SHOULD"],
  [{ Edit: "SHOULD" }, "NotebookEdit", "SHOULD"],
  [{ Write: "SHOULD" }, "Bash", undefined],
])("under %j, %s is held as %s", async (policy, name, tier) => {
  const host = scriptedHost();
  await beforeTool(preToolUse({ host, policy }), name, input);
  expect(host.prompts[0]?.spec.tier).toBe(tier);
});

test.each([
  { policy: { Bash: "SHOULD" }, defaults: true },
  { policy: { Bash: { tier: "MUST", requires: ["check"], check: () => true } } },
])("with nobody asked, %j gives no decision", async (options) => {
  expect(await beforeTool(preToolUse({ journal: memoryJournal(), ...options }), "Bash", input)).toEqual({});
});

test("canUseTool allows only the very call that the hook approved, and once", async () => {
  const ask = canUseTool({ host: willing() });
  await beforeTool(preToolUse({ policy, host: willing() }), "Bash", input);
  const behaviors = [];
  for (const each of [{ command: "rm -r src" }, input, input])
    behaviors.push((await ask("Bash", each, permission())).behavior);
  expect(behaviors).toEqual(["deny", "allow", "deny"]);
});
