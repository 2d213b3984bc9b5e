import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MISSING = "Chromium was not found. Put it on PATH, or set CHROMIUM to its path.";

function runnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const executablePath =
  process.env.CHROMIUM ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(runnable);

/** For `describe.skipIf`. Says that it skips. In CI nothing is skipped, so `launchChromium` fails there. */
export function lacksChromium(tests: string): boolean {
  if (executablePath || process.env.CI) return false;
  // Vitest drops what a wholly skipped file logs to the console.
  process.stderr.write(`Skipped ${tests}. ${MISSING}\n`);
  return true;
}

export async function launchChromium(): Promise<Browser> {
  if (!executablePath) throw new Error(MISSING);
  return chromium.launch({ executablePath });
}
