// Runs the slow tests, after getting ready what they need: `npm run test:slow -- [TAG]... [ARGUMENT FOR VITEST]...`.
import { spawnSync } from "node:child_process";
import { missingPrograms, root, SLOW } from "./suites.js";

const isTag = (word) => Object.hasOwn(SLOW, word);
const words = process.argv.slice(2);
const tags = words.some(isTag) ? words.filter(isTag) : Object.keys(SLOW);

const missing = tags.flatMap(missingPrograms);
if (missing.length > 0) {
  const others = tags.filter((tag) => missingPrograms(tag).length === 0);
  console.error(missing.join("\n"));
  if (others.length > 0) console.error(`To run the other tests: npm run test:slow -- ${others.join(" ")}`);
  process.exit(1);
}

function run(program, ...args) {
  const env = { ...process.env, HOLDPOINT_TEST_TAGS: tags.join(" ") };
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

run(process.execPath, "scripts/build.js", "--if-stale");
for (const folder of tags.flatMap((tag) => SLOW[tag].packages ?? []))
  run(process.execPath, "scripts/install-in.js", folder, "--ignore-scripts");

const server = tags.includes("postgres") && !process.env.HOLDPOINT_TEST_POSTGRES ? [".ci/postgres"] : [];
const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "--config", "tests/suites/slow.config.ts"];
run(...server, ...vitest, ...words.filter((word) => !isTag(word)));
