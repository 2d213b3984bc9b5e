import { execFile } from "node:child_process";

const PATIENCE_MS = 60_000;

export interface Ran {
  readonly ok: boolean;
  /** There is no such program. */
  readonly missing: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program to its end. Its stdin stays open until `isDone` says so of its output, as a server needs. */
export function runProgram(
  [program, ...args]: readonly [string, ...string[]],
  input = "",
  isDone?: (stdout: string) => boolean,
): Promise<Ran> {
  return new Promise((resolve) => {
    const child = execFile(program, args, { timeout: PATIENCE_MS }, (error, stdout, stderr) =>
      resolve({ ok: !error, missing: error?.code === "ENOENT", stdout, stderr }),
    );
    const stdin = child.stdin?.on("error", () => {});
    stdin?.write(input);
    if (!isDone) stdin?.end();
    let seen = "";
    child.stdout?.on("data", (text) => {
      seen += text;
      if (isDone?.(seen)) stdin?.end();
    });
  });
}
