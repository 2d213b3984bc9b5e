import { executablePath, MISSING } from "./chromium.js";

export { launchChromium } from "./chromium.js";

/** For `describe.skipIf`. Says that it skips. In CI nothing is skipped, so `launchChromium` fails there. */
export function lacksChromium(tests: string): boolean {
  if (executablePath || process.env.CI) return false;
  // Vitest drops what a wholly skipped file logs to the console.
  process.stderr.write(`Skipped ${tests}. ${MISSING}\n`);
  return true;
}
