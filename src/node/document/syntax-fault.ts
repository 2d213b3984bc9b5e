import type { YAMLException } from "js-yaml";
import type { HoldpointError } from "../../error.ts";
import { fault, type Source } from "./source.ts";

const QUOTE_IT = 'put quotes around a value that holds ": " or starts with one of { [ @ ` % * & !';

/** The first pattern that fits the parser's reason gives the fix. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [/^tab /, "Indent with spaces."],
  [/quoted scalar/, "Close the quote."],
  [/within a flow collection/, "Close the { or [."],
  [/^deficient/, "Close the quote, { or [ that is open above, or indent this line further."],
  [/comma|found ','/, `Put one comma between items and close each bracket, or ${QUOTE_IT}.`],
  [/escape|hexadecimal|code point/, "Double the backslash, or use single quotes."],
  [/printable|JSON character|null byte/, 'Write a control character as an escape in double quotes, as in "\\u001b".'],
  [/':'|separator|block mapping entry/, 'Write each entry as "key: value", lined up with its neighbours.'],
  [/./, `Line it up with its neighbours, or ${QUOTE_IT}.`],
];

/** What pasting leaves behind. The parser's reason does not name these, and two of them cannot be seen. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/^\s*(?:```|~~~)/, "Remove the Markdown code fence."],
  [/^ *\u00a0|:\u00a0/, "Replace the no-break space with a plain one."],
  [/^ *\t/, "Indent with spaces."],
];

export function syntaxFault({ name, text }: Source, { reason, mark }: YAMLException): HoldpointError {
  const lines = text.split(/\r\n?|\n/, (mark?.line ?? 0) + 1);
  // A line with no colon is noticed only when the next one has it.
  const above = reason.includes("multiline key")
    ? lines.slice(0, -1).findLastIndex((line) => /^\s*[^\s#]/.test(line))
    : -1;
  const line = above < 0 ? lines.length : above + 1;
  if (reason.startsWith("nesting"))
    return fault(name, line, "is nested over the limit of 32 deep. Flatten it.", "limit");
  const written = lines[line - 1] ?? "";
  const [, fix] =
    PASTED.find(([pattern]) => pattern.test(written)) ?? FIXES.find(([pattern]) => pattern.test(reason)) ?? [];
  return fault(name, line, `not valid YAML: ${reason.slice(0, 80)}.\n${fix}`);
}
