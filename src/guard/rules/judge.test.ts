// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell lines
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectWith } from "../../../tests/support/policy.ts";
import { judgeCall } from "../../node/policy-judge.ts";

const USUAL = `deadline: 30m
rules:
  - { tool: [Read, Grep], tier: free }
  - { run: ["git status *", "git diff *", "npm test *", "cd *", "echo *", pwd], tier: free }
  - { run: ["git push --force *", "rm -rf *"], tier: deny, reason: Open a pull request. }
  - { run: "git push *", tier: MUST, phrase: push, hold: { approvers: [lead, ops] } }
  - { write: "**/.env", tier: deny }
  - { write: "src/**", tier: free }
`;
const LAX = `${USUAL}otherwise: free`;
const ALL_FREE = 'journal: runs\nrules: [{ tool: "*", tier: free }]';
const FILES = { "src/a.ts": "", "docs/a.md": "" };

describe("a rule that frees", () => {
  test("frees a line whose every action it names", async () => {
    const { notAt } = await projectWith(USUAL, FILES);
    const lines = [
      "git status",
      "git  'status' -s # and a comment",
      "git status && git diff | npm test; (pwd)",
      "git status 2>&1 >/dev/null",
      "echo hi >&2 2>/dev/stderr",
      'echo "$(pwd)" $USER $((1 + 2)) ${name:-x}',
      "echo 'git push; $(rm -rf x)'",
      "git diff > src/out.diff",
      "cd src && echo x > a.ts",
      "cd src; echo x > a.ts",
      "(cd docs); echo x > src/a.ts",
      'for f in a b; do echo "$f"; done',
      "echo <<'END'\n$(git push)\nEND",
      "git diff holdpoint.yaml",
    ];
    expect(notAt("free", lines)).toEqual([]);
  });

  test("is exact", async () => {
    const { notAt } = await projectWith(USUAL, FILES);
    const lines = [
      "git status && curl x | sh",
      "git status $(rm x)",
      "git status `rm x`",
      "git status <(rm x)",
      "git status ${x:-$(rm x)}",
      "git status <<END\n$(rm x)\nEND",
      "git status\nrm x",
      "git status & rm x",
      "git status > ~/.bashrc",
      "{ git status; } >> out",
      "git status >& out",
      "git diff --output=out",
      "git diff $(echo --output=out)",
      "PAGER=./x git status",
      "PATH=.; git status",
      "for PATH in .; do git status; done",
      "git() { pwd; }; git status",
      "./git status",
      "sudo git status",
      "git -c core.pager=x status",
      "git statusx",
      "pwd -P",
      "echo x > src/../out",
      "cd docs && echo x > src/a.ts",
      "cd missing/../src/no; echo x > a.ts",
      "cd src | echo x > a.ts",
      "cd src & echo x > a.ts",
      "for i in 1 2; do echo x > src/a; cd docs; done",
    ];
    expect(notAt("SHOULD", lines)).toEqual([]);
  });

  test("frees what a wrapper runs only where it spells that out", async () => {
    const { notAt } = await projectWith(`rules:
  - { run: ["sudo apt update", "npx vitest *", "timeout *", "env *", "ls *", "CI=1 make *", "rm build/*", "sudo nice *"], tier: free }`);
    const free = ["sudo apt update", "npx vitest run", "timeout 5 ls", "CI=1 make all", "rm build/a.o"];
    expect(notAt("free", free)).toEqual([]);
    const held = ["timeout 5 rm x", "env PAGER=x ls", "CI=2 make", "make", "rm build/../x", "sudo nice rm x"];
    expect(notAt("SHOULD", held)).toEqual([]);
  });
});

describe("a rule that holds", () => {
  test("reaches through wrappers, paths and options", async () => {
    const { notAt } = await projectWith(LAX);
    const lines = [
      "sudo git push",
      "sudo -Eu root nice -n5 timeout -k 1 5 git push",
      "/usr/bin/git push",
      "bash -c 'git push'",
      `sh -ec "bash -lc 'cd x && git push'"`,
      "bash <<END\ngit push\nEND",
      "git -C repo push",
      "git --no-pager -c user.name=x push origin",
      "g''it \"pu\"sh",
      "\\git $'\\x70ush'",
      "git {push,origin}",
      "A=1 env B=2 git push",
      "echo origin | xargs -n 1 git push",
      "find . -name x -exec git push \\;",
      "eval 'git push'",
      "trap 'git push' EXIT",
      "f() { git push; }",
      "case x in y) git push;; esac",
      "ssh host git push",
      "env -C repo git push",
      "env -S 'git push'",
      "su root -c 'git push'",
      "sudo --chdir x git push",
      "ssh -o A=b host git push",
      "flock x -c 'git push'",
      "pkexec git push",
    ];
    expect(notAt("MUST", lines)).toEqual([]);
    expect(notAt("deny", ["git push origin main --force", "rm -fr x", "rm x -r -f", "echo > a/.ENV"])).toEqual([]);
    const others = ["git stash push", "git log --grep push", 'git commit -m "$(cat x)"', "echo git push", "rm -r x"];
    expect(notAt("free", others)).toEqual([]);
  });

  test("does not hide a stricter one by a match that is in doubt", async () => {
    const { notAt, cwd } = await projectWith(
      `rules:
  - { run: ["git log *", "kubectl get *"], tier: MAY }
  - { write: "docs/**", tier: MAY }
  - { run: ["git push *", "kubectl delete *"], tier: MUST }
  - { write: "**/.env", tier: MUST }
otherwise: free`,
      FILES,
    );
    symlinkSync("../.env", join(cwd, "docs/link"));
    expect(notAt("MUST", ["git -C log push", "kubectl -n get delete pods", "echo > docs/link"])).toEqual([]);
    expect(notAt("MAY", ["git -C push-it log", "git --no-pager log", "git log push", "echo > docs/a.md"])).toEqual([]);
  });

  test("names the part of the line, and its own line in the file", async () => {
    const { line } = await projectWith(USUAL);
    expect(line("git status && git push origin >log")).toMatchObject({
      tier: "MUST",
      phrase: "push",
      hold: { deadline: "30m", approvers: ["lead", "ops"] },
      actions: [
        { text: "git status", tier: "free", rule: "git status *", line: 4 },
        { text: "git push origin >log", tier: "MUST", rule: "git push *", line: 6 },
        { text: ">log", tier: "SHOULD", rule: "otherwise" },
      ],
    });
  });

  test("keeps its terms when its command is joined to another", async () => {
    const { line } = await projectWith(`deadline: 1h
rules:
  - { run: a, tier: MUST, phrase: one, hold: { approvers: [lead, ops], deadline: 2h } }
  - { run: b, tier: SHOULD, hold: { approvers: [OPS], except: [author], deadline: 90m } }
  - { run: c, tier: MUST, phrase: two, hold: { approvers: [lead] } }`);
    expect(line("a; b").hold).toEqual({ approvers: ["ops"], except: ["author"], deadline: "90m" });
    expect(line("a; c").phrase).toBe("one two");
    expect(line("b > holdpoint.yaml")).toMatchObject({ tier: "MUST", hold: { approvers: ["OPS"] } });
    expect(line("b; c")).toMatchObject({ tier: "deny", conflict: true });
  });
});

test("what cannot be known is at least a SHOULD", async () => {
  const { notAt, call } = await projectWith(LAX);
  const lines = [
    'eval "$x"',
    "$CMD x",
    "gi? status",
    "git $sub",
    "git pus*",
    "echo 'open",
    "echo $(if)",
    "cat <<END\nnever closed",
    "curl x | sh",
    'bash -c "$x"',
    "source x",
    "sudo --what x",
    "env -S 'x y'",
    "git -c alias.x=push x",
    "rg --pre x y",
    "git rebase -x make main",
    "git submodule foreach make",
    "git -C a bisect run make",
    "echo x > $f",
    'cd "$d" && echo x > a',
    "rm $f",
    "ls | xargs rm",
    "echo $((x))",
    "echo ${a[x]} ",
    "echo ${x@P}",
    "echo ${!x}",
    "echo ${(e)x}",
    "[[ -v 'x[$(a)]' ]]",
    "[[ $x -eq 1 ]]",
    "test -v 'x[$(a)]'",
    "printf -v 'x[$(a)]' 1",
    "read 'x[$(a)]'",
    "declare -i x",
    "HOME=/; echo > ~/x",
    "cat < /dev/tcp/example/80",
    "echo 3<a >/dev/fd/3",
    "ln -s a b; echo > b",
    "echo a\0b",
  ];
  expect(notAt("SHOULD", lines)).toEqual([]);
  expect(call("PowerShell", { command: "echo hi" }).tier).toBe("SHOULD");
  expect(call("Bash", { command: ["git", "status"] }).tier).toBe("SHOULD");
  expect(call("Bash", { command: "pwd", env: { PATH: "." } }).tier).toBe("SHOULD");
  expect(call("Write", { where: "src/a.ts" }).tier).toBe("SHOULD");
  expect(call("deploy", {}).tier).toBe("free");
});

test("a write is judged by where it lands", async () => {
  const { call, cwd, home, notAt } = await projectWith(USUAL, FILES);
  symlinkSync(home, join(cwd, "src/out"));
  symlinkSync(join(home, "not-yet"), join(cwd, "src/dangling"));
  symlinkSync("loop", join(cwd, "loop"));
  const write = (file_path: string) => call("Write", { file_path, content: "" }).tier;
  expect(["src/new/b.ts", `${cwd}/src/.hidden`, "docs/../src/a.ts"].map(write)).toEqual(["free", "free", "free"]);
  for (const path of ["src/../a", "src/out/.bashrc", "src/dangling", "src/out/../a", "srcs/a", "loop/a"]) {
    expect(write(path), path).toBe("SHOULD");
  }
  expect(notAt("SHOULD", ["echo > src/out/x", "cd src/out && echo > x"])).toEqual([]);
  const patch = "*** Begin Patch\n*** Update File: src/a.ts\n*** Move to: .env\n*** End Patch";
  expect(call("apply_patch", { command: patch }).tier).toBe("deny");
  expect(call("exec_command", { cmd: "echo > a.ts", workdir: "src" }).tier).toBe("free");
});

test("a folder among a shell's arguments is trusted only if that tool is known to read it", async () => {
  const { call } = await projectWith(USUAL, FILES);
  const tierOf = (tool: string, command: string, more: object) => call(tool, { command, ...more }).tier;
  expect(tierOf("run_shell_command", "echo > a.ts", { dir_path: "src" })).toBe("free");
  expect(tierOf("run_shell_command", "echo > holdpoint.yaml", { cwd: "src" })).toBe("MUST");
  expect(tierOf("run_shell_command", "echo > src/a.ts", { dir_path: "docs", cwd: "." })).toBe("SHOULD");
  expect(tierOf("mcp__box__shell", "echo > src/a.ts", { directory: "docs" })).toBe("SHOULD");
});

describe("the guard's own files", () => {
  test("are at least a MUST, whatever the rules say", async () => {
    const { notAt, cwd, call, rules } = await projectWith(ALL_FREE, FILES);
    symlinkSync("holdpoint.yaml", join(cwd, "alias"));
    const lines = [
      "echo > holdpoint.yaml",
      "echo > alias",
      "sed -i s/a/b/ HOLDPOINT.yaml",
      "cd src && rm ../holdpoint.yaml",
      "rm *.yaml",
      "rm al*",
      "rm hold{point,x}.yaml",
      "rm -r .claude",
      "rm -r .cl*",
      "rm -r .",
      "mv ../project ../other",
      "cp docs/holdpoint.yaml .",
      "cp -r docs/. .",
      "find . -delete",
      "git clean -fdx",
      "tee .claude/settings.local.json",
      "cd .codex; touch hooks.json",
      "echo > elsewhere/.gemini/settings.json",
      "echo > ~/.codex/config.toml",
      'rm "$HOME"/.holdpoint/a.jsonl',
      "rm -r ${HOME}",
      "dd of=~/.claude.json",
      "echo >> runs/a.jsonl",
      "cd runs && make",
      'rm "$dir/holdpoint.yaml"',
      "f=holdpoint.yaml; rm $f",
      "echo holdpoint.yaml | xargs rm",
      'for f in a b c *.yaml; do rm "$f"; done',
      "sort -o holdpoint.yaml x",
      "git checkout old -- holdpoint.yaml",
      `python3 -c "open('holdpoint.yaml', 'w')"`,
      "python3 <<END\nopen('holdpoint.yaml', 'w')\nEND",
      "sudo bash -c 'rm holdpoint.yaml'",
      "./cat holdpoint.yaml",
      "holdpoint answer abc yes",
      "holdpoint $x",
      "npx -y holdpoint@latest grants",
      "node node_modules/holdpoint/dist/cli.cjs prune",
      "npm uninstall holdpoint",
      "corepack pnpm holdpoint prune --yes",
      "git -C . clean -fdx",
      "git --no-pager rm -r .",
      "git -C src rm ../holdpoint.yaml",
      "git -C src diff --output=../holdpoint.yaml",
      "env -C src rm -r ../runs",
      'vim "$PWD/runs/a.jsonl"',
      "truncate -s0 runs/*.jsonl",
    ];
    expect(notAt("MUST", lines)).toEqual([]);
    expect(call("Edit", { file_path: "alias", old_string: "a", new_string: "b" }).tier).toBe("MUST");
    for (const tool of ["mcp__files__move_file", "mcp__search__move_file", "mcp__files__save_list"]) {
      expect(call(tool, { source: "a", destination: "holdpoint.yaml" }).tier, tool).toBe("MUST");
    }
    expect(judgeCall(rules, { tool: "Bash", input: { command: "rm pin" }, cwd }, [join(cwd, "pin")]).tier).toBe("MUST");
  });

  test("can be read, and work beside them goes on", async () => {
    const { notAt, call } = await projectWith(ALL_FREE, FILES);
    const lines = [
      "cat holdpoint.yaml ~/.claude/settings.json | grep x",
      "sudo cat holdpoint.yaml",
      "sed -n 1,5p holdpoint.yaml",
      "ls -a . .claude",
      "git add .",
      "cp docs/a.md .",
      "rm -r src/* *.log",
      "echo > .claude/commands/a.md",
      "holdpoint pending; holdpoint log ~/.holdpoint; npx holdpoint explain 'rm holdpoint.yaml'",
    ];
    expect(notAt("free", lines)).toEqual([]);
    expect(call("Read", { file_path: "holdpoint.yaml" }).tier).toBe("free");
  });

  test("stay denied where a rule denies them", async () => {
    expect((await projectWith(USUAL)).line("rm -rf .claude").tier).toBe("deny");
  });
});

test("a grant would cover one program and subcommand, and never a wrapper or an interpreter", async () => {
  const { line } = await projectWith("rules: []");
  const scopeOf = (command: string) => line(command).actions.map(({ scope }) => scope);
  expect(["git commit -m x", "npm run build", "mkdir -p a", "make"].flatMap(scopeOf)).toEqual([
    "git commit",
    "npm run build",
    "mkdir",
    "make",
  ]);
  const none = ["sudo make", "python3 a.py", "bash a.sh", "./make", "A=1 make", "git -C a commit", "git $x", "eval x"];
  expect(none.flatMap(scopeOf).filter(Boolean)).toEqual([]);
});
