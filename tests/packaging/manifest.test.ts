import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { beforeAll, describe, expect, test } from "vitest";
import { emptyFolder } from "../support/folder.ts";
import { manifest, packInto, root, runIn } from "../support/npm.ts";

const checker = (name) => join(root, "tests/packaging/tools/node_modules/.bin", name);
const peers = Object.keys(manifest.peerDependencies);

/** The caller hands us their objects, and the peer range says which versions will do. */
const NEVER_IMPORTED = ["pg", "@modelcontextprotocol/sdk", "@modelcontextprotocol/server"];

function packagesImportedByDist(): Set<string> {
  const names = readdirSync(join(root, "dist"), { recursive: true, encoding: "utf8" })
    .filter((file) => /\.[jt]s$/.test(file))
    .flatMap((file) => ts.preProcessFile(readFileSync(join(root, "dist", file), "utf8")).importedFiles)
    .flatMap(({ fileName }) => /^(?!\.|node:)(?:@[^/]+\/)?[^/]+/.exec(fileName)?.[0] ?? []);
  return new Set(names);
}

test("every entry and the command are built", () => {
  const targets = Object.values({ ...manifest.exports, ...manifest.bin });
  const files = targets.flatMap((target) => (typeof target === "string" ? target : Object.values(target)));
  expect(files.filter((file) => !existsSync(join(root, file)))).toEqual([]);
});

test("the dependencies and peers are exactly what the build imports", () => {
  const needed = new Set([...packagesImportedByDist(), ...NEVER_IMPORTED]);
  expect(new Set([...Object.keys(manifest.dependencies), ...peers])).toEqual(needed);
});

test("every peer is optional", () => {
  expect(manifest.peerDependenciesMeta).toEqual(Object.fromEntries(peers.map((name) => [name, { optional: true }])));
});

test("the lock file matches the manifest", () => {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  for (const list of ["dependencies", "devDependencies", "peerDependencies"]) {
    expect(packages[""][list], list).toEqual(manifest[list]);
  }
});

describe("the tarball", () => {
  const folder = emptyFolder();
  let tarball: string;
  beforeAll(() => {
    tarball = packInto(folder);
  });

  test("is packed without leaving a change in package.json", () => {
    expect(JSON.parse(readFileSync(join(root, "package.json"), "utf8"))).toEqual(manifest);
    expect(manifest.scripts).toHaveProperty("prepare");
  });

  test("passes publint", () => {
    expect(runIn(root, [checker("publint"), "run", tarball, "--strict"])).toContain("All good!");
  });

  test("has types that resolve", () => {
    const report = runIn(root, [checker("attw"), tarball, "--profile", "esm-only", "--format", "ascii"]);
    expect(report.match(/node16 \(from ESM\): 🟢/g)).toHaveLength(Object.keys(manifest.exports).length);
  });
});
