import type { Rolldown } from "tsdown";

/**
 * Writes each other character as an escape. A single one makes V8 hold a whole file at two bytes a character, which
 * slows start-up. Minified code has them only in strings, templates and patterns, where an escape means the same.
 */
export function asciiOnly(): Rolldown.Plugin {
  return {
    name: "ascii-only",
    generateBundle(_options, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== "chunk") continue;
        chunk.code = chunk.code.replace(/(?<!\\)(\\*)([\x80-\uffff])/g, (_, slashes: string, unit: string) => {
          if (slashes.length % 2 === 1) this.error(`${chunk.fileName} has a backslash before ${unit}. Remove it.`);
          return `${slashes}\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
        });
      }
    },
  };
}
