import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { bundle } from "../../playground/bundle.js";
import { launchChromium } from "../support/browser.ts";
import { folderWith } from "../support/folder.ts";
import { BUN, DENO, loadWorkerd } from "./programs/index.ts";

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

function jsonFrom(command: string, args: string[], options: { input?: string; cwd?: string }) {
  const limits = { maxBuffer: 2 ** 26, timeout: 55_000 };
  return JSON.parse(execFileSync(command, args, { ...options, ...limits, env, encoding: "utf8", stdio: "pipe" }));
}

function overStdio(command: string, ...args: string[]) {
  return (corpus) => jsonFrom(command, [...args, local("stdio.js")], { input: JSON.stringify(corpus) });
}

export const inNode = overStdio(process.execPath);
/** With no permissions. */
export const inDeno = overStdio(DENO, "run", "--no-lock", "--no-prompt");
export const inBun = overStdio(BUN, "run", "--no-install");

/** Bundled, as a worker is deployed, and with Node compatibility off. */
export async function inWorkerd(corpus) {
  const { default: workerd, compatibilityDate } = loadWorkerd();
  const cwd = folderWith({
    "corpus.json": JSON.stringify(corpus),
    "program.js": await bundle(local("program.js")),
    "worker.js": `
      import corpus from "corpus.json";
      import { exercise } from "program.js";
      export default { async test() { console.log(JSON.stringify(await exercise(corpus))); } };`,
    "config.capnp": `
      using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        compatibilityDate = "${compatibilityDate}",
        compatibilityFlags = ["no_nodejs_compat", "no_nodejs_compat_v2"],
        modules = [
          (name = "worker.js", esModule = embed "worker.js"),
          (name = "program.js", esModule = embed "program.js"),
          (name = "corpus.json", json = embed "corpus.json"),
        ],
      ))]);`,
  });
  return jsonFrom(workerd, ["test", "config.capnp"], { cwd });
}

/** The single-file build, found through an import map. */
export async function inChromium(corpus) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const files = {
    "/": '<!doctype html><script type="importmap">{ "imports": { "holdpoint": "/holdpoint.js" } }</script>',
    "/holdpoint.js": readFileSync(local("../../dist/holdpoint.browser.js"), "utf8"),
    "/program.js": readFileSync(local("program.js"), "utf8"),
  };
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ body: files[pathname], contentType: pathname === "/" ? "text/html" : "text/javascript" });
  });
  await page.goto("http://localhost/");
  // As text, since vitest would rewrite an import() in a function.
  const source = `import("/program.js").then(({ exercise }) => exercise(${JSON.stringify(corpus)})).then(JSON.stringify)`;
  return JSON.parse(await page.evaluate(source));
}
