import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { CLI } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { AGENTS } from "./agents.ts";
import { type ScriptedCall, scriptedModel } from "./model.ts";

const BIN = fileURLToPath(new URL("node_modules/.bin", import.meta.url));

export function until<Value>(check: () => Value): Promise<Awaited<Value>> {
  return vi.waitFor(check, { timeout: 120_000, interval: 200 });
}

/** A new git folder and home, and a model that will make these calls. Nothing of this machine's user is passed on. */
export async function sceneFor(name: keyof typeof AGENTS, script: ScriptedCall[], files: Record<string, string> = {}) {
  const agent = AGENTS[name];
  const model = await scriptedModel(script);
  onTestFinished(() => void model.close());
  const project = folderWith(files);
  const home = folderWith(agent.files(model.url, project));
  const env = { PATH: `${BIN}:${process.env.PATH}`, HOME: home, ...agent.env(model.url) };
  execFileSync("git", ["init", "--quiet"], { cwd: project, env });

  function start([program, ...args]: string[]) {
    const child = spawn(program as string, args, { cwd: project, env, detached: true });
    const ran = { code: null, stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (ran[stream] += text));
    const ended = once(child, "close").then(([code]) => Object.assign(ran, { code }));
    onTestFinished(async () => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    });
    return { child, ran, ended };
  }

  function run(command: string[]) {
    const started = start(command);
    started.child.stdin.end();
    return started;
  }

  async function holdpoint(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await run([process.execPath, CLI, ...args]).ended;
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }

  /** The open request that has this text in it. */
  const request = (text: string) =>
    until(async () => {
      const found = JSON.parse(await holdpoint("pending", "--json")).find((each) =>
        JSON.stringify(each.spec).includes(text),
      );
      expect(found, `a request with ${text}, after ${model.results.at(-1)}`).toBeDefined();
      return found;
    });

  return {
    model,
    project,
    home,
    env,
    start,
    run,
    holdpoint,
    request,
    answer: async (text: string, ...reply: string[]) => holdpoint("answer", (await request(text)).ref, ...reply),
    entries: () => readdirSync(project).filter((name) => !name.startsWith(".")),
    read: (file: string) => (existsSync(join(project, file)) ? readFileSync(join(project, file), "utf8") : undefined),
    write(file: string, text: string) {
      mkdirSync(dirname(join(project, file)), { recursive: true });
      writeFileSync(join(project, file), text);
    },
  };
}
