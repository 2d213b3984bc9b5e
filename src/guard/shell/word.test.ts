// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell lines
import { expect, test } from "vitest";
import { actionsIn, expectEach, pretendDisk } from "../../../tests/support/pretend-disk.ts";
import { readLine } from "./line.ts";

const show = (words) => words.map(({ kind, value }) => (kind === "literal" ? value : `${kind} ${value}`)).join(", ");
const read = (text: string) => show(actionsIn(`echo ${text}`)[0].words.slice(1));

test("quotes are removed, and what the shell fills in is marked", () => {
  expectEach(read, {
    'a\'b\'"c"$"d"': "abcd",
    "$'a\\0b'c": "ac",
    "a*b?[cd]": "glob a*b??",
    "[$x]": "split *",
    '"a$x"*': "computed a**",
    'a$x"$y"': "split a**",
    '"$@"': "split *",
    '"${list[@]}"': "split *",
    '"$(echo $@)"': "computed *",
    "<(ls)": "computed /dev/fd/*",
  });
});

test("a plain list in braces gives a word for each item, and any other may give anything", () => {
  expectEach(read, {
    "a{b,cd}e": "abe, acde",
    "{1..3}": "split *",
    "{a,{b,c}}": "split *",
    "{a,'b'}": "split *",
    "{,a}": "split  a",
    "{~,a}": "split ~ a",
    "~/{a,b}": "/home/a, /home/b",
    "''": "",
  });
  expect(read("{a,b}".repeat(8)).split(", ")).toHaveLength(256);
  expect(read("{a,b}".repeat(9))).toBe("split *");
});

test("the home folder is filled in just where the shell would", () => {
  expectEach(read, {
    '~ ~/a $HOME/a "${HOME}"': "/home, /home/a, /home/a, /home",
    "'~/a' a~/b ~'a' a/~": "~/a, a~/b, ~a, a/~",
    "~other/a ~other ~+": "computed */a, computed *, computed *",
    "~\\\n/a": "computed */a",
    "of=~/a of=~ of=~a --of=~/a": "of=/home/a, of=/home, of=~a, --of=~/a",
    "$HOMES ${x:-$HOME}": "split *, split *",
  });
});

test("a home folder with a space in it is known only inside quotes", () => {
  const [{ words }] = readLine('echo $HOME "$HOME"', ["/app"], { ...pretendDisk(), home: "/my home" });
  expect(show(words)).toBe("echo, split *, /my home");
});

test("an assignment is one word", () => {
  expectEach((line) => show(actionsIn(line)[0].assignments), {
    "a=1 b+=2 c= ls": "a=1, b+=2, c=",
    "a=(1 2) b=()": "a=1 2, b=",
    "a=$x": "computed a=*",
  });
});
