import { expect, test } from "vitest";
import { actionsIn, expectEach, expectOnly, isUnknown } from "../../../tests/support/pretend-disk.ts";
import { changesFiles, gitFolders, hasNoSubcommands, isInterpreter, onlyReads, programOf } from "./programs.ts";

const first = (line: string) => actionsIn(line)[0];

test("a program is known by its name, however it is reached", () => {
  expectEach((value) => programOf({ value }), { "/usr/bin/GIT.exe": "git", "a.exe.sh": "a.exe.sh" });
  expect(programOf(undefined)).toBe("");
});

test("a command only reads if its program, its path and its options all say so", () => {
  expectOnly(
    (line) => onlyReads(first(line)),
    ["cat a", "which a", "/bin/cat a", "/usr/bin/cat a", "git log", "find . -name a-ok", "sed -n 1,20p a-b"],
    [
      ...["make", "./cat a", "c/bin/at a", "A=1 cat a", "rg --pre x", "git", "git push", "git -C log push"],
      ...["find . -delete", "find . -ok rm", "find . -exec rm", "make -n 1p", "sed -i 1p a", "sed -n"],
      ...["sed -n 1pw a", "sed -n w1p a", "sed -n 1p a -i", "sed -n 1p *"],
    ],
  );
});

test("a command changes files if its program or its subcommand does", () => {
  expectOnly(
    (line) => changesFiles(first(line)),
    ["rm a", "unlink a", "sed -i x a", "find . -delete", "git rm a", "git mv a b", "git -C a --git-dir b clean"],
    [
      "make rm",
      "sed -n 1p a",
      "find . -name a",
      "git",
      "git rmx",
      "git perm",
      "git -C rm log",
      "git --namespace rm log",
    ],
  );
});

test("an option that runs another program makes a command unknown", () => {
  expectOnly(
    isUnknown,
    [
      ...["ext-diff", "upload-pack=x", "receive-pack=x", "exec=x", "config-env=x", "open-files"].map(
        (option) => `git x --${option}`,
      ),
      ...[
        "git grep -Ox",
        "sort --compress-program=x",
        "rg --pre=x",
        "rg --hostname-bin x",
        "tar -I x",
        "tar --to-command=x",
      ],
      ...["git rebase -ix make", "git rebase main -x make", "git -c user.a=1 -c a.user.b=1 x", "git -c"],
    ],
    [
      ...["git log a-O", "git log -- --ext-diff", "sort a--co", "rg --pretty", "rg a--pre", "tar a-I", "toString -I"],
      ...[
        "git submodule foreachx",
        "git bisect runs",
        "git log 'rebase -x'",
        "git -c user.name=a x",
        "git commit -c a",
      ],
      ...["make -c a", "make bisect run"],
    ],
  );
});

test("so does a word that may turn out to be such an option", () => {
  expectOnly(
    isUnknown,
    [
      "rg $x",
      "rg a$x",
      'rg "$x"',
      'rg "--pr$x"',
      'rg -- "$x"',
      ...["diff", "log", "show", "grep"].map((name) => `git ${name} "$x"`),
    ],
    ['rg "a$x"', "rg *", "ls $x", 'git commit -m "$x"', 'git logs "$x"', 'git reflog "$x"'],
  );
});

test("a file that an option names is written", () => {
  expectEach(
    (line) =>
      actionsIn(line)
        .flatMap(({ path }) => path?.value ?? [])
        .join(),
    {
      "git diff --output=a --output b --outputs c d--output e": "a,b",
      "sort -o a -ruob --output=c --out d e-o f": "a,b,c,d",
      "sort -o": "",
      "find . -fprint a -fprintf b -fprint0 c -fls d -flsx e x-fls f": "a,b,c,d",
    },
  );
});

test("git moves through each folder that its own -C names", () => {
  expectEach(
    (line) =>
      gitFolders(first(line).words)
        .map(({ value }) => value)
        .join(),
    {
      "git -C a --no-pager -C b commit -C c": "a,b",
      "make -C a": "",
    },
  );
});

test("interpreters, and programs with no subcommand, are told by their whole name", () => {
  const interpreters = "python python3.12 ruby node nodejs awk gawk vi vim sed ssh psql find".split(" ");
  expectOnly(isInterpreter, interpreters, ["pythonic", "unused", "git"]);
  expectOnly(hasNoSubcommands, ["cat", "rm", "curl"], ["git", ""]);
});
