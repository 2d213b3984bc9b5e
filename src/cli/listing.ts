import { inert } from "./output.ts";

type Parts = readonly (string | undefined)[];

/** One entry of a list: its facts on a line, and its details indented under it. Newlines are escaped. */
export function entryText(facts: Parts, details: Parts): string {
  return [facts.filter(Boolean).join("  "), ...details.flatMap((detail) => (detail ? `  ${detail}` : []))]
    .map(inert)
    .join("\n");
}
