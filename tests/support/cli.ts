import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));

/** Copies the built command to `dist` in a folder, without the compiled code that other tests may be writing. */
export function copyOfBuild(folder: string): string {
  const dist = join(folder, "dist");
  for (const part of ["cli", "cli.cjs"]) cpSync(join(dirname(CLI), part), join(dist, part), { recursive: true });
  return dist;
}

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program in a session of its own, so that it cannot reach the terminal that the tests were started from. */
export function execute([program, ...args]: string[], cwd: string, input = ""): Promise<Ran> {
  const env = { ...process.env, NO_COLOR: "1", NODE: process.execPath, CLI };
  const child = spawn(program as string, args, { cwd, env, detached: true });
  const ran: Ran = { code: null, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      ran[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve, reject) => child.on("error", reject).on("close", (code) => resolve({ ...ran, code })));
}

/** Runs the built command. */
export function holdpoint(cwd: string, args: string | string[], input?: string): Promise<Ran> {
  return execute([process.execPath, CLI, ...(typeof args === "string" ? args.split(" ") : args)], cwd, input);
}

/** Runs a line of bash in which `holdpoint` is the built command. */
export function shell(cwd: string, line: string): Promise<Ran> {
  return execute(["bash", "-c", `holdpoint() { "$NODE" "$CLI" "$@"; }; ${line}`], cwd);
}
