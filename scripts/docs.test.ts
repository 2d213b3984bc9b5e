import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import MarkdownIt from "markdown-it";
import { beforeAll, describe, expect, test } from "vitest";
import { execute } from "../tests/support/cli.ts";
import { generatedPages, PAGES } from "./generated-pages.js";

const root = fileURLToPath(new URL("..", import.meta.url));
// Inside the package, so that "holdpoint" resolves to the build by the package's own exports.
const scratch = join(root, ".cache", "docs");
const pages = PAGES.map((page) => ({
  page,
  tokens: new MarkdownIt().parse(readFileSync(join(root, page), "utf8"), {}),
}));

test("the generated parts are up to date: run `npm run docs` if not", () => {
  for (const [file, text] of generatedPages()) expect(readFileSync(file, "utf8"), file.pathname).toBe(text);
});

test("the gallery shows every example spec", () => {
  const gallery = readFileSync(join(root, "docs/reference/gallery.md"), "utf8");
  expect(readdirSync(join(root, "examples/specs")).filter((name) => !gallery.includes(`/${name})`))).toEqual([]);
});

test("every link leads to a file, and to a heading in it", () => {
  const slug = (text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchors = new Set(
    pages.flatMap(({ page, tokens }) =>
      tokens.flatMap(({ type }, index) =>
        type === "heading_open" ? `${page}#${slug(tokens[index + 1].content)}` : [],
      ),
    ),
  );
  const broken = pages.flatMap(({ page, tokens }) =>
    tokens
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
      .filter((link) => !link.startsWith("https:"))
      .map((link) => (link.startsWith("#") ? page + link : join(dirname(page), link)))
      .filter((target) => (target.includes("#") ? !anchors.has(target) : !existsSync(join(root, target))))
      .map((target) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});

describe("the code in the docs", () => {
  // A block that is marked as a file belongs to a recipe, and tests/recipes runs it.
  const programs = pages.flatMap(({ page, tokens }) =>
    tokens
      .filter(({ type, info }) => type === "fence" && /^ts\b/.test(info) && !info.includes("file="))
      .map(({ info, content, map }) => ({
        name: `${page.replace(/\W/g, "-")}-${map[0] + 1}`,
        content,
        runs: info === "ts",
      })),
  );
  let compiled = { code: -1, stdout: "" };

  beforeAll(async () => {
    rmSync(scratch, { recursive: true, force: true });
    cpSync(join(root, "examples"), join(scratch, "examples"), { recursive: true });
    for (const { name, content } of programs) writeFileSync(join(scratch, `${name}.ts`), content);
    const compilerOptions = {
      module: "nodenext",
      target: "es2022",
      strict: true,
      skipLibCheck: true,
      types: ["node"],
      rootDir: ".",
    };
    writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    compiled = await execute([process.execPath, join(root, "node_modules/typescript/bin/tsc")], scratch);
  }, 300_000);

  test("type-checks against the built package", () => expect(compiled).toMatchObject({ code: 0, stdout: "" }));

  test.each(programs.filter(({ runs }) => runs).map(({ name }) => name))("%s runs", async (name) => {
    const { code, stderr } = await execute([process.execPath, `${name}.js`], scratch);
    expect(code, stderr).toBe(0);
  });
});
