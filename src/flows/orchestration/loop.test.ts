import { expect, test } from "vitest";
import { parse } from "yaml";
import { fileOf, NOW, now, PROGRESS, replying } from "../../../tests/support/flow-files.ts";
import { orchestrate } from "../index.ts";

async function session(file, replies, options = {}) {
  const ran = [];
  const workflow = ({ code }) => void ran.push(code);
  const outcome = await orchestrate(replying(replies).ctx, { file, now, workflow, health: "healthy", ...options });
  return { ...outcome, ran: ran.join(""), session: parse(file.text).session_count };
}

test("a session stops at Save, and the next is counted and starts where it left off", async () => {
  const file = fileOf(PROGRESS);
  expect(await session(file, ["S"])).toEqual({ action: "save", workflow: "c", ran: "b", session: 2 });
  expect(await session(file, ["C"])).toEqual({ action: "done", workflow: null, ran: "cd", session: 3 });
  const finished = file.text;
  expect(await session(file, [])).toEqual({ action: "done", workflow: null, ran: "", session: 3 });
  expect(file.text).toBe(finished);
  expect(parse(finished).phases.two).toMatchObject({
    status: "complete",
    workflows: { d: { status: "complete", started_at: NOW, completed_at: NOW } },
  });
});

test.each(["", "session_count: 0\n", "session_count: 1\n"])(
  "work that has not begun is in session 1",
  async (count) => {
    expect((await session(fileOf(`${count}phases: { p: { workflows: { a: pending } } }`), [])).session).toBe(1);
  },
);

test("J, R and SK decide what runs", async () => {
  const { ran } = await session(fileOf(PROGRESS), ["J", "#4", "R", "SK", "y"], { mode: "manual" });
  expect(ran).toBe("bdd");
});

test("auto mode goes on until health is critical", async () => {
  const health = ({ workflows }) => ({ tokens: workflows * 45, window: 100 });
  const outcome = await session(fileOf(PROGRESS), [], { mode: "auto", health });
  expect(outcome).toMatchObject({ action: "save", workflow: "d", ran: "bc" });
});

test("a workflow that throws stays in progress, and is the first of the next session", async () => {
  const file = fileOf(PROGRESS);
  await expect(session(file, [], { workflow: () => Promise.reject(new Error("no")) })).rejects.toThrow("no");
  expect(file.text).toContain("in-progress # b");
  expect((await session(file, ["S"])).ran).toBe("b");
});

test("a workflow is told its entry, and may edit the file and name its output", async () => {
  const file = fileOf(PROGRESS);
  function workflow({ phase, entry }) {
    file.text += `# ${phase} ${entry.agent}\n`;
    return { output_file: "out/b: final.md" };
  }
  await session(file, ["S"], { workflow });
  expect(file.text).toContain("# one writer");
  expect(parse(file.text).phases.one.workflows.b.output_file).toBe("out/b: final.md");
});
