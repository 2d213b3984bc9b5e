import { describe, expect, test } from "vitest";
import { AGENTS } from "./agents.ts";
import { sceneFor, until } from "./scene.ts";

const POLICY = `rules:
  - { run: "touch free", tier: free }
  - { run: "touch forbidden", tier: deny, reason: Never that file. }
  - { run: "touch unanswered", tier: SHOULD, hold: { deadline: 2s } }
`;

describe.each(Object.entries(AGENTS))("%s", (name, { shell, write, start, settings }) => {
  test("runs a held call only on a yes, once, and as it was edited", async () => {
    const calls = {
      free: shell("touch free"),
      yes: shell("echo ran >> approved"),
      again: shell("echo ran >> approved"),
      edit: shell("touch original"),
      silence: shell("touch unanswered"),
      deny: shell("touch forbidden"),
      write: write("written"),
      broken: { ...shell("touch free-too"), first: () => scene.write("holdpoint.yaml", "otherwise: fre\n") },
    };
    const scene = await sceneFor(name, Object.values(calls), { "holdpoint.yaml": POLICY });
    const resultOf = (call) => scene.model.results[Object.keys(calls).indexOf(call)];
    expect(await scene.holdpoint("init", name)).not.toMatch(/is old|not checked/);
    const { ended } = scene.run(start);

    await scene.answer("approved", "yes");
    await scene.answer("approved", "no", "--note", "Once is enough");
    await scene.answer("original", "--input", '{"command":"touch edited"}');
    await scene.answer("written", "yes");
    const { code, stderr } = await ended;

    expect(code, stderr).toBe(0);
    expect(["free", "approved", "edited", "written"].map(scene.read)).toEqual(["", "ran\n", "", "text\n"]);
    expect(["original", "unanswered", "forbidden", "free-too"].filter((file) => scene.read(file) === "")).toEqual([]);
    expect(resultOf("again")).toContain("Once is enough");
    expect(scene.model.heard).toMatch(/The person edited this call.*touch edited/);
    expect(resultOf("silence")).toContain("Nobody answered before the deadline");
    expect(resultOf("deny")).toContain("Never that file");
    expect(resultOf("broken")).toContain("holdpoint.yaml:1");
    expect(scene.model.heard).not.toMatch(/(?:holdpoint|cli\.cjs) answer/);
  });

  test("runs nothing if the hook cannot start", async () => {
    const scene = await sceneFor(name, [shell("touch free")], { "holdpoint.yaml": POLICY });
    await scene.holdpoint("init", name);
    scene.write(settings, scene.read(settings).replaceAll("cli.cjs hook", "moved.cjs hook"));
    await scene.run(start).ended;

    expect(scene.model.results[0]).toContain("The holdpoint hook failed");
    expect(scene.read("free")).toBeUndefined();
  });

  test("withdraws the request if the agent is stopped", async () => {
    const scene = await sceneFor(name, [shell("touch late")], { "holdpoint.yaml": POLICY });
    await scene.holdpoint("init", name);
    const { child } = scene.run(start);
    await scene.request("touch late");
    // As Ctrl-C does.
    process.kill(-child.pid, "SIGINT");

    await until(async () => expect(await scene.holdpoint("log")).toMatch(/withdr/i));
    expect(scene.read("late")).toBeUndefined();
  });
});
