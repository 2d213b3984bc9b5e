// Lets `npm start` work in a fresh checkout. The build's output is shown only if it fails.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync(new URL("../dist/node.js", import.meta.url)))
  execSync("npm run build -- --no-dts", { stdio: "pipe", encoding: "utf8" });
