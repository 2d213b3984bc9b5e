import { messageOf } from "../../error.ts";
import type { Json } from "../../json.ts";
import { fault, lineFinder, type Source } from "./source.ts";
import { parseYaml } from "./yaml.ts";

/** A number long enough to be rounded, or to overflow. Text can look like one too, which costs only time. */
const LONG_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+e[+-]?\d{3})/i;

/** JSON.parse would build millions of levels before anything could refuse them. */
const OPENS_TOO_DEEP = /^\s*(?:[[{][^[\]{}]*){100}/;

/** Gives undefined for text that is not JSON, unless the file's name says that it should be. */
export function parseJson(source: Source): Json | undefined {
  if (OPENS_TOO_DEEP.test(source.text)) return parseYaml(source, true);
  let value: Json;
  try {
    value = JSON.parse(source.text);
  } catch (error) {
    if (/\.json$/i.test(source.name)) throw jsonFault(source, messageOf(error));
    return undefined;
  }
  // JSON.parse is far quicker, but it rounds long numbers and drops a repeated key without a word.
  return LONG_NUMBER.test(source.text) || !hasEveryKey(value, source.text) ? parseYaml(source, true) : value;
}

function hasEveryKey(value: Json, text: string): boolean {
  try {
    return colonsIn(JSON.stringify(value)) === colonsIn(text);
  } catch {
    // Nested too deep to write out. The YAML parser will say where.
    return false;
  }
}

function colonsIn(text: string): number {
  let count = 0;
  for (let index = text.indexOf(":"); index >= 0; index = text.indexOf(":", index + 1)) count++;
  return count;
}

/** V8 gives a position, or the text from ten characters before it, or neither when the text ends too soon. */
function jsonFault({ name, text }: Source, reason: string): Error {
  const [, position] = /at position (\d+)/.exec(reason) ?? [];
  const [, cut, excerpt] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(reason) ?? [];
  let offset = reason.includes("end of") ? text.trimEnd().length : undefined;
  if (position) offset = Number(position);
  if (excerpt) offset = text.indexOf(excerpt) + (cut ? 10 : 0);
  const cause = reason.replace(/ (?:in JSON )?at position.*|, (?:\.\.\.)?".*/s, "").replace(/\s+/g, " ");
  const fix = "Use double quotes, close each bracket, and leave no comment, trailing comma or code fence.";
  return fault(name, offset === undefined ? undefined : lineFinder(text)(offset), `not valid JSON: ${cause}.\n${fix}`);
}
