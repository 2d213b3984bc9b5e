import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { emptyFolder } from "../support/folder.ts";
import { manifest, packInto, root, runIn, tool } from "../support/npm.ts";

const NEED_A_PEER = ["./langgraph", "./ai-sdk", "./openai-agents"];

describe.each([
  ["the tarball", packInto],
  ["a git URL, which gives the last commit", () => `git+${pathToFileURL(root)}`],
])("installed from %s", (_name, sourceIn) => {
  const app = emptyFolder();
  beforeAll(() => {
    cpSync(join(root, "tests/packaging/fixtures"), app, { recursive: true });
    runIn(app, ["npm", "install", "--prefer-offline", sourceIn(app)]);
  });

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
