import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, test } from "vitest";
import { z } from "zod";
import { projectWith } from "../../tests/support/policy.ts";
import { guardTools } from "../adapters/ai-sdk/index.ts";
import { Guard } from "../guard/guard.ts";
import { grants, revoke } from "../inbox/grants.ts";
import { decisions, memoryJournal, pending } from "../index.ts";
import { readPolicy } from "./policy.ts";

const POLICY = `deadline: 30m
rules:
  - { tool: [Read, search], tier: free }
  - { run: "git status *", tier: free }
  - { run: ["git push --force *", "git commit --amend *"], tier: deny, reason: Open a pull request. }
  - { run: "git push *", tier: MUST, phrase: push }
`;

/** A guard whose person gives these replies in turn, and then walks away. */
async function guarded(replies = [], options = {}, text = POLICY) {
  const { file, cwd, home } = await projectWith(text, { "docs/a.md": "" });
  const [journal, prompts, ran] = [memoryJournal(), [], []];
  const host = async (prompt) => {
    if (prompt.expects === "answer") prompts.push(prompt);
    return (prompt.expects === "answer" && replies.shift()) || { defer: true };
  };
  const settings = { policy: await readPolicy(file), journal, host, conversation: "one", ...options };
  const guard = new Guard(settings, ["Bash"]);
  let calls = 0;
  const use = (name, input, id = `call-${calls++}`) =>
    guard.run({ id, name, input, cwd }, (given) => ran.push(given), { editing: true });
  const run = (command, id = undefined) => use("Bash", { command }, id);
  return { guard, settings, journal, prompts, ran, run, use, cwd, home };
}

test("a denied call asks nobody, tells the model why, and is recorded once", async () => {
  const { run, prompts, ran, journal } = await guarded();
  await run("git status && git push --force", "same");
  const attempt = await run("git status && git push --force", "same");
  expect(attempt).toEqual({
    status: "refused",
    message:
      'The policy denies this call to Bash, so it did not run. `git push --force`: the rule "git push --force *" on line 5: Open a pull request.',
  });
  expect([prompts, ran]).toEqual([[], []]);
  expect(await decisions(journal)).toMatchObject([
    { type: "denied", ran: false, call: { input: { command: "git status && git push --force" } } },
  ]);
});

test("a policy in code can deny too", async () => {
  const { run } = await guarded([], { policy: { Bash: { tier: "deny", reason: "Not today." } } });
  expect(await run("ls")).toMatchObject({ status: "refused", message: expect.stringContaining("Not today.") });
  expect(() => new Guard({ policy: { Bash: { tier: "deny", phrase: "go" } } })).toThrow("policy.Bash.phrase");
});

test("a deny wins over an edit, over a grant, and over a request from an earlier policy", async () => {
  const edit = { value: true, input: { command: "git push --force" } };
  const { run, ran, journal, settings, cwd } = await guarded([edit, { value: true, grant: "1h" }]);
  expect(await run("make")).toMatchObject({ status: "refused", message: expect.stringContaining("denies the edit") });
  await run("git commit -m one");
  expect(await run("git commit --amend")).toMatchObject({ status: "refused" });
  expect(ran).toEqual([{ command: "git commit -m one" }]);

  expect(await run("make", "late")).toMatchObject({ status: "waiting" });
  const stricter = new Guard({ ...settings, policy: { Bash: "deny" } });
  const late = { id: "late", name: "Bash", input: { command: "make" }, cwd };
  expect(await stricter.decide(late)).toMatchObject({ status: "refused" });
  expect(await pending(journal)).toEqual([]);
});

test("the person sees the rule and the part of the line, which are no part of the call's identity", async () => {
  const { run, prompts, journal, settings, cwd } = await guarded([], { strict: true });
  const command = "git status; sudo git push";
  await run(command, "same");
  expect(JSON.stringify(prompts[0].view)).toMatch(
    /Held for.{1,20}"git push".{1,50}the rule \\"git push \*\\" on line 6/,
  );
  const [first] = await pending(journal);
  expect(Date.parse(first.expires) - Date.parse(first.since)).toBe(30 * 60_000);

  const policy = await readPolicy((await projectWith(`# A line more.\n${POLICY}`)).file);
  await new Guard({ ...settings, policy, locale: "fr" }).decide({ id: "same", name: "Bash", input: { command }, cwd });
  expect((await pending(journal)).map(({ ref }) => ref)).toEqual([first.ref]);
});

test("a line passes on grants only if each of its actions is free or granted", async () => {
  const grant = { value: true, grant: "conversation" };
  const { run, guard, journal, cwd } = await guarded([grant, grant]);
  await run("git commit -m one");
  await run("git status && mkdir a");
  const [commit, mkdir] = await grants(journal);
  expect(commit.covers).toBe("`git commit` with any arguments, in Bash, in this conversation");

  for (const line of ["git commit -m two", "mkdir b && git status && git commit"]) {
    expect((await run(line)).status, line).toBe("ran");
  }
  const others = ["git tag a", "git commit; rm a", "git commit > a", "sudo git commit", "A=1 mkdir a", "mkdir .claude"];
  for (const line of others) expect((await run(line)).status, line).toBe("waiting");

  const both = { id: "both", name: "Bash", input: { command: "git commit; mkdir c" }, cwd };
  expect(await guard.decide(both)).toEqual({ status: "approved" });
  await revoke(journal, mkdir.id);
  expect(await guard.run(both, () => "ran")).toMatchObject({ status: "waiting" });
});

test.each(["git push", "sudo make", "python3 a.py", "eval make", "make; cargo build"])(
  "no grant is offered for %s",
  async (line) => {
    const { run, journal } = await guarded();
    await run(line);
    expect((await journal.read(0))[0].offers.grant).toBeUndefined();
  },
);

test("a grant for a folder does not follow a link out of it", async () => {
  const { use, cwd, home } = await guarded([{ value: true, grant: "1h" }]);
  symlinkSync(join(home, ".bashrc"), join(cwd, "docs/link"));
  const write = async (file_path) => (await use("Write", { file_path, content: "" })).status;
  expect([await write("docs/a.md"), await write("docs/b.md"), await write("docs/link")]).toEqual([
    "ran",
    "ran",
    "waiting",
  ]);
});

test("a registry can tighten a policy file, and can neither loosen nor break it", async () => {
  const registry = { "tool-bash": { tier: "MAY" }, "tool-read": { tier: "MUST" } };
  const { run, use, journal } = await guarded([], { registry });
  expect(await run("git push --force")).toMatchObject({ status: "refused" });
  await run("git push");
  await use("Read", {});
  await use("unlisted", {});
  expect((await pending(journal)).map(({ spec }) => spec.tier)).toEqual(["MUST", "MUST", "SHOULD"]);
});

test("the AI SDK takes the policy as it is", async () => {
  const { settings } = await guarded([{ value: "push" }]);
  const ran = [];
  const bash = tool({ inputSchema: z.object({ command: z.string() }), execute: ({ command }) => ran.push(command) });
  const search = tool({ inputSchema: z.object({}) });
  const { tools } = guardTools({ bash, search }, settings);
  expect(() => guardTools({ unnamed: search }, settings)).toThrow("cannot hold unnamed");

  const lines = ["git status", "git push --force", "git push"];
  const model = new MockLanguageModelV3({
    doGenerate: async () => {
      const command = lines.shift();
      const call = {
        type: "tool-call",
        toolCallId: `id-${lines.length}`,
        toolName: "bash",
        input: JSON.stringify({ command }),
      };
      return {
        content: [command ? call : { type: "text", text: "Done." }],
        finishReason: { unified: command ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  await generateText({ model, tools, prompt: "Ship it.", stopWhen: stepCountIs(5) });
  expect(ran).toEqual(["git status", "git push"]);
  expect(JSON.stringify(model.doGenerateCalls.at(-1).prompt)).toContain("Open a pull request.");
});
