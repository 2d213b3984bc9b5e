import { expect, test } from "vitest";
import { expectEach, expectOnly } from "../../../tests/support/pretend-disk.ts";
import { pretendPolicy } from "../../../tests/support/pretend-policy.ts";

const LINKS = {
  "/app/out": "/far/away",
  "/app/src/.env": "/app/docs/a.md",
  "/app/in": "/app/src",
  "/app/fd": "/proc/self/fd",
};

test.each([
  ["src/**", ["src/a", "src/b/c", "in/a"], ["src/.env", "SRC/a", "srcs/a"]],
  ["{src,docs}/*.{ts,md}", ["src/a.ts", "docs/a.md"], ["src/b/a.ts", "src/a.tsx", "a.ts"]],
  ["~/a?", ["/home/ab"], ["/app/ab", "/home/a", "/home/abc"]],
  ["out/*", [], ["out/a", "/far/away/a"]],
  ["/app/out/*", ["out/a", "/far/away/a"], ["/far/a"]],
  ["/*", ["/a"], ["/app/a"]],
])("a rule that frees %s goes by where the file really is", async (write, freed, others) => {
  const policy = await pretendPolicy({ rules: [{ write, tier: "free" }] }, LINKS);
  expectOnly((path) => policy.write(path).tier === "free", freed, others);
});

test.each([
  ["**/.env", [".env", "a/b/.ENV", "src/.env"], ["docs/a.md", "a.env"]],
  ["{a,Docs}/*", ["docs/b", "a/b", "src/.env"], ["b/a"]],
  ["out/*", ["out/a", "/far/away/a"], ["/far/a"]],
  ["out/file", ["/far/away/file"], ["/far/away/other"]],
  ["src/.env", ["docs/a.md"], ["docs/b.md"]],
])("a rule that holds %s reaches through links, in any letter case", async (write, held, others) => {
  const policy = await pretendPolicy({ rules: [{ write, tier: "MUST" }], otherwise: "free" }, LINKS);
  expectOnly((path) => policy.write(path).tier === "MUST", held, others);
});

test("a rule that only names a link to the file does not hide the rule for the file", async () => {
  const { write } = await pretendPolicy({ rules: [{ write: "**/.env", tier: "MAY" }], otherwise: "MUST" }, LINKS);
  expect([write("src/.env").tier, write(".env").tier]).toEqual(["MUST", "MAY"]);
});

test("a write whose file depends on the process, or on a glob, is not free", async () => {
  const { line } = await pretendPolicy(
    { rules: [{ write: "**/.env", tier: "MUST" }], otherwise: "free" },
    { ...LINKS, "/dev/fd": "/far" },
  );
  expectEach((path) => line(`>${path}`).tier, {
    "/proc/self/cwd/a": "SHOULD",
    "/dev/fd/3": "SHOULD",
    "/dev/stdin": "SHOULD",
    "fd/3": "SHOULD",
    "a*": "SHOULD",
    "a*/.env": "MUST",
    "proc/a": "free",
  });
});
