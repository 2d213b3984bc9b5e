// Where the programs are that the slow tests drive. Each is undefined if this machine lacks it.
import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const PATH = (process.env.PATH ?? "").split(delimiter);

function runnable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first program in these folders that has one of these names. */
export function onPath(names, folders = PATH) {
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(runnable);
}

/** Debian keeps the Postgres server off PATH, in a folder for each version. The newest comes first. */
function debianPostgres(folder = "/usr/lib/postgresql") {
  const versions = existsSync(folder) ? readdirSync(folder) : [];
  return versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(folder, version, "bin"));
}

const ntfyOfCi = fileURLToPath(new URL("../../.cache/ntfy/bin", import.meta.url));

export const CHROMIUM =
  process.env.CHROMIUM || onPath(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
export const FIREFOX = process.env.FIREFOX || onPath(["firefox-esr", "firefox"]);
export const NTFY = process.env.NTFY || onPath(["ntfy"], [...PATH, ntfyOfCi]);
export const INITDB = onPath(["initdb"], [...debianPostgres(), ...PATH]);
export const PGBOUNCER = onPath(["pgbouncer"], [...PATH, "/usr/sbin"]);

const PROGRAMS = {
  Chromium: [CHROMIUM, "Install it (apt-get install chromium), or set CHROMIUM to its path."],
  Firefox: [FIREFOX, "Install it (apt-get install firefox-esr), or set FIREFOX to its path."],
  ntfy: [NTFY, "Install version 2.16 or later (conda-forge has it), or set NTFY to its path."],
  Postgres: [INITDB, "Install the server (apt-get install postgresql)."],
  PgBouncer: [PGBOUNCER, "Install it (apt-get install pgbouncer)."],
};

/** If the program is missing, a sentence that says so and how to get it. */
export function whyMissing(name) {
  const [path, fix] = PROGRAMS[name];
  return path ? undefined : `${name} was not found. ${fix}`;
}

/** The program's path. Throws if it is missing. */
export function pathOf(name) {
  if (whyMissing(name)) throw new Error(whyMissing(name));
  return PROGRAMS[name][0];
}
