import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { targetsOf } from "../src/guard/rules/match-write.ts";
import type { Run } from "../src/guard/shell/action.ts";
import { readLine } from "../src/guard/shell/line.ts";
import { realDisk } from "../src/node/policy-judge.ts";
import { folderWith } from "../tests/support/folder.ts";
import { hiddenLine, STUBS, shellLine } from "./shell-lines.ts";

const WRAPPERS = ["bash", "env", "timeout", "nice", "xargs"];
const located = (name: string) => execFileSync("bash", ["-c", `type -P ${name}`], { encoding: "utf8" }).trim();

/** A folder in which the only programs record their calls. Those that are wrappers then become the real one. */
function laboratory() {
  const root = folderWith();
  const [bin, area, log, bash] = [join(root, "bin"), join(root, "area"), join(root, "log"), located("bash")];
  const [cwd, home] = [join(area, "work"), join(area, "home")];
  mkdirSync(bin);
  for (const name of [...STUBS, ...WRAPPERS]) {
    const then = STUBS.includes(name) ? `exit ${name === "bb" ? 1 : 0}` : `exec ${located(name)} "$@"`;
    // Each call has a file of its own, since stubs run side by side.
    const script = `#!${bash}\nprintf '%s\\0' ${name} "$@" > ${log}/$$-${name}-$#\n${then}\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }

  return (line: string) => {
    for (const folder of [area, log]) rmSync(folder, { recursive: true, force: true });
    for (const folder of [join(cwd, "d/d"), join(area, "other/d"), join(home, "d"), log])
      mkdirSync(folder, { recursive: true });
    symlinkSync(join(area, "other"), join(cwd, "link"));
    symlinkSync(join(area, "other/new"), join(cwd, "dangling"));
    const disk = { ...realDisk(), home };
    const actions = readLine(line, [cwd], disk);
    const targets = actions.flatMap((action) => (action.sort === "write" ? targetsOf(action, disk) : []));
    // Every process inherits the last pipe, so this returns only when those in the background have ended too.
    const stdio = ["ignore", "ignore", "ignore", "ignore", "pipe"] as const;
    const { error } = spawnSync(bash, ["--norc", "-c", line], {
      cwd,
      env: { PATH: bin, HOME: home },
      stdio: [...stdio],
    });
    if (error) throw error;

    const calls = readdirSync(log).map((name) => readFileSync(join(log, name), "utf8").split("\0").slice(0, -1));
    const written = filesIn(area);
    const runs = actions.filter((action) => action.sort === "run");
    return {
      unknown: actions.some((action) => action.unknown) || targets.includes(undefined),
      effects: calls.length + written.length,
      missed: [
        ...calls.filter((call) => !runs.some((run) => foresees(run, call))),
        ...written.filter((path) => !targets.some((target) => target?.real === path)),
      ],
    };
  };
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : entry.isFile() ? [path] : [];
  });
}

/** The words that were read as literal must be just what the program got, up to the first that was not. */
function foresees({ words }: Run, call: string[]): boolean {
  const open = words.findIndex(({ kind }) => kind !== "literal");
  const known = open < 0 ? words : words.slice(0, open);
  return open !== 0 && (open > 0 || call.length === words.length) && known.every(({ value }, at) => value === call[at]);
}

test("bash runs and writes nothing that the reading missed, unless the line is unknown", { timeout: 300_000 }, () => {
  const observe = laboratory();
  let compared = 0;
  fc.assert(
    fc.property(shellLine, (line) => {
      const { unknown, missed, effects } = observe(line);
      if (unknown) return;
      if (effects > 0) compared++;
      expect(missed).toEqual([]);
    }),
    { numRuns: 300 },
  );
  // A reading that called every line unknown would otherwise pass.
  expect(compared).toBeGreaterThan(150);
});

test("each way of hiding a command works in bash, and is held as unknown", { timeout: 300_000 }, () => {
  const observe = laboratory();
  for (const line of new Set(fc.sample(hiddenLine, { numRuns: 500, seed: 1 }))) {
    const { unknown, effects } = observe(line);
    expect({ line, unknown, acted: effects > 0 }).toEqual({ line, unknown: true, acted: true });
  }
});
