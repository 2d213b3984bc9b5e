// Installs a package that is kept apart from the root: `node scripts/install-in.js FOLDER [FLAG FOR NPM]...`.
// It does nothing if the folder has been installed since its lock file changed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

const [folder, ...flags] = process.argv.slice(2);
const installed = statSync(join(folder, "node_modules/.package-lock.json"), { throwIfNoEntry: false });

if (!installed || installed.mtimeMs < statSync(join(folder, "package-lock.json")).mtimeMs) {
  console.log(`Installing the packages of ${folder}.`);
  const command = ["npm ci --no-audit --no-fund", ...flags].join(" ");
  process.exitCode = spawnSync(command, { cwd: folder, stdio: "inherit", shell: true }).status ?? 1;
}
