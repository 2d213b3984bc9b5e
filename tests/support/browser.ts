import { pathOf } from "./programs.js";

export { launchChromium } from "./chromium.js";

const BROWSERS = {
  // As with Playwright, there is no sandbox, since a container may not allow one.
  Chromium: { browser: "chrome", args: ["--no-sandbox"] },
  Firefox: { browser: "firefox" },
} as const;

/** Starts a browser under WebDriver BiDi. Playwright drives only its own build of Firefox. */
export async function launchBidi(name: keyof typeof BROWSERS) {
  const { launch } = await import("puppeteer-core");
  return launch({ ...BROWSERS[name], executablePath: pathOf(name), protocol: "webDriverBiDi", timeout: 90_000 });
}
