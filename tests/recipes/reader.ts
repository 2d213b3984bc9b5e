// Follows a page of the manual in an empty folder, using only what the page says.
//
// A page marks each code block for its test: ```yaml file=gate.yaml is saved under that name, ```sh step=ask is run,
// and ```text output=asked is what a step prints.
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, inject, onTestFinished, vi } from "vitest";
import { folderWith } from "../support/folder.ts";
import { root } from "../support/npm.ts";
import { startPty } from "../support/pty.ts";

/** How every page writes the path of the packed tarball. */
const TARBALL = "~/holdpoint/holdpoint-0.1.0.tgz";

/** Settings of whoever runs the tests, which could point a recipe at their own repository, inbox or account. */
const PERSONAL = /^(HOLDPOINT|GIT|GITHUB|XDG|ANTHROPIC|CLAUDE)_/;

/** `swaps` maps each placeholder of the page, such as a host's name, to what a reader would put in its place. */
export function readerOf(page: string, swaps: Record<string, string> = {}) {
  const { tarball, bin } = inject("installed");
  const home = folderWith({ "project/.keep": "" });
  const folder = join(home, "project");
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !PERSONAL.test(name))),
    HOME: home,
    PATH: bin + delimiter + process.env.PATH,
    NO_COLOR: "1",
    // The reader's home is empty, but npm keeps its settings and its cache.
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), ".npmrc"),
    npm_config_cache: process.env.npm_config_cache ?? join(homedir(), ".npm"),
    npm_config_prefer_offline: "true",
  };
  const blocks = new Map(
    new MarkdownIt()
      .parse(readFileSync(join(root, page), "utf8"), {})
      .filter(({ type }) => type === "fence")
      .map(({ info, content, map }) => [/\w+=\S+/.exec(info)?.[0] ?? `the block at line ${map[0] + 1}`, content]),
  );
  const unused = new Set(blocks.keys());

  function block(mark: string): string {
    if (!blocks.has(mark)) throw new Error(`${page} has no block that is marked ${mark}.`);
    unused.delete(mark);
    return Object.entries({ [TARBALL]: tarball, ...swaps }).reduce(
      (text, [placeholder, real]) => text.replaceAll(placeholder, real),
      blocks.get(mark),
    );
  }

  /** Starts lines of bash with no terminal. Whatever is still running when the test ends is killed. */
  function startShell(lines: string, { input = "", env: more = {}, cwd = folder } = {}) {
    const child = spawn("bash", ["-e", "-c", lines], { cwd, env: { ...env, ...more }, detached: true });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
    child.stdin.on("error", () => {}).end(input);
    const ended = new Promise((resolve) => child.on("close", (code) => resolve({ ...printed, code })));
    function stop(signal = "SIGKILL") {
      try {
        process.kill(-child.pid, signal);
      } catch {
        // It has ended already.
      }
      return ended;
    }
    onTestFinished(async () => void (await stop()));
    const prints = (pattern: RegExp) =>
      vi.waitFor(() => {
        const all = printed.stdout + printed.stderr;
        expect(all).toMatch(pattern);
        return pattern.exec(all);
      }, 120_000);
    return { ended, prints, stop };
  }

  /** Starts lines of bash in a real terminal. */
  function startTerminal(lines: string, { env: more = {}, ...size } = {}) {
    const all = { ...env, TERM: "xterm-256color", ...more };
    const terminal = startPty("bash", ["-e", "-c", lines], { ...size, cwd: folder, env: all, inherit: false });
    onTestFinished(() => terminal[Symbol.dispose]());
    return terminal;
  }

  async function shell(lines: string, options?) {
    const ran = await startShell(lines, options).ended;
    expect(ran.code, `${lines}\n${ran.stdout}${ran.stderr}`).toBe(0);
    return ran;
  }

  return {
    home,
    folder,
    env,
    block,
    startShell,
    startTerminal,
    /** Runs lines that are not on the page, and expects them to succeed. */
    shell,
    save(...names: string[]) {
      for (const name of names) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), block(`file=${name}`));
      }
    },
    /** Runs a step, and expects it to succeed. */
    run: (step: string, options?) => shell(block(`step=${step}`), options),
    /** Starts a step that stays open, or that may fail. */
    start: (step: string, options?) => startShell(block(`step=${step}`), options),
    output: (name: string) => block(`output=${name}`).trimEnd(),
    /** The blocks that the test has not used. A recipe's test ends by expecting none. */
    unused: () => [...unused],
  };
}
