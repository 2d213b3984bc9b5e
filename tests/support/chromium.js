import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
export const MISSING = "Chromium was not found. Put it on PATH, or set CHROMIUM to its path.";

function runnable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first program on PATH that has one of these names. */
export function onPath(names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(runnable);
}

export const executablePath = process.env.CHROMIUM || onPath(NAMES);

export async function launchChromium() {
  if (!executablePath) throw new Error(MISSING);
  return chromium.launch({ executablePath });
}
