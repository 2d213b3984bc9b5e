import { describe, test } from "vitest";
import { actionsIn, expectEach, expectOnly } from "../../../tests/support/pretend-disk.ts";
import { matchRun } from "./match-run.ts";
import { readRunPattern } from "./patterns.ts";

const rule = (tier: string, ...texts: string[]) => ({
  tier,
  run: texts.map((text) => readRunPattern(text, [], "/home")),
});

describe("a rule that frees", () => {
  test.each([
    ["*", ["ls", "A=1 ls $x"], []],
    ["ls a", ["ls a"], ["ls", "ls a b", "ls b", "A=1 ls a"]],
    ["A=1 B=2 ls *", ["A=1 B=2 ls", "A=1 B=2 ls a"], ["A=1 B=3 ls", "A=1 B=2 C=3 ls", "ls"]],
    ["A=1 *", ["A=1"], ["A=1 ls", "ls"]],
    ["rm a/*", ["rm a/b", "rm a/*", "rm a/b..c"], ["rm a/../b", "rm a/b*", 'rm "a/$x"', "rm a/$x", "rm"]],
    ["cd ../a", ["cd ../a"], []],
    ["sudo ls *", ["sudo ls", "sudo ls a"], ["sudo cat a"]],
    ["sudo *", [], ["sudo ls"]],
    ["sudo l? a", [], ["sudo ls a"]],
    ["sudo -u a? ls", ["sudo -u ab ls"], []],
    ["sudo nice ls", ["sudo nice ls"], []],
    ["sudo nice *", [], ["sudo nice ls"]],
    ["find . -exec ls ';'", ["find . -exec ls ';'"], []],
  ])("%s frees just the innermost commands that it spells out", (pattern, freed, others) => {
    expectOnly((line) => matchRun(rule("free", pattern), actionsIn(line).at(-1)).pattern, freed, others);
  });
});

describe("a rule that holds", () => {
  function reach(line: string, ...patterns: string[]): string {
    const { pattern, doubtful, maybe } = matchRun(rule("MUST", ...patterns), actionsIn(line)[0]);
    return doubtful && pattern ? "doubtful" : pattern ? "holds" : maybe ? "maybe" : "no";
  }

  test.each([
    ["*", { holds: ["ls", "A=1"] }],
    ["A=1 *", { holds: ["A=1", "B=2 A=1 ls"], maybe: ["A=$x ls *"], no: ["ls", "A=2 ls"] }],
    ["A=1 B=2 ls", { holds: ["B=2 A=1 ls"], no: ["A=1 ls", "A=1 B=2"] }],
    ["g?t *", { holds: ["git", "git -a b"], no: ["A=1"] }],
    [
      "git push *",
      {
        holds: ["git push", "git -C a push", "git --git-dir=a push", "git +x push", "git push -a push"],
        doubtful: ["git -C push log", "git -p push", "sudo -z a git push", "su -c 'a;  git push'"],
        maybe: ["git $x", 'git "$x"', "git pu*", "git -C a $x", "git -C a$x"],
        no: [
          "git",
          "git log push",
          "git --a=b log push",
          "git - push",
          "git a+ push",
          "git lo*",
          "git log $x",
          "sudo -u git push",
          "$x git push",
          "sudo -z ls",
        ],
      },
    ],
    ["git git *", { doubtful: ["git -C git"] }],
    ["git push", { holds: ["git push", "git push -f", "git push -o a"], no: ["git push origin"] }],
    [
      "git push origin main *",
      { holds: ["git push a origin b main"], maybe: ["git $x"], no: ["git push main origin", "git push origin"] },
    ],
    ["npm run:a-b *", { no: ["npm a run:a-b"] }],
    ["rm ./build/ *", { holds: ["rm build", "rm a ./build", "rm build/"], no: ["rm build/a", "rm a/./build"] }],
    ["rm a/b *", { holds: ["rm c a/b"], no: ["rm ab", "rm a/./b"] }],
    ["rm / *", { holds: ["rm /"], no: ["rm ''", "rm ./"] }],
    ["cat *.env *", { holds: ["cat a b.env"], maybe: ["cat a*", 'cat "a$x"'], no: ["cat a", "ls $x"] }],
    ["cat a.env *", { maybe: ["cat *.env"], no: ["cat '*.env' b*"] }],
    [
      "rm -rf *",
      {
        holds: ["rm -rf", "rm -v -rf a", "rm -vfr a", "rm -f a -r"],
        maybe: ["rm a$x", 'rm "$x"'],
        no: ["rm -r a", "rm -r af", "rm -r a-f", "rm -r -f=a", "rm -r --force", "rm -rf=a"],
      },
    ],
    [
      "a --force -b *",
      { holds: ["a -b --force", "a --force=c -b"], no: ["a -b", "a --force", "a -b --forced", "a -b -force"] },
    ],
    ["a -b1 *", { holds: ["a -b1"], no: ["a -b"] }],
  ])("%s reaches the commands that do, or may do, what it names", (pattern, expected) => {
    const table = Object.entries(expected).flatMap(([how, lines]) => lines.map((line) => [line, how]));
    expectEach((line) => reach(line, pattern), Object.fromEntries(table));
  });

  test("goes by the surest of its patterns", () => {
    expectEach((line) => reach(line, "git log *", "git push *", "make *"), {
      "git -C log a": "doubtful",
      "git -C log push": "holds",
      "git $x": "maybe",
    });
  });
});
