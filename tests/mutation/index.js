// npm run mutation [-- FOLDER_OR_FILE... --force]: runs Stryker on each part, and prints a score for each.
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Stryker } from "@stryker-mutator/core";
import { globSync } from "tinyglobby";
import { PARTS } from "./parts.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { force: { type: "boolean" } } });
const paths = positionals.map((path) => posix.normalize(path).replace(/\/$/, ""));

const sourcesOf = ({ folder }) => globSync([`${folder}/*.ts`, "!**/*.test.ts", "!**/*.test-d.ts"]).sort();
const isUnder = (file, path) => `${file}/`.startsWith(`${path}/`);

// A pattern such as src/guard/*.ts also names tests, which are passed over if it names anything else.
const strays = paths.filter((path) => !PARTS.flatMap(sourcesOf).some((file) => isUnder(file, path)));
const stray = strays.find((path) => !path.endsWith(".test.ts") || strays.length === paths.length);
if (stray !== undefined) {
  console.error(`${stray} is not mutated. Name a source file or a folder in machines, src/inbox or src/guard.`);
  process.exit(2);
}

/** Stryker's result for each mutant of these files. */
async function mutate({ folder, tests }, files) {
  const report = `reports/mutation/${folder.replaceAll("/", "-")}`;
  const mutants = await new Stryker({
    mutate: files,
    plugins: [fileURLToPath(new URL("runner.js", import.meta.url))],
    testRunner: "in-process",
    inProcess: { files: globSync(tests).sort() },
    concurrency: 1,
    // Vitest keeps every mock, and with it a copy of the source, so the process is replaced now and then.
    maxTestRunnerReuse: 250,
    logLevel: "warn",
    // Only a last resort, so it is long enough for a busy machine. Loops and hangs are told by counting.
    timeoutMS: 60_000,
    incremental: true,
    incrementalFile: `${report}.json`,
    force: values.force ?? false,
    reporters: ["progress", "html"],
    htmlReporter: { fileName: `${report}.html` },
    ignorePatterns: [
      "/*",
      "!/machines",
      "!/renderers",
      "!/src",
      "!/tests",
      "/tests/*",
      "!/tests/support",
      "!/tests/compatibility",
      "!/package.json",
    ],
    disableTypeChecks: false,
    tsconfigFile: "none",
    tempDirName: ".cache/stryker",
    cleanTempDir: "always",
  }).runMutationTest();
  return mutants.filter(({ fileName }) => files.some((file) => fileName.endsWith(file)));
}

const scores = {};
for (const part of PARTS) {
  const files = sourcesOf(part).filter((file) => paths.length === 0 || paths.some((path) => isUnder(file, path)));
  if (files.length === 0) continue;
  console.log(`Mutating ${files.length === 1 ? files[0] : part.folder}`);
  const mutants = await mutate(part, files);
  const count = (status) => mutants.filter((mutant) => mutant.status === status).length;
  const [killed, looped, survived, unreached] = ["Killed", "Timeout", "Survived", "NoCoverage"].map(count);
  const score = `${((100 * (killed + looped)) / (killed + looped + survived + unreached)).toFixed(1)}%`;
  console.log(`${part.folder}: ${score} of ${mutants.length} mutants`);
  scores[part.folder] = {
    mutants: mutants.length,
    killed,
    looped,
    survived,
    unreached,
    errors: count("RuntimeError"),
    score,
  };
}
console.table(scores);
