import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;

/** Ships the licence of each package whose code is copied into the build, as `licenses/NAME.txt`. */
export function licenses(): Rolldown.Plugin {
  return {
    name: "licenses",
    generateBundle(_options, bundle) {
      const folders = new Map<string, string>();
      for (const output of Object.values(bundle)) {
        for (const id of output.type === "chunk" ? output.moduleIds : []) {
          const [, folder, name] = PACKAGE.exec(id.replaceAll("\\", "/")) ?? [];
          if (folder && name) folders.set(name, folder);
        }
      }
      for (const [name, folder] of folders) {
        const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
        if (!file) return this.error(`${name} is bundled, but has no licence file to ship with it.`);
        this.emitFile({ type: "asset", fileName: `licenses/${name}.txt`, source: readFileSync(join(folder, file)) });
      }
    },
  };
}
