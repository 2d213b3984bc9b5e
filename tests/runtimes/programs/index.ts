// Where the other runtimes are. Their install scripts are not run, so each is taken from its platform's own package.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { globSync } from "tinyglobby";

const cwd = fileURLToPath(new URL("node_modules", import.meta.url));
const find = (pattern: string) => globSync(pattern, { cwd, absolute: true }).sort((a, b) => a.length - b.length)[0];

/** Each is undefined until `npm run test:slow` has installed it. */
export const BUN = find("@oven/*/bin/bun");
export const DENO = find("@deno/*/deno");

export const loadWorkerd = () => createRequire(import.meta.url)("workerd");
