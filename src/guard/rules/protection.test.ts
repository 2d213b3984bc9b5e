import { expect, test } from "vitest";
import { expectEach, expectOnly, pretendDisk } from "../../../tests/support/pretend-disk.ts";
import { pretendPolicy } from "../../../tests/support/pretend-policy.ts";
import { readLine } from "../shell/line.ts";
import { Protection } from "./protection.ts";

const LINKS = { "/app/alias": "/app/Policy.yaml", "/app/.gemini": "/far/gemini", "/app/runs/.in": "/far" };
const RULES = { file: "/app/Policy.yaml", journal: "/app/runs" };

function threatOf(
  line: string,
  { rules = RULES, cwd = "/app", files = ["/app/src/a"], more = ["/logs/a.jsonl"] } = {},
) {
  const disk = pretendDisk(files, LINKS);
  const protection = new Protection(rules, cwd, disk, more);
  return readLine(line, [cwd], disk)
    .map((action) => protection.threatOf(action))
    .find(Boolean);
}
const touches = (lines: string[], others: string[]) => () =>
  expectOnly((line) => threatOf(line) === "file", lines, others);

test("an agent's settings are protected in any folder, and the system's in theirs", () => {
  const settings = [
    ".claude .claude/settings.json .claude/settings.local.json .claude/hooks/a .claude.json .codex .codex/hooks.json",
    ".codex/config.toml .codex/hooks/a .gemini/settings.json .gemini/trustedFolders.json .gemini/trusted_hooks.json",
    ".gemini/.env .gemini/hooks/a .holdpoint/a",
  ].flatMap((names) => names.split(" ").map((name) => `/other/${name}`));
  const system = [
    "/etc/claude-code",
    "/etc/codex",
    "/etc/gemini-cli",
    "/Library/Application Support/ClaudeCode",
    "/Library/Application Support/GeminiCli",
  ];
  expectOnly(
    (path) => threatOf(`>'${path}'`),
    [...settings, ...system.map((folder) => `${folder}/a`), "/far/gemini/settings.json"],
    ["/other/.claude/commands/a", "/other/a.claude.json", "/other/.claude.json5", "/etc/other", "/far/gemini/other"],
  );
});

test(
  "a journal is protected with its locks, and by the name of a link inside it",
  touches(
    [">runs/a", ">runs/.in/a", ">/logs/a.jsonl", ">/logs/a.jsonl.lock"],
    [">runs.a", ">/logs/a.jsonlx", ">/logs", ">."],
  ),
);

test("a journal's URL is no path, and the folder that a call is made in has its settings protected", () => {
  expect(threatOf("rm -r /postgres:/host", { rules: { ...RULES, journal: "/postgres://host" } })).toBeUndefined();
  expect(threatOf("rm -r .", { cwd: "/other" })).toBe("file");
});

test(
  "a folder that holds our files may be named, but not changed",
  touches(
    ["rm -r /app", "rm -r /ap*", "chmod 0 /logs", "mv /app /b"],
    ["make /app", "make /ap*", "rm --from=/app a", "rm ''", "/app/../../rm a", 'rm -r "/app/$x"'],
  ),
);

test(
  "a file may be copied beside ours, but not onto one",
  touches(
    [
      ...["cp", "mv", "ln", "install", "rsync"].map((program) => `${program} /b/policy.yaml .`),
      ...[
        "cp /b/*.yaml .",
        "cp a /b/runs . -v",
        "rsync /b/ .",
        "cp /b/Policy.yaml /ap*",
        "cp /b/logs /",
        "cp .",
        "rm a .",
        "rmdir a .",
      ],
      ...["-t", "-vT", "--target-directory", "--no-target-directory", "--delete", "--parents", "--relative"].map(
        (option) => `cp ${option} a .`,
      ),
    ],
    ["cp /b/a .", "cp -v /b/a-t . -f", "cp /b/*.md .", "mv a b .", "cp /b/'*' ."],
  ),
);

test(
  "find and git clean change the folder that they start from",
  touches(
    ["find -delete", "find -name a -delete", "git clean", "git -p clean -f -d"],
    ["find src -delete", "git clean -f src", "git rm -f", "rm -f a", "find -exec ls ;", "git stash"],
  ),
);

test(
  "a name counts inside a word, a variable or a here-document",
  touches(
    [
      ...[
        "make --in=alias",
        "make -oalias",
        "A=alias make",
        "make <<<alias",
        "make --in=~/.holdpoint",
        "make 'a $HOME/.holdpoint'",
      ],
      ...[
        "make --in=Pol*",
        "make 'a b c d e f g h i ./POLICY.yaml'",
        "make 'a b c d e f g h runs/i'",
        "make 'a b c d e f g alias'",
      ],
      "make 'a b c d e f g h i '*.yaml",
    ],
    ["make a-oalias", "make '--in=Pol*'", "sudo cat <<<alias", "make 'a ~runs'"],
  ),
);

test(
  "a path of which only the end is known counts by that end",
  touches(
    [
      'make "$x/policy.yaml"',
      'make "$x/.claude/hooks"',
      'make "$x/a/$y/runs"',
      "cd $x && make POLICY.yaml",
      "cd $x && make .Claude.json",
    ],
    ['make "$x/a"', 'make "$x"runs', "cd $x && make runs", 'cd $x && make "$y/runs"', 'make "$x"'],
  ),
);

test(
  "a glob counts by the names that it may stand for, whether or not ours are there yet",
  touches(
    ["make Pol*", "make ali?s", "make /*/runs", "make /home/.h*", "make ./src/../r*/a"],
    ["make /home/*", "make src/*", "make *.md", "make '*'"],
  ),
);

test("a glob with too many matches to check counts", () => {
  const files = Array.from({ length: 5001 }, (_, at) => `/many/${at}`);
  expect(threatOf("make /many/*", { files })).toBe("file");
});

test("the holdpoint command may only be used to look", () => {
  expectOnly(
    (line) => threatOf(line) === "command",
    [
      ...[
        "holdpoint",
        "holdpoint x",
        "holdpoint logs",
        "holdpoint blog",
        "holdpoint log$x",
        "bin/holdpoint.cmd x",
        "holdpoint@1.2 x",
      ],
      ...["node", "npm", "pnpm", "yarn", "bun", "deno"].map((program) => `${program} a holdpoint`),
      ...["make 'holdpoint  answer'", "make holdpoint answer", "make <<<'holdpoint token'"],
    ],
    [
      "holdpoint render",
      "npm a holdpoint log",
      "npm a",
      "myholdpoint x",
      "holdpoints x",
      "make holdpoint",
      "nodes holdpoint",
      "anode holdpoint",
    ],
  );
});

test("a call that cannot be read is searched for both", async () => {
  const { call } = await pretendPolicy({ otherwise: "free" });
  expectEach((text) => call("Write", { a: "b", text }).actions[0].cause, {
    "holdpoint answer": "holdpoint-command",
    "del holdpoint.yaml": "protected-file",
    "/app": "unknown",
  });
});

test("so is a piece of a line that cannot be read", () => {
  expect(threatOf("((alias))")).toBe("file");
});

test("the home folder is filled in inside a word too", () => {
  const lines = ["make --in=~/pin", "make 'a $HOME/pin'"];
  expectOnly((line) => threatOf(line, { more: ["/home/pin"] }), lines, ["make --in=a~/pin"]);
});
