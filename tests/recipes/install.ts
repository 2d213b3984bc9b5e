// Tells every recipe where holdpoint is installed. It installs it first, unless tests/recipes/run has done so.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { manifest, root, runIn } from "../support/npm.ts";

export default function install({ provide }) {
  const given = process.env.RECIPES_PREFIX;
  const prefix = realpathSync(given ?? mkdtempSync(join(tmpdir(), "holdpoint-")));
  provide("installed", { tarball: join(prefix, `holdpoint-${manifest.version}.tgz`), bin: join(prefix, "bin") });
  if (given) return;
  runIn(root, ["tests/recipes/install", prefix]);
  return () => rmSync(prefix, { recursive: true, force: true });
}
