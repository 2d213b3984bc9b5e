import { test } from "vitest";
import { actionsIn, expectEach, expectOnly } from "../../../tests/support/pretend-disk.ts";
import { commandScopeOf } from "./command-scope.ts";

const scopeOf = (line: string) => commandScopeOf(actionsIn(line)[0]);

test("a grant covers a program with its subcommand, and a runner with its script", () => {
  expectEach(scopeOf, {
    "g++ a.c b.c": "g++ a.c",
    "npm run-script test:unit a": "npm run-script test:unit",
    "cargo rerun a": "cargo rerun",
    "cargo runs a": "cargo runs",
    "git fix": "git fix",
    "git xs": "git xs",
    readelf: "readelf",
    thread: "thread",
  });
});

test("no grant covers a command that could stand for any other", () => {
  expectOnly(
    (line) => scopeOf(line) === undefined,
    [
      ...["export a", "declare a", "typeset a", "local a", "readonly a", "read a", "unset a", "f() { :; }", ">a"],
      ...[
        "docker exec a",
        "a dlx b",
        "a x b",
        "a eval b",
        "nix shell a",
        "bin/make",
        "git a*",
        "git 'a b'",
        "npm run -s a",
      ],
      ...["git log --ext-diff", "nice make"],
    ],
  );
});
