import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";

/** A path in a folder of its own, which is removed when the test ends. */
export function journalPath() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "holdpoint-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "run.jsonl");
}

/** What a Node script needs in order to import the built package. */
export const dist = (entry) => JSON.stringify(new URL(`../../dist/${entry}.js`, import.meta.url).href);

/** Starts a real process on a script, and kills it when the test ends. `prefix` is a command that runs Node. */
export function startScript(script, { prefix = [], ...options } = {}) {
  const [command, ...args] = [...prefix, process.execPath, "--input-type=module", "--eval", script];
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"], ...options });
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    child,
    closed,
    /** The next line that it prints, or undefined once it has ended. */
    line: async () => (await lines.next()).value,
    async rest() {
      const all = [];
      for await (const line of lines) all.push(line);
      await closed;
      return all;
    },
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}

/** In a script: says that it has loaded, and waits for `together`. */
export const READY = `console.log("ready"); await new Promise((go) => process.stdin.once("data", go));`;

/** Lets scripts go on at the same moment, once all have reached READY. They end when their stdin does. */
export async function together(scripts) {
  for (const script of scripts) expect(await script.line()).toBe("ready");
  for (const script of scripts) script.child.stdin.write("go\n");
}

/** A store that holds just these records, and checks nothing about them. */
export function journalOf(records) {
  const lines = records.map((record) => JSON.stringify(record));
  return {
    read: async (after) => lines.slice(after).map((line) => JSON.parse(line)),
    append: async (record) => record.seq === lines.length + 1 && lines.push(JSON.stringify(record)) > 0,
    lease: async () => ({ release: async () => {} }),
  };
}
