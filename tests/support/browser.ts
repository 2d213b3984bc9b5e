import { executablePath, MISSING, onPath } from "./chromium.js";

export { launchChromium } from "./chromium.js";

const BROWSERS = {
  // As with Playwright, there is no sandbox, since a container may not allow one.
  Chromium: { browser: "chrome", executablePath, args: ["--no-sandbox"], missing: MISSING },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX || onPath(["firefox-esr", "firefox"]),
    missing: "Firefox was not found. Put it on PATH, or set FIREFOX to its path.",
  },
} as const;

/** For `describe.skipIf`. Says that it skips. In CI nothing is skipped, so launching the browser fails there. */
export function lacks(name: keyof typeof BROWSERS, tests: string): boolean {
  if (BROWSERS[name].executablePath || process.env.CI) return false;
  // Vitest drops what a wholly skipped file logs to the console.
  process.stderr.write(`Skipped ${tests}. ${BROWSERS[name].missing}\n`);
  return true;
}

export const lacksChromium = (tests: string) => lacks("Chromium", tests);

/** Starts a browser under WebDriver BiDi. Playwright drives only its own build of Firefox. */
export async function launchBidi(name: keyof typeof BROWSERS) {
  const { missing, ...options } = BROWSERS[name];
  if (!options.executablePath) throw new Error(missing);
  const { launch } = await import("puppeteer-core");
  return launch({ ...options, protocol: "webDriverBiDi", timeout: 90_000 });
}
