import type { Rolldown } from "tsdown";

const KEPT = /^src\/(?:common\/\w+|parser\/(?:events|parser_scalar|parser))\.ts$/;
const EXPORTS = "export { EVENT_ID, SCALAR_STYLE, YAMLException, getScalarValue, parseEvents };";

/**
 * We use only js-yaml's parser, but it builds its schemas and its writer's patterns as it loads, which no bundler may
 * drop. This keeps the parser's own source files, which its bundle marks as regions.
 */
export function yamlParserOnly(): Rolldown.Plugin {
  return {
    name: "yaml-parser-only",
    transform: {
      filter: { id: /node_modules[\\/]js-yaml[\\/]dist[\\/]js-yaml\.mjs$/ },
      handler(code) {
        const kept = code
          .split(/^\/\/#region (?=src\/)/m)
          .filter((region) => KEPT.test(region.split("\n", 1)[0] ?? ""));
        if (kept.length === 0) this.error("js-yaml no longer marks its source files. Update this plugin.");
        return [...kept.map((region) => `// ${region}`), EXPORTS].join("\n");
      },
    },
  };
}
