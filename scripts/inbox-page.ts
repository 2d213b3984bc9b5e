import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Rolldown } from "tsdown";
import { lazyStringWidth } from "./lazy-string-width.ts";

const ID = "\0inbox-page";

const source = (name: string): string => fileURLToPath(new URL(`../src/server/page/${name}`, import.meta.url));

/**
 * Makes the module that src/server/page/built.d.ts describes: the inbox's page, bundled for a browser, as text. So the
 * server reads no file, and only loads this when the page is first asked for.
 */
export function inboxPage(): Rolldown.Plugin {
  return {
    name: "inbox-page",
    resolveId: { filter: { id: /\/page\/built\.js$/ }, handler: () => ID },
    load: { filter: { id: new RegExp(`^${ID}$`) }, handler: build },
  };
}

async function build(): Promise<string> {
  const { Rolldown } = await import("tsdown");
  const { output } = await Rolldown.build({
    input: source("main.ts"),
    platform: "browser",
    plugins: [lazyStringWidth()],
    transform: { target: "es2022" },
    output: { minify: true, codeSplitting: false },
    // On a busy machine this check warns that a plugin is slow, in the middle of a user's install.
    checks: { pluginTimings: false },
    write: false,
  });
  const script = output[0].code;
  const styles = readFileSync(source("page.css"), "utf8").replace(/\/\*.*?\*\/|^ +/gms, "");
  const version = createHash("sha256").update(script).update(styles).digest("hex").slice(0, 12);
  return Object.entries({ script, styles, version })
    .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`)
    .join("\n");
}
