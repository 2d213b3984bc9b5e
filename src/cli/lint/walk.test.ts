import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/folder.ts";
import { textFiles } from "./walk.ts";

const walked = (folder, ...paths) =>
  Array.from(textFiles(paths.map((path) => join(folder, path))), ({ name }) => relative(folder, name)).sort();

const TREE = {
  ".gitignore": "*.log\r\n/top.md\nbuild/\nsrc/gen\nCase.md\n",
  "src/.gitignore": "!keep.log\n!build/\n/local.md\n",
  ...Object.fromEntries(
    [
      "a.md",
      "a.log",
      "top.md",
      "case.md",
      "mine.md",
      "build/a.md",
      "build/b.log",
      ".hidden/a.md",
      "src/top.md",
      "src/keep.log",
      "src/b.log",
      "src/local.md",
      "src/deep/local.md",
      "src/gen/a.md",
      "src/build/a.md",
      "src/build/a.log",
      "src/[x]/build/a.md",
    ].map((name) => [name, "text"]),
  ),
};

test("reads the files that git would, from the top or from a folder inside", () => {
  const folder = folderWith(TREE);
  const git = (...args) =>
    execFileSync("git", ["-c", "core.excludesFile=", "-c", "core.ignoreCase=false", ...args], {
      cwd: folder,
      encoding: "utf8",
    });
  git("init", "-q");
  writeFileSync(join(folder, ".git/info/exclude"), "mine.md\n");
  for (const path of [".", "src"]) {
    expect(walked(folder, path)).toEqual(git("ls-files", "-o", "--exclude-standard", path).trim().split("\n").sort());
  }
});

test("ignore files count outside a repository, and stop at the top of one", () => {
  const folder = folderWith({
    ".gitignore": "*.log",
    "a/b.log": "",
    "a/b.md": "",
    "repo/.git/HEAD": "",
    "repo/b.log": "",
  });
  expect(walked(folder, "a", "repo")).toEqual(["a/b.md", "repo/b.log"]);
});

test("a worktree has its repository's exclude file", () => {
  const folder = folderWith({
    "main/.git/info/exclude": "mine.md",
    "main/.git/worktrees/w/commondir": "../..\n",
    "w/.git": "gitdir: ../main/.git/worktrees/w\n",
    "w/mine.md": "",
    "w/a.md": "",
  });
  expect(walked(folder, "w")).toEqual(["w/a.md"]);
});

test("a path that is named is read even if ignored, and only once", () => {
  expect(walked(folderWith(TREE), "build", "a.log", "build/a.md")).toEqual(["a.log", "build/a.md"]);
});

test("passes over binary files, loops and broken links", () => {
  const folder = folderWith({ "a.md": "text", "logo.png": Buffer.from([137, 80, 0, 1]) });
  symlinkSync(".", join(folder, "loop"));
  symlinkSync("nowhere", join(folder, "broken"));
  expect(walked(folder, ".")).toEqual(["a.md"]);
});
