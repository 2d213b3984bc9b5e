import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

export const tool = (name: string) => join(root, "node_modules/.bin", name);

/** Gives the command's stdout, and throws all that it printed if it fails. */
export function runIn(cwd: string, [command, ...args]: string[], input = ""): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, input, encoding: "utf8", timeout: 1e6 });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")}: ${error ?? `exit ${status}`}\n${stdout}${stderr}`);
  return stdout;
}

/** The tarball, packed as a user packs it. */
export function packInto(folder: string): string {
  runIn(root, ["npm", "pack", "--pack-destination", folder]);
  return join(folder, readdirSync(folder).find((file) => file.endsWith(".tgz")) as string);
}

/** Runs npm, and gives what it and the scripts that it ran printed on stderr, less any remarks on the user's settings. */
export function warningsOf(cwd: string, ...args: string[]): string {
  const flags = ["--prefer-offline", "--loglevel=warn", "--no-audit", "--no-update-notifier", "--no-color"];
  const { status, stdout, stderr } = spawnSync("npm", [...args, ...flags], { cwd, encoding: "utf8", timeout: 1e6 });
  if (status !== 0) throw new Error(`npm ${args.join(" ")}: exit ${status}\n${stdout}${stderr}`);
  return stderr.replace(/^npm warn Unknown \w+ config .*\n/gm, "");
}
