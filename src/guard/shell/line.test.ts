import { describe, expect, test } from "vitest";
import { actionsIn, expectEach, expectOnly, isUnknown } from "../../../tests/support/pretend-disk.ts";

describe("the folders that a write may land in", () => {
  /** `?` is a folder that cannot be known. The folders a, a/b and b are there, and x and y are not. */
  function foldersOf(line: string): string {
    const { folders } = actionsIn(line).find(({ sort }) => sort === "write");
    return folders
      .map((folder) => folder ?? "?")
      .sort()
      .join(" ");
  }
  const are = (table) => () => expectEach(foldersOf, table);

  test(
    "follow a plain cd",
    are({
      "cd a; cd b; >f": "/app/a/b",
      "cd; >f": "/home",
      "cd -P a; >f": "/app/a",
      "cd -- a-; >f": "/app /app/a-",
      "cd a-P && >f": "/app/a-P",
      "pushd a && >f": "/app/a",
      "{ cd a; }; >f": "/app/a",
      "{ cd a; >f; }": "/app/a",
      "cd link/.. && >f": "/app /far",
      "cdx a; abcd a; >f": "/app",
      "git -C a -C b diff --output=f": "/app/a/b",
    }),
  );

  test(
    "are unknown after any other",
    are({
      "cd - && >f": "?",
      "cd -Px && >f": "?",
      "cd a b && >f": "?",
      "cd a -P && >f": "?",
      "cd a* && >f": "?",
      "popd a && >f": "?",
      "pushd && >f": "?",
      "pushd +1 && >f": "?",
      "cd $x && cd a && >f": "?",
      "cd $x && cd /far && >f": "/far",
      "cd x || popd && >f": "/app/x ?",
      "cd x || cd $y && cd a && >f": "/app/x/a ?",
      "cd $x; >f": "/app ?",
    }),
  );

  test(
    "include the old one if the cd may fail",
    are({
      "cd x; >f": "/app /app/x",
      "ls; A=1; cd a; >f": "/app/a",
      "make; cd a; >f": "/app /app/a",
      "A=$(make) cd a; >f": "/app /app/a",
      "cd a <in; >f": "/app /app/a",
      "cd a 2>&1 || >f": "/app /app/a",
      "{ cd a; } <in && >f": "/app /app/a",
      "cd x; cd b; >f": "/app /app/b /app/x /app/x/b",
      "for i in 1; do :; done; cd a; >f": "/app /app/a",
      "f() { :; }; cd a; >f": "/app /app/a",
    }),
  );

  test(
    "depend on which commands succeeded",
    are({
      "cd x && ls; >f": "/app /app/x",
      "cd x || exit 12; >f": "/app/x",
      "cd x || cd y && >f": "/app/x /app/y",
      "if ls; then cd a; fi; >f": "/app /app/a",
      "if cd a; then >f; fi": "/app /app/a",
      "exit; >f": "?",
      "exit 12; >f": "?",
      "exit 1 2; >f": "/app",
      "exit 1x; exit x1; >f": "/app",
    }),
  );

  test(
    "do not follow a cd in another process",
    are({
      "(cd a); >f": "/app",
      "cd a & >f": "/app",
      "cd a | ls; >f": "/app",
      "echo $(cd a) <(cd a); >f": "/app",
      "sudo cd a; xtime cd a; >f": "/app",
      "ls | ls | cd a; >f": "/app /app/a",
      "command cd a; >f": "/app /app/a",
      "builtin cd a; >f": "/app /app/a",
    }),
  );

  test(
    "are unknown in and after a loop that moves, and in a function if anything does",
    are({
      "while ls; do >f; cd a; done": "/app ?",
      "for ((;;)); do >f; cd a; done": "/app ?",
      "select i in 1; do >f; cd a; done": "/app ?",
      "for i in 1; do cd a; done; >f": "/app /app/a ?",
      ">f; while ls; do cd a; done": "/app",
      "while ls; do (cd a); sudo cd a; >f; done": "/app",
      "f() { >f; }; (cd a; f)": "/app ?",
      "f() { >f; }; f": "/app",
      ">f; f() { :; }; cd a": "/app",
    }),
  );

  test("are given up after too many moves or too many choices", () => {
    expect([64, 65].map((count) => foldersOf(`${"cd /app;".repeat(count)} >f`))).toEqual(["/app", "?"]);
    const choices = (count) =>
      foldersOf(`${Array.from({ length: count }, (_, at) => `cd /${at};`).join("")} >f`).split(" ");
    expect([choices(7).length, choices(7).includes("?")]).toEqual([8, false]);
    expect([choices(10).length, choices(10).includes("?")]).toEqual([9, true]);
  });
});

test("a redirect writes a file, unless it reads, copies a descriptor or discards", () => {
  expectOnly(
    (line) => actionsIn(line).some(({ sort }) => sort === "write"),
    [
      ">a",
      "ls >>a",
      "ls <>a",
      "ls &>a",
      "ls >1",
      "ls >&a1",
      "ls >&1a",
      "{ ls; } >a",
      "ls >a<(ls)",
      "ls >/dev/stdout.a",
      "ls >a/dev/stdout",
    ],
    [
      "ls <a",
      "ls <&a",
      "ls >&12",
      "ls >&1-",
      "ls >&-",
      "ls >/dev/null",
      "ls > >(cat)",
      "ls >/dev/stdout",
      "ls >/dev/stderr",
    ],
  );
});

test("the standard output is a file if the line, or its wrapper, may have put one there", () => {
  expectOnly((line) => actionsIn(line).some(({ path }) => path), ["ls 1<a >/dev/stdout", "sh -c 'ls >/dev/stdout'"]);
});

test("a line cannot be known if it opens a connection, makes a link to write through, or does not parse", () => {
  expectOnly(
    isUnknown,
    ["ls >/dev/udp/a/1", "ls >&'$x'", "ln a b; >c", "ls 'a", "ls a\0", "$x", "rm a $x", 'rm "$x"'],
    ["ls <a/dev/tcp/b", "ls >&a", "ls >'$x'", "ln a b; ls", "rm *", "ls $x", ""],
  );
});

test("a function cannot be known if it changes folder, or replaces a builtin that is followed", () => {
  const replacing = (names: string) => names.split(" ").map((name) => `${name}() { :; }`);
  expectOnly(isUnknown, ["f() { cd a; }", ...replacing("cd exit command builtin")], replacing("cdx abcd"));
});

test("a loop's variable is an assignment, unless its name means nothing to other programs", () => {
  expectOnly(
    (name) => actionsIn(`for ${name} in a; do :; done`)[0].assignments[0]?.value === `${name}=*`,
    ["PATH", "Ab", "aB", "path", "http_proxy", "npm_config"],
    ["a", "file_2", "F", "_", "paths", "a_proxy_b", "my_npm_a"],
  );
});

test("each action quotes its own part of the line", () => {
  expectEach((line) => actionsIn(line).map(({ sort, text }) => `${sort} ${text}`), {
    "a=1; ls  $(pwd) >f": ["run a=1", "run ls  $(pwd) >f", "run pwd", "write >f"],
    "sh -c 'a b'; c": ["run sh -c 'a b'", "run a b", "run c"],
    "ls `a \\`b\\``": ["run ls `a \\`b\\``", "run a `b`", "run b"],
    "f() { a; }; for AB in 1; do b; done": ["run f()", "run a", "run for AB", "run b"],
    "a | b | c | d": ["run a", "run b", "run c", "run d"],
    "ls >$(a)": ["run ls >$(a)", "write >$(a)", "run a"],
    "ls \0": ["other ls \0", "run ls \0"],
  });
});

test("a command is given its here-documents, and the whole line if it changes files that it does not name", () => {
  expectEach((line) => actionsIn(line).findLast(({ sort }) => sort === "run").input, {
    "cat <<END <<<b <c\na\nEND": ["a\n", "b"].map((value) => ({ kind: "literal", value })),
    ">a; ls | xargs rm": [{ kind: "glob", value: ">a; ls | xargs rm" }],
  });
});

test("a line is followed through many commands, but only so many wrappers and so deep", () => {
  const nested = (depth) => `${"( ".repeat(depth)}ls${" )".repeat(depth)}`;
  expectOnly(
    isUnknown,
    [`${"nice ".repeat(17)}ls`, nested(100)],
    [`${"nice ".repeat(16)}ls`, nested(20), "a;".repeat(201)],
  );
});
