// Which command runs which test. A test with no tag is quick, and `npm test` runs it. A test with one of the tags
// below is slow, and `npm run test:slow` runs it. Tag a test or a `describe` with `{ tags: ["postgres"] }`, and a whole
// file with a `@module-tag` comment on its first line.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { globSync } from "tinyglobby";
import { whyMissing } from "../support/programs.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** By tag: what its tests are about, the programs that they need, and the folder of packages that is installed for them. */
export const SLOW = {
  chromium: { about: "the card, the inbox's page and the playground in Chromium", programs: ["Chromium"] },
  firefox: { about: "the card's keys in Firefox", programs: ["Firefox"] },
  postgres: { about: "a real Postgres, and PgBouncer", programs: ["Postgres", "PgBouncer"] },
  ntfy: { about: "notifications through a real ntfy", programs: ["ntfy"] },
  runtimes: { about: "Deno, Bun and workerd", packages: "tests/runtimes/programs" },
  "ai-sdk-7": { about: "the AI SDK adapter on version 7", packages: "tests/ai-sdk-7" },
  long: { about: "soaks, crashes, real timeouts, and tests that start many processes" },
};

/** Each folder of these under tests/ has its own configuration, and its own command: `npm run test:FOLDER`. */
export const APART = {
  agents: "the real Claude Code, Codex and Gemini CLI",
  packaging: "installing from the tarball and from a git URL",
  recipes: "every recipe of the manual",
};

export const NOT_HERE = ["**/node_modules/**", ".cache/**", ...Object.keys(APART).map((name) => `tests/${name}/**`)];

export function missingPrograms(tag) {
  return (SLOW[tag].programs ?? []).flatMap((name) => whyMissing(name) ?? []);
}

/** Whether all that the tag's tests need is there. */
export function canRun(tag) {
  const { packages } = SLOW[tag];
  if (packages && !existsSync(join(root, packages, "node_modules"))) return false;
  if (tag === "postgres" && !process.env.HOLDPOINT_TEST_POSTGRES) return false;
  return missingPrograms(tag).length === 0;
}

// Loading a file takes about a second, so each command loads only the files that can have a test for it.
function testFilesWith(pattern) {
  const files = globSync("**/*.test.{js,ts}", { cwd: root, ignore: NOT_HERE });
  return files.filter((file) => pattern.test(readFileSync(join(root, file), "utf8")));
}

export const filesWithOnlySlowTests = () => testFilesWith(/^\/\/ @module-tag /);

export const filesWithTags = (tags = Object.keys(SLOW)) =>
  testFilesWith(new RegExp(`(@module-tag |\\btags: .*")(${tags.join("|")})\\b`));
