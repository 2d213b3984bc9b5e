import { test } from "vitest";
import { expectEach, expectOnly } from "../../../tests/support/pretend-disk.ts";
import { isAbsolute, isWithin, lastPart, tidy, withHome } from "./paths.ts";

test("a path is absolute from a root or a drive", () => expectOnly(isAbsolute, ["/a", "C:/a"], ["a/b", "1:/a", "C:a"]));

test("only a leading ~ of its own is the home folder", () => {
  expectEach((path) => withHome(path, "/home"), { "~": "/home", "~/a": "/home/a", "~a": "~a", "a/~/b": "a/~/b" });
});

test("dots and spare slashes do not change where a path leads", () => {
  expectEach(tidy, { "/a//./b/../c/": "/a/c", "/../a": "/a", "C:/a/..": "C:/" });
  expectEach(lastPart, { "/a/b/": "b", "/": "" });
});

test("a folder holds itself and what is below it, and not its namesakes", () => {
  expectOnly((path) => isWithin(path, "/a"), ["/a", "/a/b"], ["/ab", "/", "/b/a/"]);
  expectOnly((path) => isWithin(path, "/"), ["/", "/a"]);
});
