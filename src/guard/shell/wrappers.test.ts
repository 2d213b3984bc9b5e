import { describe, expect, test } from "vitest";
import { actionsIn, expectEach, expectOnly, isUnknown } from "../../../tests/support/pretend-disk.ts";

/** The commands that a line's wrappers run. */
const inner = (line: string) => actionsIn(line).filter(({ wrapper }) => wrapper);
const texts = (line: string) =>
  inner(line)
    .map(({ text }) => text)
    .join(" / ");

describe("the command inside a wrapper", () => {
  const findsIt = (wrappers: string[]) => () =>
    expectOnly((wrapper) => texts(`${wrapper} git push`) === "git push" && !isUnknown(`${wrapper} git push`), wrappers);

  test(
    "is found after the wrapper's options and operands",
    findsIt([
      ...["sudo -u a", "doas -u a", "env -u a", "command -p", "builtin", "exec -a a", "nohup", "noglob", "busybox"],
      ...["chronic", "unbuffer", "/usr/bin/time -f a", "nice -n 1", "ionice -c 1", "setsid -f", "stdbuf -o 0"],
      ...["caffeinate -t 1", "strace -e a", "timeout -k 1 5", "flock -w 1 a", "taskset -c 0", "chrt -f 1", "chroot a"],
      ...["unshare -n", "watch -n 1", "ssh -p 1 host", "npx -p a", "pnpx -y", "bunx -y", "uvx --from a", "npm exec -y"],
      ...["npm x", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bundle exec", "poetry run", "uv run --with a"],
    ]),
  );

  test(
    "is found however those options are written",
    findsIt([
      "sudo -EHu a",
      "sudo -Eua",
      "sudo --user=a",
      "sudo --user a",
      "sudo --",
      "nice -10",
      "env -",
      "env AB=1 C=2",
    ]),
  );

  test("is unknown after an option or a word that could shift it", () => {
    expectOnly(
      isUnknown,
      [
        "sudo -Ez ls",
        "nice -1x ls",
        "nice -x-1 ls",
        "nohup -p ls",
        "sudo -u $x ls",
        "sudo -u * ls",
        "flock a -x ls",
        "sudo -s",
        "ssh host",
      ],
      ['sudo -u "$x" ls', "env", "sudo -E"],
    );
  });

  test("gets the wrapper's variables, and the names that xargs or find would add", () => {
    expect(inner("env A=1 ./a=b")).toMatchObject([{ assignments: [{ value: "A=1" }], words: [{ value: "./a=b" }] }]);
    const words = (line) =>
      inner(line)[0]
        .words.map(({ kind, value }) => `${kind} ${value}`)
        .join(", ");
    expectEach(words, {
      "xargs -n 1 ls": "literal ls, split *",
      "xargs -I % ls a% %$x": "literal ls, computed a*, split **, split *",
      "xargs -I% ls %": "literal ls, computed *, split *",
      'xargs -I "$x" ls': "split *, split *",
      "find . -exec ls {} a \\;": "literal ls, computed *, literal a",
      "find . -exec ls {}.a +  {} +": "literal ls, computed *.a, literal +, computed *",
    });
  });

  test("runs in the folder that the wrapper names, or in one that cannot be known", () => {
    expectEach((line) => inner(line)[0].folders, {
      "sudo -D a ls": ["/app/a"],
      "env -Ca -S ls": ["/app/a"],
      "sudo ls": ["/app"],
      "chroot a ls": [undefined],
      "ssh host ls": [undefined],
      "find . -execdir ls ;": [undefined],
      "find . -exec ls ;": ["/app"],
    });
  });

  test("is read as a line where a shell would get it", () => {
    expectEach(texts, {
      "watch 'a; b' c": "a / b c",
      "ssh host 'a; b'": "a / b",
      "npx -c 'a; b' c": "a / b c",
      "eval 'a;' b": "a / b",
      "trap a EXIT": "a",
      'eval "a $x"': "a $-",
      "eval 'a *'": "a *",
      "su root -c a": "a",
      "fish -c a": "a",
      "sh -euo pipefail -c a b": "a",
      "sh <<< a": "a",
      "sudo sh <<< a": "sh / a",
      "sh -e script": "",
      "sh script <<< a": "",
      "sh /dev/stdin <<< a": "a",
      "fish <<< a": "a",
      eval: "",
    });
  });

  test("is not run by `command -v`, or by a find with no action", () => {
    expectEach(texts, {
      "command -v a": "",
      "command -V a": "",
      "command a-v": "a-v",
      "env -v a": "a",
      "find . -name a-exec -execs b": "",
      "find . -ok a \\; -okdir b \\; -exec c": "a / b / c",
    });
    expect(actionsIn("find . -name a")[0].ownWords).toBeUndefined();
  });
});

test("a shell is followed only if it reads Bash, with plain options, from a line or a file", () => {
  const opaque = "fish csh tcsh nu pwsh powershell cmd su runuser script parallel at batch nsenter pkexec".split(" ");
  expectOnly(
    isUnknown,
    [
      ...opaque.map((name) => `${name} a`),
      ...[
        "sh",
        "bash",
        "dash",
        "ash",
        "zsh",
        "ksh",
        "mksh",
        "sh -c",
        "sh -i -c a",
        "sh -ci a",
        "sh +e -c a",
        "sh -i-e -c a",
      ],
      ...[
        "sh -o posix -c a",
        "sh -o",
        'sh "$x"',
        "sh dev/stdin",
        "sh /proc/self/fd/0",
        'sh -c "ls $x"',
        "npx -c ls",
        "env -S ls",
      ],
    ],
    [
      "sh a-b.sh",
      "sh mydev/a",
      "sh --version",
      "bash --login --norc -lc ls",
      "sh -oe pipefail -c ls",
      "push",
      "shx",
      "sum",
      "cat",
      "find . -exec ls ;",
    ],
  );
});

test("a wrapper's own words leave out the command that it runs", () => {
  expectEach(
    (line) =>
      actionsIn(line)[0]
        .ownWords.map(({ value }) => value)
        .join(" "),
    {
      "timeout -k 1 5 ls a": "timeout -k 1 5",
      "sh -c ls a": "sh -c a",
      "find a -exec ls \\; -print": "find a -exec -print",
    },
  );
});
