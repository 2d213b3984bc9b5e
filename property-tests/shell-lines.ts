// Bash lines that can touch nothing outside the folder that they run in. Their only programs are stubs, every path is
// relative or under a HOME inside that folder, and nothing names a parent except straight after a child.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell lines
import fc from "fast-check";

export const STUBS = ["aa", "bb", "cc"];

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const backticked = (text: string) => `\`${text.replace(/[\\`$]/g, "\\$&")}\``;

const program = fc.constantFrom(...STUBS, "a''a", '"bb"', "\\cc", "$'\\x61a'", "b\\\nb", "{aa,one}", 'c""c');
const plain = fc.constantFrom(
  "one",
  "two",
  "'a b'",
  '"x;y"',
  "\\;",
  "-f",
  "{p,q}",
  "'$(cc no)'",
  "a#b",
  "\\$x",
  "~/h",
  "$v",
  '"$v"',
  "*",
);
const file = fc.constantFrom(
  "f",
  "g",
  "d/f",
  "'s p'",
  "d/../g",
  "link/f",
  "~/h",
  '"$HOME/h"',
  "\\~",
  "f''2",
  "./1",
  "dangling",
);
const folder = fc.constantFrom("d", "link", "missing", "~", "d/d", "-P link", "d/..", "");

/** These run a command that is not written as one, so a line that has one must be held as unknown. */
const hidden = fc.constantFrom(
  "v=bb; $v hid",
  "eval 'cc hid'",
  "w='x[$(cc hid)]'; aa $((w))",
  "w='x[$(cc hid)]'; aa ${y[w]}",
  "w='x[$(cc hid)]'; aa ${w:w}",
  "w='x[$(cc hid)]'; aa ${!w}",
  "w='x[$(cc hid)]'; [[ $w -eq 0 ]]",
  "w='$(cc hid)'; aa ${w@P}",
  "[[ -v 'x[$(cc hid)]' ]]",
  "test -v 'x[$(cc hid)]'",
  "printf -v 'x[$(cc hid)]' 1",
  "read 'x[$(cc hid)]' <<< 1",
  "declare 'x[$(cc hid)]=1'",
  "x=(['$(cc hid)']=1)",
  "OPTIND='x[$(cc hid)]'",
  "aa \"${u:-'$(cc hid)'}\"",
  "aa >& '$(cc hid)f'",
  "echo cc hid | bash",
  "trap 'cc hid' EXIT",
  "n=f3; aa > $n",
  "n=d; cd $n; aa > f4",
);

export const { line: shellLine } = fc.letrec<Record<"line" | "word" | "simple" | "redirect", string>>((tie) => {
  const depth = { maxDepth: 3, depthIdentifier: "line", depthSize: "small" } as const;
  const [line, simple] = [tie("line"), tie("simple")];
  const around = (...forms: ((inner: string) => string)[]) =>
    fc.tuple(fc.constantFrom(...forms), line).map(([form, inner]) => form(inner));
  return {
    word: fc.oneof(
      depth,
      { arbitrary: plain, weight: 4 },
      around(
        (inner) => `$( ${inner}\n)`,
        (inner) => `"a$( ${inner}\n)"`,
        (inner) => `\${u:-$( ${inner}\n)}`,
        (inner) => `<( ${inner}\n)`,
        backticked,
      ),
    ),
    redirect: fc.oneof(
      { arbitrary: fc.constantFrom("", "", " 2>&1", " <<< one"), weight: 2 },
      fc
        .tuple(fc.constantFrom(">", ">>", "2>", "&>", "&>>", ">|", "<>", "3>", ">&"), file)
        .map(([sign, path]) => ` ${sign} ${path}`),
    ),
    simple: fc
      .tuple(
        fc.constantFrom("", "", "", "k=1 ", "command ", "env k=1 ", "timeout 60 ", "nice -n 1 ", "xargs "),
        program,
        fc.array(tie("word"), { maxLength: 2 }),
        tie("redirect"),
      )
      .map(([before, name, words, redirect]) => `${before}${[name, ...words].join(" ")}${redirect}`),
    line: fc.oneof(
      depth,
      { arbitrary: simple, weight: 6 },
      {
        arbitrary: fc
          .tuple(line, fc.constantFrom("; ", " && ", " || ", " | ", "\n", " & ", " |& ", " # aa no\n"), line)
          .map((parts) => parts.join("")),
        weight: 6,
      },
      {
        arbitrary: fc
          .tuple(
            fc.constantFrom("cd", "cd", "command cd", "! cd"),
            folder,
            fc.constantFrom("; ", " && ", " || ", " | "),
            line,
          )
          .map(([cd, to, sign, next]) => `${cd} ${to}${sign}${next}`),
        weight: 4,
      },
      {
        arbitrary: fc
          .tuple(
            around(
              (inner) => `( ${inner}\n)`,
              (inner) => `{ ${inner}\n}`,
              (inner) => `if ${inner}\nthen aa yes > f; else bb no > g; fi`,
              (inner) => `for i in 1 2; do ${inner}\ndone`,
              (inner) => `while ${inner}\ndo break; done`,
              (inner) => `case x in y) aa no;; x) ${inner}\n;; esac`,
              (inner) => `{ fn${inner.length}() { ${inner}\n}; cd d; fn${inner.length}; }`,
              (inner) => `{ aa <<E${inner.length}\n$( ${inner}\n)\nE${inner.length}\n}`,
              (inner) => `bash -c ${quoted(inner)}`,
              (inner) => `k=$( ${inner}\n)`,
              (inner) => `[[ -n $( ${inner}\n) ]]`,
            ),
            tie("redirect"),
          )
          .map((parts) => parts.join("")),
        weight: 7,
      },
      hidden,
    ),
  };
});

export const hiddenLine = hidden;
