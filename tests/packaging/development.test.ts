// What a clone fetches. To install from a git URL, npm fetches the same: every development dependency of the root.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.ts";
import { root, runIn, warningsOf } from "../support/npm.ts";

const packagesOf = (lock) => Object.entries(JSON.parse(readFileSync(join(root, lock), "utf8")).packages).slice(1);
const locked = packagesOf("package-lock.json");

/** 0 for a package that is for another platform. */
function megabytesOf(path) {
  const files = globSync("**", { cwd: join(root, path), ignore: ["node_modules"], dot: true, absolute: true });
  return files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
}

test("no runtime or agent is installed at the root", () => {
  const fix = "Move what is large to a package of its own, like tests/runtimes/programs";
  const sizes = locked.map(([path]) => ({ path, megabytes: megabytesOf(path) }));
  // The linter's binary is the one large package that every contributor needs.
  const large = sizes.filter(({ path, megabytes }) => megabytes > 40 && !path.includes("@biomejs/cli-"));
  expect(large, fix).toEqual([]);
  const total = sizes.reduce((sum, { megabytes }) => sum + megabytes, 0);
  expect(total, "Run npm ci first").toBeGreaterThan(100);
  expect(total, fix).toBeLessThan(600);
});

// The build needs only its types. Each platform's package is a 350 MB copy of Claude Code, but is empty at 0.0.0.
test("the Claude Agent SDK brings its binary on no platform", () => {
  const binaries = locked.filter(([path]) => /claude-agent-sdk-[^/]+$/.test(path));
  expect(new Set(binaries.map(([, { version }]) => version)), "Add it to overrides in package.json").toEqual(
    new Set(["0.0.0"]),
  );
});

test("no lock file ties anybody to a registry", () => {
  const locks = globSync("**/package-lock.json", { cwd: root, ignore: ["**/node_modules"] });
  expect(locks).toContain("tests/agents/package-lock.json");
  expect(locks.filter((lock) => packagesOf(lock).some(([, { resolved }]) => resolved))).toEqual([]);
});

test("in a clone of the last commit, npm ci warns only that two packages ask for Node 22, and npm start of nothing", () => {
  const clone = folderWith();
  runIn(root, ["git", "clone", "--quiet", ".", clone]);
  // Neither has a release for Node 20 that will do, and the tests pass there with both.
  const ASKS_FOR_NODE_22 =
    /(?:^npm warn EBADENGINE .*\n)(?:npm warn EBADENGINE +package: '(?:openai|string-width)@.*\n)(?:.*\n){3}/gm;
  expect(warningsOf(clone, "ci").replace(ASKS_FOR_NODE_22, "")).toBe("");

  const { stdout, stderr } = spawnSync("npm", ["start", "--silent"], { cwd: clone, input: "", encoding: "utf8" });
  expect(stdout + stderr).toContain("┌");
  expect(stdout + stderr).not.toMatch(/deprecat|warning:|\[tsdown\]/i);
}, 1_200_000);
