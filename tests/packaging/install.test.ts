import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { emptyFolder, folderWith } from "../support/folder.ts";
import { manifest, packInto, root, runIn, tool, warningsOf } from "../support/npm.ts";

const NEED_A_PEER = ["./langgraph", "./ai-sdk", "./openai-agents"];

/** Recent npm names every package that builds itself as it is installed, which a package from git has to do. */
const BUILD_NOTICE =
  /^npm warn install-scripts 1 package .*\n.* holdpoint@\S+ \(prepare: .*\n(?:npm warn install-scripts.*\n){2}/m;

test("the tarball installs globally with no warning, and gives the command", () => {
  const prefix = folderWith();
  expect(warningsOf(prefix, "install", "--global", "--prefix", prefix, packInto(prefix))).toBe("");
  expect(runIn(prefix, ["bin/holdpoint", "--version"])).toBe(`${manifest.version}\n`);
});

describe.each([
  ["the tarball", packInto, ""],
  ["a git URL, which gives the last commit", () => `git+${pathToFileURL(root)}`, BUILD_NOTICE],
])("installed from %s", (_name, sourceIn, allowed) => {
  const app = emptyFolder();
  let warnings: string;
  beforeAll(() => {
    cpSync(join(root, "tests/packaging/fixtures"), app, { recursive: true });
    warnings = warningsOf(app, "install", sourceIn(app));
  });

  test("it warns of nothing that we could prevent", () => expect(warnings.replace(allowed, "")).toBe(""));

  test("it brings no optional peer", () => {
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers.filter((name) => existsSync(join(app, "node_modules", name)))).toEqual([]);
  });

  test("the command asks, and prints the answer", () => {
    const outcome = runIn(app, ["node_modules/.bin/holdpoint", "ask", "review.yaml", "--journal", "ask.jsonl"], "b\n");
    expect(JSON.parse(outcome)).toMatchObject({ selected: "B", selectedLabel: "Revise" });
  });

  test("the entries that need no peer load", () => {
    const imports = Object.keys(manifest.exports)
      .filter((entry) => entry !== "./package.json" && !NEED_A_PEER.includes(entry))
      .map((entry) => `import "holdpoint${entry.slice(1)}";`)
      .join("");
    expect(runIn(app, [process.execPath, "--input-type=module"], `${imports} console.log("loaded");`)).toBe("loaded\n");
  });

  test("a program type-checks, our declarations included, and runs", () => {
    runIn(app, [tool("tsc")]);
    expect(runIn(app, [process.execPath, "program.js"], "production\n")).toContain("Deployed to production");
  });
});
