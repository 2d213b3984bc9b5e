import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { bundle } from "./bundle.js";
import { POLICY } from "./serve.js";

const SPECS = join(import.meta.dirname, "../examples/specs");

/** The playground's static files, by name. */
export async function buildPlayground() {
  const read = (name) => readFileSync(join(import.meta.dirname, name), "utf8");
  const examples = readdirSync(SPECS)
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => [basename(name, ".yaml"), readFileSync(join(SPECS, name), "utf8")]);
  const define = { EXAMPLES: JSON.stringify(Object.fromEntries(examples)) };
  return new Map([
    // The policy is in the page too, so that it holds on any static host.
    ["index.html", read("index.html").replace("{policy}", POLICY)],
    ["style.css", read("style.css")],
    ["icon.svg", read("icon.svg")],
    ["main.js", await bundle(join(import.meta.dirname, "main.ts"), define)],
  ]);
}
