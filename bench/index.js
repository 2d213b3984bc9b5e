// Runs every bench/*.bench.js, or those named: `npm run bench -- render growth`.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SUFFIX = ".bench.js";

const all = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;

const unknown = names.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);
  process.exit(2);
}

for (const name of names) {
  console.log(`\n# ${name}\n`);
  // A process each, so that none inherits another's heap or compiled code.
  const file = fileURLToPath(new URL(name + SUFFIX, import.meta.url));
  const { status } = spawnSync(process.execPath, ["--expose-gc", file], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
