import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { CLI } from "./cli.ts";
import { folderWith } from "./folder.ts";

export function until<Value>(check: () => Value): Promise<Awaited<Value>> {
  return vi.waitFor(check, { timeout: 50_000, interval: 100 });
}

/** A project folder with these files and a home of its own, in which the built command is run. */
export function projectWith(files: Record<string, string> = {}, more: Record<string, string> = {}) {
  const project = folderWith(files);
  const home = folderWith();
  const env = { HOME: home, PATH: `${project}/bin:/usr/bin:/bin`, ...more };

  function start([program, ...args]: string[], input = "") {
    const child = spawn(program as string, args, { cwd: project, env, detached: true });
    const ran = { code: null, stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (ran[stream] += text));
    child.stdin.on("error", () => {}).end(input);
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, ran, ended: once(child, "close").then(([code]) => Object.assign(ran, { code })) };
  }

  const holdpoint = (...args: string[]) => start([process.execPath, CLI, ...args]).ended;

  /** Starts the hook. `ref` is that of the request that it waits on, and `output` is what it prints, parsed. */
  function hook(agent: string, event: object | string, ...flags: string[]) {
    const base = { hook_event_name: agent === "gemini" ? "BeforeTool" : "PreToolUse", session_id: "one", cwd: project };
    const { child, ran, ended } = start(
      [process.execPath, CLI, "hook", agent, "--policy", join(project, "holdpoint.yaml"), ...flags],
      typeof event === "string" ? event : JSON.stringify({ ...base, ...event }),
    );
    return {
      child,
      ran,
      ref: (nth = 0) =>
        until(() => ran.stderr.match(/\br[\da-f]{12}\b/g)?.[nth] ?? expect.fail(`No request: ${JSON.stringify(ran)}`)),
      async output() {
        const { code, stdout, stderr } = await ended;
        expect(code, stderr).toBe(0);
        return stdout === "" ? undefined : JSON.parse(stdout);
      },
      async kill() {
        child.kill("SIGKILL");
        await ended;
      },
    };
  }

  return { project, home, start, holdpoint, hook };
}
