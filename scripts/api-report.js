// Writes the public API, as the built types have it, to api/holdpoint.api.md. With --check, fails if that is stale.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readDeclarations } from "./declarations.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const REPORT = "api/holdpoint.api.md";

function codeBlock(source) {
  const biome = `${root}node_modules/@biomejs/biome/bin/biome`;
  const args = [biome, "format", "--stdin-file-path=api.d.ts", "--javascript-formatter-expand=never"];
  return `\`\`\`typescript\n${execFileSync(process.execPath, args, { input: source, cwd: root })}\`\`\``;
}

function currentReport() {
  const entries = Object.entries(JSON.parse(readFileSync(`${root}package.json`, "utf8")).exports)
    .filter(([path]) => path !== "./package.json")
    .map(([path, target]) => [`holdpoint${path.slice(1)}`, root + (target.types ?? target).replace(/\.js$/, ".d.ts")]);
  const { exportsOf, partsOf, sourceOf } = readDeclarations(entries.map(([, file]) => file));

  const sections = [
    "# Public API",
    "`npm run api` writes this from the built types, and CI fails if the two differ. A name that several entries export\nis declared under the first.",
  ];
  const exported = new Set();
  for (const [entry, file] of entries) {
    const members = exportsOf(file);
    if (!members) throw new Error(`${entry} has no types. Run npm run build, and check that it is among the entries.`);
    const own = [...members.values()].filter((symbol) => !exported.has(symbol));
    for (const symbol of own) exported.add(symbol);
    sections.push(`## ${entry}`, codeBlock(`export { ${[...members.keys()].sort()} };\n\n${sourceOf(own)}`));
  }
  sections.push("## Not exported", "The types above are made of these.", codeBlock(sourceOf(partsOf(exported))));
  return `${sections.join("\n\n")}\n`;
}

const report = currentReport();
if (!process.argv.includes("--check")) writeFileSync(root + REPORT, report);
else if (report === readFileSync(root + REPORT, "utf8")) console.log(`${REPORT} is up to date.`);
else {
  const stdio = ["pipe", "inherit", "inherit"];
  spawnSync("git", ["--no-pager", "diff", "--no-index", REPORT, "-"], { input: report, cwd: root, stdio });
  console.error("The public API has changed. If that is meant, run npm run api and commit the report.");
  process.exitCode = 1;
}
