import { MAX_BYTES, MAX_DEPTH } from "../common/limits.ts";
import { type Document, documentOf } from "./document.ts";
import { jsonTree } from "./json.ts";
import { readLongLists } from "./long-lists.ts";
import { scalarOf } from "./scalar.ts";
import { fault, lineAt, type Source } from "./source.ts";
import { type Tree, tooDeep } from "./tree.ts";
import { parseYaml, UNTYPED } from "./yaml-syntax.ts";
import { type YamlRules, yamlTree } from "./yaml-tree.ts";

const RULES: YamlRules = {
  maxDepth: MAX_DEPTH,
  depthCode: "limit",
  maxSize: MAX_BYTES,
  tags: /^tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq|set|omap|pairs|binary|timestamp)$/,
  scalar({ source, tag, type }) {
    if (tag) return /int|float|bool|null/.test(tag) ? scalarOf(source, true) : source;
    return type === "PLAIN" ? scalarOf(source, false) : source;
  },
  // In a form's number field `0.50` is a number, where elsewhere it would stay text.
  adjust(map) {
    if (!/^(?:number|integer)$/.test(map.get("type")?.text ?? "")) return;
    for (const key of ["min", "max", "default"]) {
      const each = map.get(key);
      if (typeof each?.value === "string") map.set(key, { ...each, value: scalarOf(each.value, true) });
    }
  },
};

const QUOTE_IT = 'put quotes around a value that holds ": " or starts with one of { [ @ ` % * & !';
const ESCAPE_IT = 'Write a control character as an escape in double quotes, as in "\\u001b".';

/** Patterns for the faulty line, then for the parser's message. The first that matches gives the fix. */
const FIXES: readonly (readonly ["line" | "cause", RegExp, string])[] = [
  ["line", /^\s*(?:```|~~~)/, "Remove the Markdown code fence."],
  ["line", /^ *\u00a0|:\u00a0/, "Replace the no-break space with a plain one."],
  ["line", /^ *\t/, "Indent with spaces."],
  ["cause", /^Missing closing/, "Close the quote, or indent the lines that continue it."],
  ["cause", /^Flow .* end with/, "Close the { or [, or indent the lines inside it."],
  ["cause", /^(?:Missing|Unexpected) ,/, `Put one comma between items and close each bracket, or ${QUOTE_IT}.`],
  ["cause", /escape sequence/, "Double the backslash, or use single quotes."],
  ["cause", /^Implicit/, 'Write each entry as "key: value", lined up with its neighbours.'],
  ["cause", /^/, `Line it up with its neighbours, or ${QUOTE_IT}.`],
];

/** Reads a spec or a registry, in JSON or YAML. */
export function parseDocument(source: Source): Document {
  return documentOf(source, jsonTree(source) ?? readYaml(source));
}

function readYaml(source: Source): Tree {
  const control = source.text.search(/[^\t\n\r -\uffff]/);
  if (control >= 0) throw fault(source, control, `not valid YAML: it holds a control character.\n${ESCAPE_IT}`);
  const quick = readLongLists(source, RULES);
  if (quick) return quick;
  const { contents, error } = parseYaml(source, MAX_DEPTH, UNTYPED);
  if (!error) return yamlTree(source, contents, RULES);
  // An unclosed quote or bracket is reported at the end of the file, which may be a blank line.
  const offset = Math.min(error.offset, source.text.trimEnd().length);
  if (error.isTooDeep) throw fault(source, offset, tooDeep(MAX_DEPTH), "limit");
  if (error.secondDocument)
    throw fault(source, error.secondDocument, 'starts a second document. Keep one, with no "---" after it.');
  const facts = { cause: error.cause, line: source.text.split(/\r\n?|\n/, lineAt(source.text, offset)).at(-1) ?? "" };
  const fix = FIXES.find(([fact, pattern]) => pattern.test(facts[fact]))?.[2];
  throw fault(source, offset, `not valid YAML: ${error.cause}.\n${fix}`);
}
