// Takes the README's picture of the inbox: three phones, on the built command's `serve --demo`.
// The page uses the fonts Inter and JetBrains Mono where they are installed, and the picture is best with them.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { launchChromium } from "../tests/support/chromium.js";

const PATH = "docs/images/inbox.png";

const STYLE = `
body { display: flex; gap: 44px; justify-content: center; align-items: center; height: 100vh; margin: 0; background: #e3e5fa }
img { width: 390px; border: 8px solid #17181d; border-radius: 34px; box-shadow: 0 26px 50px -22px #1d1f5c99 }`;

async function signInLink(server) {
  for await (const line of createInterface(server.stdout)) if (line.includes("#sign-in=")) return line;
  throw new Error("The server printed no sign-in link.");
}

const browser = await launchChromium();
const server = spawn(process.execPath, ["dist/cli.cjs", "serve", "--demo", "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const viewport = { width: 390, height: 844 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, isMobile: true, hasTouch: true });
  const shots = [];
  async function take(ready, colorScheme) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.locator(ready).waitFor();
    shots.push(`<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);
  }

  await page.goto(await signInLink(server));
  await take(".waiting li:nth-child(5)", "light");
  await page.getByText("window.js").tap();
  await take(".hp-live", "light");
  await page.goBack();
  await page.getByText("npm run migrate").tap();
  await take(".hp-live", "dark");

  const sheet = await browser.newPage({ viewport: { width: 1440, height: 980 }, deviceScaleFactor: 1.5 });
  await sheet.setContent(`<!doctype html><style>${STYLE}</style>${shots.join("")}`);
  await sheet.screenshot({ path: PATH });
  console.log(`Wrote ${PATH}`);
} finally {
  server.kill();
  await browser.close();
}
