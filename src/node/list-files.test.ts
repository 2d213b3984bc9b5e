import { expect, test } from "vitest";
import { folderWith } from "../../tests/support/folder.ts";
import { listFiles } from "./list-files.ts";

test("lists the matching files in order, without installed packages", async () => {
  const cwd = folderWith({ "z.ts": "", "src/a.ts": "", "src/a.md": "", "node_modules/p/i.ts": "" });
  expect(await listFiles("**/*.ts", { cwd })).toEqual(["src/a.ts", "z.ts"]);
  expect(await listFiles(["**/*.ts", "**/*.md"], { cwd, ignore: ["z.ts"] })).toEqual([
    "node_modules/p/i.ts",
    "src/a.md",
    "src/a.ts",
  ]);
});
