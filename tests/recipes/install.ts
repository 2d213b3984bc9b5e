// Packs the last build and installs it, once for all recipes, as a reader does before they start one.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packInto, runIn } from "../support/npm.ts";

export default function install({ provide }) {
  const prefix = realpathSync(mkdtempSync(join(tmpdir(), "holdpoint-")));
  const tarball = packInto(prefix);
  runIn(prefix, ["npm", "install", "--global", "--prefix", prefix, "--prefer-offline", "--no-audit", tarball]);
  provide("installed", { tarball, bin: join(prefix, "bin") });
  return () => rmSync(prefix, { recursive: true, force: true });
}
