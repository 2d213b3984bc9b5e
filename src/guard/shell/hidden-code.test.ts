// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell lines
import { describe, test } from "vitest";
import { expectOnly, isUnknown } from "../../../tests/support/pretend-disk.ts";

const unknown = (lines: string[], known: string[]) => () => expectOnly(isUnknown, lines, known);
const each = (names: string, line: (name: string) => string) => names.split(" ").map(line);

describe("a line cannot be known if it", () => {
  test(
    "does arithmetic on anything but numbers",
    unknown(
      [
        "echo $((x1))",
        "echo $((1x))",
        "((x))",
        "echo $(($(pwd)))",
        "echo $(($x))",
        "a[x]=1",
        "a=(1 [x]=2)",
        "(())",
        "echo $(())",
      ],
      [
        "echo $((10 + -2))",
        "((1 + 2))",
        "echo $(($? + $#))",
        "a[ 12 ]=1",
        "a[${#list[@]}]=1",
        "a[${#xy}]=1",
        "a=(1 2)",
      ],
    ),
  );

  test(
    "expands a variable in a way that runs or sets something",
    unknown(
      each(
        "${!x} ${a[x]} ${a[x@]} ${a[@x]} ${x:y} ${x:1:y} ${x:=1} ${x=1} ${x@P} ${(e)x} ${x!y} ${.x} ${x.y}",
        (word) => `echo ${word}`,
      ),
      each(
        "${name} ${@} ${a[1]} ${a[@]} ${x:1} ${x:1:2} ${x:-1} ${x#a} ${x:-'a'} ${x:-$(pwd)}",
        (word) => `echo ${word}`,
      ),
    ),
  );

  test(
    "has a substitution that only seems to be quoted",
    unknown([`echo "\${x:-'$(a)'}"`, "echo \"${x:-'`a`'}\"", "echo ${ pwd; }"], ["echo '$(a)'", "echo $(pwd)"]),
  );

  test(
    "tests a name or a number that is worked out",
    unknown(
      ["[[ -v a[x] ]]", "[[ -R $x ]]", "[[ 1 -lt x ]]", ...each("eq ne lt le gt ge", (is) => `[[ x -${is} 1 ]]`)],
      ["[[ -v name ]]", "[[ -f $x ]]", "[[ 1 -eq 2 ]]", "[[ $x == y ]]"],
    ),
  );

  test(
    "gives `test` or `printf` what may be a variable's name",
    unknown(
      ["test $x", "[ * ]", '[ -v "$x" ]', `[ "$x" 'a[1]' ]`, "printf -vx 1", 'printf "$x"', "printf ?v x"],
      [
        "test -v name",
        "test -v",
        `[ -f 'a[1]' ]`,
        '[ -n "$x" ]',
        "printf",
        "printf %s -v",
        'printf "a-$x"',
        "printf '*'",
      ],
    ),
  );

  test(
    "uses syntax that shells read differently",
    unknown(
      ["ls @(a|b)", "echo {fd}>a", "coproc ls", "=git status", "cat <<END\nopen"],
      ["cat <<END\na\nEND", "a/b=c"],
    ),
  );

  test(
    "uses a builtin that runs text",
    unknown(
      each(
        "eval source . trap alias hash enable shopt setopt let fc bind compgen complete jobs history",
        (name) => `${name} x`,
      ),
      ["evaluate x", "wallet x"],
    ),
  );

  test(
    "sets a shell option other than the usual ones",
    unknown(["set -e -f", "set -ef", "set -o posix", "set x-e"], ["set -euo pipefail", "set +x", "set -o errexit"]),
  );

  test(
    "sets a variable that the shell itself goes by",
    unknown(
      [
        ...each(
          "HOME CDPATH PWD OLDPWD ENV PS4 PROMPT_COMMAND GLOBIGNORE POSIXLY_CORRECT SHELLOPTS",
          (name) => `${name}=x ls`,
        ),
        ...each("BASH BASH_ENV ZDOTDIR RANDOM SRANDOM SECONDS OPTIND HISTCMD IFS", (name) => `a=1 ${name}=x`),
        "export HOME=x",
        "unset IFS",
      ],
      ["MY_HOME=x ls", "HOMES=x ls", "IFS=: read a", "MY_IFS=x", "export MY_IFS=x"],
    ),
  );

  test(
    "declares a variable whose name or value is read again",
    unknown(
      [
        ...each(
          "declare typeset local export readonly unset read mapfile readarray getopts wait",
          (name) => `${name} a 'b[1]'`,
        ),
        ...["declare -ri a", "declare -i-r a", "declare -r$x a", 'declare a="$x"', "declare 'a=(1)'", "export '[a=1'"],
      ],
      ["declare -rx name=1", 'export a="$x"', "export a+=1", "read -r name", "reader 'a[1]'", "unread 'a[1]'"],
    ),
  );
});
