import { chromium } from "playwright-core";
import { pathOf } from "./programs.js";

export async function launchChromium() {
  return chromium.launch({ executablePath: pathOf("Chromium") });
}
