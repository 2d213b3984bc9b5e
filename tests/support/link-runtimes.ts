import { existsSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const modules = fileURLToPath(new URL("../../node_modules", import.meta.url));

const RUNTIMES = [
  { command: "bun", scope: "@oven", binary: "bin/bun" },
  { command: "deno", scope: "@deno", binary: "deno" },
];

/** Where install scripts are off, `bun` is a placeholder and `deno` a launcher. This points each at its binary. */
export default function linkRuntimes(): void {
  for (const { command, scope, binary } of RUNTIMES) {
    const folder = join(modules, scope);
    const target = (existsSync(folder) ? readdirSync(folder) : [])
      .map((name) => join(folder, name, binary))
      .find(existsSync);
    const link = join(modules, ".bin", command);
    if (!target || (existsSync(link) && realpathSync(link) === realpathSync(target))) continue;
    rmSync(link, { force: true });
    symlinkSync(target, link);
  }
}
