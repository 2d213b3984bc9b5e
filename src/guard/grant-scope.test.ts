import { test } from "vitest";
import { expectEach } from "../../tests/support/pretend-disk.ts";
import { grantsNeededBy } from "./grant-scope.ts";

test("a grant covers a patch only if all its files are in one folder that no `..` leads out of", () => {
  function foldersFor(paths: string): string[] {
    const patch = [
      "*** Begin Patch",
      ...paths.split(" ").map((path) => `*** Delete File: ${path}`),
      "*** End Patch",
    ].join("\n");
    return grantsNeededBy({ tool: "apply_patch", input: { patch } }, "chat", undefined).map(({ folder }) => folder);
  }
  expectEach(foldersFor, {
    "a/b a/c": ["a/"],
    a: ["./"],
    "a/..b": ["a/"],
    "a/b c/d": [],
    "../a": [],
    "a/../b": [],
    "a/b a/..": [],
  });
});
