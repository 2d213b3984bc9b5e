import { type Event, parseEvents, YAMLException } from "js-yaml";
import type { Source } from "./source.ts";
import { syntaxFault } from "./syntax-fault.ts";

/** Only keeps the parser off the end of the stack. The exact limit is held where a spec is checked. */
const OPTIONS = { maxDepth: 80 };

const OFFSETS = ["start", "valueStart", "valueEnd", "anchorStart", "anchorEnd", "tagStart", "tagEnd"] as const;

/** A line that starts with a closing bracket, unless it is the first line of a `|` or `>` text. */
const CLOSING_LINE = /^(?= *[}\]])(?<!\s[|>][+-]? *(?:#.*)?\r?\n\s*)/gm;

/** The YAML as a flat list of events, which point into the text. */
export function eventsOf(source: Source): Event[] {
  try {
    try {
      return parseEvents(source.text, OPTIONS);
    } catch (error) {
      if (!(error instanceof YAMLException) || error.reason !== "deficient indentation") throw error;
      return withClosingLinesIndented(source.text);
    }
  } catch (error) {
    throw error instanceof YAMLException ? syntaxFault(source, error) : error;
  }
}

/**
 * People put a closing bracket right under its key, as in JSON, where YAML wants it one column further in. So it is
 * parsed one column further in, and the events are pointed back at the text as written: no value gains a space.
 */
function withClosingLinesIndented(text: string): Event[] {
  const added = Array.from(text.matchAll(CLOSING_LINE), ({ index }, count) => index + count);
  const events = parseEvents(text.replace(CLOSING_LINE, " "), OPTIONS);
  let before = 0;
  for (const event of events as Partial<Record<(typeof OFFSETS)[number], number>>[]) {
    for (const name of OFFSETS) {
      const offset = event[name] ?? -1;
      if (offset < 0) continue;
      while ((added[before] ?? offset) < offset) before++;
      while ((added[before - 1] ?? -1) >= offset) before--;
      event[name] = offset - before;
    }
  }
  return events;
}
