import { eastAsianWidth } from "get-east-asian-width";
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
        if (id.includes("get-east-asian-width")) return compactWidths();
        // To save size, drop a feature that we never use: stripping escapes.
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

/**
 * A module that gives the widths of get-east-asian-width in a third of its size. It lists the lengths of the runs of
 * narrow and of wide code points, in turn. Ambiguous characters are narrow, as we never ask for anything else.
 */
export function compactWidths(): string {
  const runs: number[] = [];
  for (let code = 1, start = 0; code <= 0x10ffff; code++) {
    if (eastAsianWidth(code) === eastAsianWidth(start)) continue;
    runs.push(code - start);
    start = code;
  }
  return `const RUNS = [${runs}];
export function eastAsianWidth(code) {
  let run = 0;
  for (let end = RUNS[0]; end <= code; end += RUNS[run]) if (++run === RUNS.length) break;
  return 1 + (run % 2);
}`;
}
