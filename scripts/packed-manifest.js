// Keeps the `prepare` script out of the tarball: `node scripts/packed-manifest.js before|after`, around `npm pack`.
// A clone and a git URL need that script to build. The tarball is built already, yet npm would warn whoever installs it
// of an install script. So the script has another name while npm packs.
import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";

const NAMES = ['"prepare":', '"prepare-a-clone":'];
const [from, to] = process.argv[2] === "before" ? NAMES : NAMES.toReversed();

const manifest = new URL("../package.json", import.meta.url);
const { atime, mtime } = statSync(manifest);
writeFileSync(manifest, readFileSync(manifest, "utf8").replace(from, to));
// With a new time, the build would look stale.
utimesSync(manifest, atime, mtime);
