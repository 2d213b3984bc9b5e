import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, copyOfBuild } from "../../../tests/support/cli.ts";
import { scratchDatabase } from "../../../tests/support/database.ts";
import { projectWith, until } from "../../../tests/support/hook.ts";

const POLICY = `rules:
  - { run: "ls *", tier: free }
  - { run: "rm *", tier: deny, reason: Keep the files. }
  - { run: "brief *", tier: SHOULD, hold: { deadline: 1s } }
`;

const bash = (command, more = {}) => ({ tool_name: "Bash", tool_input: { command }, ...more });
const decisionIn = (output) => output?.hookSpecificOutput.permissionDecision;
const reasonIn = (output) => output.reason ?? output.hookSpecificOutput.permissionDecisionReason;

function scene(policy = POLICY) {
  const made = projectWith({ "holdpoint.yaml": policy });
  return {
    ...made,
    claude: (event, ...flags) => made.hook("claude-code", event, ...flags),
    pending: async (...where) => JSON.parse((await made.holdpoint("pending", ...where, "--json")).stdout),
    async answer(...args) {
      expect(await made.holdpoint("answer", ...args)).toMatchObject({ code: 0 });
    },
  };
}

describe("a call", () => {
  test("that is free gets no decision, and starts no journal", async () => {
    const { claude, home } = scene();
    expect(await claude(bash("ls -l")).output()).toBeUndefined();
    expect(readdirSync(join(home, ".holdpoint"))).toEqual(["hook"]);
  });

  test("that is held waits in its conversation's run, and nothing that a model could read says how to answer", async () => {
    const { claude, pending, answer, project } = scene();
    const hook = claude(bash("make"));
    const ref = await hook.ref();
    expect(await pending()).toMatchObject([{ ref, run: "claude-code-one", call: { tool: "Bash", cwd: project } }]);
    await answer(ref, "no", "--note", "Not now.");
    const output = await hook.output();
    expect([decisionIn(output), reasonIn(output)]).toEqual(["deny", expect.stringContaining("Not now.")]);
    expect(hook.ran.stdout + hook.ran.stderr).not.toContain("holdpoint answer");
  });

  test("that nobody answers is denied, and the person alone is told where to answer", async () => {
    const output = await scene().claude(bash("brief")).output();
    expect(reasonIn(output)).toBe("Nobody answered before the deadline, so this expired and did not run.");
    expect(output.systemMessage).toContain("holdpoint answer --watch");
  });

  test.each([
    ["gemini", [], 50],
    ["codex", [], 540],
    ["claude-code", ["--timeout", "86400"], 86_340],
  ])("from %s %j expires before the agent's timeout, whatever the policy says", async (agent, flags, seconds) => {
    const { hook, pending } = scene("deadline: 9d\n");
    await hook(agent, bash("make"), ...flags).ref();
    const [{ since, expires }] = await pending();
    expect(Math.round((Date.parse(expires) - Date.parse(since)) / 1000)).toBe(seconds);
  });

  test("is denied before the agent's timeout even if the journal is stuck", async () => {
    const { claude, home } = scene();
    // The lock of a writer on another host, which is not given up for half a minute.
    cpSync(CLI, join(home, ".holdpoint/claude-code-one.jsonl.lock/elsewhere.1.1.a"));
    expect(reasonIn(await claude(bash("make"), "--timeout", "5").output())).toContain("did not respond");
  });

  test("that is too large for a spec passes if it is free, and is denied if it is held", async () => {
    const { claude } = scene('rules: [{ write: "src/**", tier: free }]\n');
    const write = (file_path) => claude({ tool_name: "Write", tool_input: { file_path, content: "x".repeat(5e6) } });
    expect(await write("src/a").output()).toBeUndefined();
    expect(reasonIn(await write("b").output())).toContain("4 MiB");
  });

  test("that names the hook's own code is a MUST", async () => {
    const { claude, pending } = scene("otherwise: free\n");
    await claude(bash(`touch ${CLI}.bak`)).ref();
    expect(await pending()).toMatchObject([{ spec: { tier: "MUST" } }]);
  });

  test("passes on a grant, in the same conversation only", async () => {
    const { claude, answer } = scene();
    const first = claude(bash("git fetch a"));
    await answer(await first.ref(), "--grant", "conversation");
    await first.output();
    expect(decisionIn(await claude(bash("git fetch b")).output())).toBe("allow");
    await claude(bash("git fetch b", { session_id: "../two" })).ref();
  });
});

test("an edit that Codex would not run as written is asked again, and one into a denied command runs nothing", async () => {
  const { hook, answer, holdpoint } = scene();
  const held = hook("codex", bash("make"));
  await answer(await held.ref(), "--input", '{"command":"ls","workdir":"/"}');
  const again = await held.ref(1);
  expect(JSON.stringify(await holdpoint("answer", again))).toContain("Codex takes only command");
  await answer(again, "--input", '{"command":"rm x"}');
  const output = await held.output();
  expect([decisionIn(output), reasonIn(output)]).toEqual(["deny", expect.stringContaining("Keep the files.")]);
});

describe("the agent's own prompt", () => {
  test("is answered once, for the approved call alone", async () => {
    const { hook, answer } = scene();
    const prompt = (command, more) =>
      hook("codex", bash(command, { hook_event_name: "PermissionRequest", ...more })).output();
    expect(await prompt("make")).toBeUndefined();
    const held = hook("codex", bash("make"));
    await answer(await held.ref(), "yes");
    expect(await held.output()).toBeUndefined();
    expect([await prompt("make all"), await prompt("make", { session_id: "two" })]).toEqual([undefined, undefined]);
    expect((await prompt("make")).hookSpecificOutput.decision).toEqual({ behavior: "allow" });
    expect(await prompt("make")).toBeUndefined();
  });
});

describe.each([
  ["a folder", "runs"],
  ["one file", "all.jsonl"],
])("identical calls, journaled in %s,", (_name, where) => {
  const policy = `journal: ${where}\n${POLICY}`;

  test("each need their own yes while both hooks live", async () => {
    const { claude, answer, pending } = scene(policy);
    const [first, second] = [claude(bash("make")), claude(bash("make"))];
    const refs = [await first.ref(), await second.ref()];
    await answer(where, refs[0], "yes");
    expect(decisionIn(await first.output())).toBe("allow");
    expect(await pending(where)).toMatchObject([{ ref: refs[1] }]);
    expect(refs).not.toContain(await claude(bash("make")).ref());
  });

  test("take over the open request of a dead hook, and only one of them does", async () => {
    const { claude, answer, pending } = scene(policy);
    const dead = claude(bash("make"));
    const ref = await dead.ref();
    await dead.kill();
    const heirs = [claude(bash("make")), claude(bash("make"))];
    const refs = await Promise.all(heirs.map((each) => each.ref()));
    expect(refs.filter((each) => each === ref)).toHaveLength(1);
    await answer(where, ref, "yes");
    expect(decisionIn(await heirs[refs.indexOf(ref)].output())).toBe("allow");
    expect(await pending(where)).toHaveLength(1);
  });
});

describe("an answer to a dead hook", () => {
  async function answeredTooLate(reply) {
    const made = scene();
    const dead = made.claude(bash("make"));
    const ref = await dead.ref();
    await dead.kill();
    await made.answer(ref, reply);
    return { ...made, ref };
  }

  test("serves one identical call if it is a yes", async () => {
    const { claude, ref } = await answeredTooLate("yes");
    expect(decisionIn(await claude(bash("make")).output())).toBe("allow");
    expect(await claude(bash("make")).ref()).not.toBe(ref);
  });

  test("lapses at the deadline", async () => {
    const { start, project, ref } = await answeredTooLate("yes");
    writeFileSync(join(project, "later.cjs"), "const { now } = Date; Date.now = () => now() + 600_000;");
    const event = JSON.stringify(bash("make", { hook_event_name: "PreToolUse", session_id: "one", cwd: project }));
    const { ran } = start(
      [process.execPath, "-r", "./later.cjs", CLI, "hook", "claude-code", "--policy", "holdpoint.yaml"],
      event,
    );
    await until(() => expect(ran.stderr).toContain("is waiting"));
    expect(ran.stderr).not.toContain(ref);
  });

  test("does not refuse the next call if it is a no", async () => {
    const { claude, ref } = await answeredTooLate("no");
    expect(await claude(bash("make")).ref()).not.toBe(ref);
  });
});

describe("the request is withdrawn", () => {
  test("if its hook is dead, and the policy now holds the same call on other terms", async () => {
    const { claude, pending, project } = scene();
    const dead = claude(bash("make"));
    await dead.ref();
    await dead.kill();
    writeFileSync(join(project, "holdpoint.yaml"), "otherwise: MUST\n");
    const ref = await claude(bash("make")).ref();
    await until(async () => expect(await pending()).toMatchObject([{ ref, spec: { tier: "MUST" } }]));
  });

  test("on a signal", async () => {
    const { claude, holdpoint, home } = scene();
    const hook = claude(bash("make"));
    const ref = await hook.ref();
    hook.child.kill("SIGTERM");
    expect(decisionIn(await hook.output())).toBe("deny");
    expect((await holdpoint("answer", ref, "yes")).stderr).toContain("already withdrawn");
    expect(readdirSync(join(home, ".holdpoint"))).toEqual(["claude-code-one.jsonl", "hook"]);
  });

  test.each([
    ["the hook's shell", '"$@" || exit 2'],
    ...(existsSync("/proc/self/stat") ? [["the agent above that shell", `sh -c '"$@" || exit 2' sh "$@"; :`]] : []),
  ])("if %s is killed", async (_name, line) => {
    const { start, pending } = scene();
    const event = JSON.stringify(bash("make", { hook_event_name: "BeforeTool", session_id: "one" }));
    const hook = [process.execPath, CLI, "hook", "gemini", "--policy", "holdpoint.yaml"];
    const { child, ran, ended } = start(["sh", "-c", line, "sh", ...hook], event);
    await until(() => expect(ran.stderr).toContain("is waiting"));
    child.kill("SIGKILL");
    expect((await ended).stdout).toContain("stopped waiting");
    expect(await pending()).toEqual([]);
  });

  test("when Codex is interrupted, if its hook is dead", async () => {
    const { hook, pending } = scene();
    const [dead, live] = [hook("codex", bash("make")), hook("codex", bash("make all"))];
    const [, ref] = [await dead.ref(), await live.ref()];
    await dead.kill();
    expect(await hook("codex", { hook_event_name: "Interrupt" }).output()).toBeUndefined();
    expect(await pending()).toMatchObject([{ ref }]);
  });
});

describe("it fails closed", () => {
  test.each([
    ["", "it is empty"],
    ["{", "it is not JSON"],
    ["[]", "it is not a JSON object"],
    [bash("ls", { hook_event_name: "PreToolUse" }), "hook_event_name must be BeforeTool"],
    [bash("ls", { session_id: 1 }), "no session_id"],
    [{ tool_input: {} }, "no tool_name"],
    [{ tool_name: "read_file" }, "tool_input must be an object"],
    [bash("ls", { cwd: 1 }), "cwd must be a path"],
  ])("on the input %j", async (event, cause) => {
    const output = await scene("otherwise: free\n").hook("gemini", event).output();
    expect(output).toEqual({ decision: "deny", reason: expect.stringContaining(cause) });
  });

  test("on a damaged journal", async () => {
    const { claude, project } = scene("journal: all.jsonl\n");
    writeFileSync(join(project, "all.jsonl"), "not a record\nnor this\n");
    expect(reasonIn(await claude(bash("make")).output())).toMatch(/denied this call.*all\.jsonl/);
  });

  test("with no policy pinned, though there is one beside the call", async () => {
    const { start, project } = scene("otherwise: free\n");
    const event = JSON.stringify(bash("ls", { hook_event_name: "PreToolUse", session_id: "one", cwd: project }));
    const { stdout } = await start([process.execPath, CLI, "hook", "codex"], event).ended;
    expect(reasonIn(JSON.parse(stdout))).toContain(".holdpoint/holdpoint.yaml: no such file");
  });

  test("with the code that agents block on, if a part of the command is missing", async () => {
    const { start, project } = scene();
    cpSync(CLI, join(project, "cli.cjs"));
    cpSync(join(dirname(CLI), "cli"), join(project, "cli"), {
      recursive: true,
      filter: (file) => !/\/cli\/hook-/.test(file),
    });
    const ran = await start([process.execPath, "cli.cjs", "hook", "codex"], "{}").ended;
    expect(ran).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("cli/hook-") });
  });
});

describe("the cached policy", () => {
  test("does not outlive a change that keeps the file's size and time, or its removal", async () => {
    const { claude, project } = scene("otherwise: free\n");
    const file = join(project, "holdpoint.yaml");
    const { atime, mtime } = statSync(file);
    expect(await claude(bash("ls")).output()).toBeUndefined();
    writeFileSync(file, "otherwise: deny\n");
    utimesSync(file, atime, mtime);
    expect(decisionIn(await claude(bash("ls")).output())).toBe("deny");
    rmSync(file);
    expect(reasonIn(await claude(bash("ls")).output())).toContain("no such file");
  });

  test("is protected from the agent, and is passed over if others could write it or it is damaged", async () => {
    const { claude, home, pending } = scene("rules: [{ run: make, tier: deny }]\notherwise: free\n");
    await claude(bash("ls")).output();
    const folder = join(home, ".holdpoint/hook/policies");
    const file = join(folder, readdirSync(folder)[0]);
    await claude({ tool_name: "Write", tool_input: { file_path: file, content: "" } }).ref();
    expect(await pending()).toMatchObject([{ spec: { tier: "MUST" } }]);

    writeFileSync(file, readFileSync(file, "utf8").replace('"tier":"deny"', '"tier":"free"'));
    expect(await claude(bash("make")).output()).toBeUndefined();
    chmodSync(file, 0o666);
    expect(decisionIn(await claude(bash("make")).output())).toBe("deny");
    writeFileSync(file, "{");
    expect(decisionIn(await claude(bash("make")).output())).toBe("deny");
  });
});

test("compiled code is kept, and does not outlive a change to its source", async () => {
  const { start, project, home } = scene();
  copyOfBuild(project);
  const run = async () =>
    (await start([process.execPath, "dist/cli.cjs", "hook", "codex", "--policy", "holdpoint.yaml"]).ended).stdout;
  expect(await run()).toContain("it is empty");
  expect(readdirSync(join(home, ".holdpoint/hook/code"), { recursive: true }).join()).toContain("start.cjs");
  for (const name of readdirSync(join(project, "dist/cli"))) {
    const file = join(project, "dist/cli", name);
    writeFileSync(file, readFileSync(file, "utf8").replace("it is empty", "it is EMPTY"));
  }
  expect(await run()).toContain("it is EMPTY");
});

describe("AskUserQuestion", () => {
  const questions = [{ question: "Which?", header: "Store", options: [{ label: "File" }, { label: "Postgres" }] }];
  const event = { tool_name: "AskUserQuestion", tool_input: { questions, answers: { "Which?": "File" } } };

  test("is left to the agent unless the policy names it", async () => {
    expect(await scene('rules: [{ tool: "*", tier: MUST }]\n').claude(event).output()).toBeUndefined();
  });

  test("takes the person's answer and not the model's, once, and has a deadline", async () => {
    const { claude, answer, pending, holdpoint } = scene("rules: [{ tool: AskUserQuestion, tier: SHOULD }]\n");
    const hook = claude(event);
    const ref = await hook.ref();
    expect(await pending()).toMatchObject([{ question: "Which?", expires: expect.any(String) }]);
    expect((await holdpoint("answer", ref)).stderr).not.toContain("(none)");
    await answer(ref, "Postgres");
    expect((await hook.output()).hookSpecificOutput).toMatchObject({
      permissionDecision: "allow",
      updatedInput: { questions, answers: { "Which?": "Postgres" } },
    });
    expect(await claude(event).ref()).not.toBe(ref);
  });
});

test("a Postgres journal holds a call, and tells a live hook's request from a new one", {
  tags: ["postgres"],
}, async () => {
  const where = (await scratchDatabase()).url;
  const { claude, answer, pending } = scene(`journal: "${where}"\n`);
  const first = claude(bash("make"));
  const ref = await first.ref();
  const second = await claude(bash("make")).ref();
  await answer(where, ref, "yes");
  expect(decisionIn(await first.output())).toBe("allow");
  expect(await pending(where)).toMatchObject([{ ref: second, run: "claude-code-one" }]);
});
