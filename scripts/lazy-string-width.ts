import type { Rolldown } from "tsdown";

const IMPORTS = /^import .*;$/gm;

/**
 * As it loads, string-width makes an `Intl.Segmenter` and compiles `\p{RGI_Emoji}`, which takes longer than starting
 * Node. This puts its body in a function that runs on the first call. Its `v` expressions must not stay literals, which
 * an engine compiles as it parses: the ES2022 target turns them into `new RegExp` calls.
 */
export function lazyStringWidth(): Rolldown.Plugin {
  return {
    name: "lazy-string-width",
    transform: {
      filter: { id: /node_modules[\\/](?:string-width|get-east-asian-width)[\\/]index\.js$/ },
      handler(code, id) {
        const swap = (text: string, from: string, to: string): string =>
          text.includes(from)
            ? text.replace(from, to)
            : this.error(`${id} no longer has "${from}". Update this plugin.`);
        // To save size, drop two features that we never use: counting ambiguous characters as wide, and stripping escapes.
        if (id.includes("get-east-asian-width"))
          return swap(code, "ambiguousAsWide && isAmbiguous(codePoint)", "false");
        const lean = swap(swap(code, "stripAnsi(string)", "string"), "import stripAnsi from 'strip-ansi';", "");
        const body = swap(lean.replace(IMPORTS, ""), "export default function stringWidth", "return function");
        return [
          ...(lean.match(IMPORTS) ?? []),
          `function load() {${body}}`,
          "let loaded;",
          "export default (text) => (loaded ??= load())(text);",
        ].join("\n");
      },
    },
  };
}
