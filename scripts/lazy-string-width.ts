import type { Rolldown } from "tsdown";

const IMPORTS = /^import .*;$/gm;
const EXPORT = "export default function stringWidth";

/**
 * As it loads, string-width makes an `Intl.Segmenter` and compiles `\p{RGI_Emoji}`, which takes longer than starting
 * Node. This puts its body in a function that runs on the first call. Its `v` expressions must not stay literals, which
 * an engine compiles as it parses: the ES2022 target turns them into `new RegExp` calls.
 */
export function lazyStringWidth(): Rolldown.Plugin {
  return {
    name: "lazy-string-width",
    transform: {
      filter: { id: /node_modules[\\/]string-width[\\/]index\.js$/ },
      handler(code) {
        if (!code.includes(EXPORT)) this.error(`string-width no longer has "${EXPORT}". Update this plugin.`);
        return [
          ...(code.match(IMPORTS) ?? []),
          `function load() {${code.replace(IMPORTS, "").replace(EXPORT, "return function")}}`,
          "let loaded;",
          "export default (text) => (loaded ??= load())(text);",
        ].join("\n");
      },
    },
  };
}
