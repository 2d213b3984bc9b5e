import * as v from "valibot";
import type { Block, Item, Tone } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { breakpointWording } from "../../locales/breakpoints.ts";
import { isMap, itemOf } from "../spec/data.ts";
import { MapReader } from "./map-reader.ts";
import { optionalText, text } from "./shape.ts";

const SHOWN = 3;
const SPELLINGS = ["P1", "P2", "P3", "p1", "p2", "p3", "1", "2", "3"];
const TONES: readonly Tone[] = ["bad", "warn", "muted"];

export const suggestionsSchema = v.array(
  v.object({
    text,
    priority: v.optional(v.picklist(["P1", "P2", "P3"])),
    action: optionalText,
    pattern: optionalText,
  }),
);

/** The three most urgent suggestions, and a count of the others. */
export function describeSuggestions(suggestions: readonly Json[], locale: Locale): Block[] {
  if (suggestions.length === 0) return [];
  const ranks = suggestions.map((suggestion) => (isMap(suggestion) ? rankOf(suggestion.priority) : undefined) ?? 3);
  const sorted: Json[] = [];
  for (let rank = 0; rank <= 3; rank++) {
    suggestions.forEach((suggestion, index) => {
      if (ranks[index] === rank && suggestion != null) sorted.push(suggestion);
    });
  }
  if (sorted.length === 0) return [];
  const words = breakpointWording[locale];
  const blocks: Block[] = [
    { block: "heading", text: words.suggestions },
    { block: "list", items: sorted.slice(0, SHOWN).map((suggestion) => item(suggestion, locale)) },
  ];
  if (sorted.length > SHOWN)
    blocks.push({ block: "paragraph", text: words.more(sorted.length - SHOWN), tone: "muted" });
  return blocks;
}

/** 0 for "P1", "p1" or 1. */
function rankOf(priority: Json | undefined): number | undefined {
  const index = typeof priority === "object" ? -1 : SPELLINGS.indexOf(String(priority).trim());
  return index < 0 ? undefined : index % 3;
}

function item(suggestion: Json, locale: Locale): Item {
  if (!isMap(suggestion)) return itemOf(suggestion, locale);
  const reader = new MapReader(suggestion, locale);
  reader.skipBlank("priority");
  const rank = reader.take("priority", rankOf);
  const said = reader.text("text") ?? reader.text("pattern");
  const action = said && reader.text("action");
  reader.skip("pattern");
  return {
    marker: rank === undefined ? undefined : SPELLINGS[rank],
    tone: rank === undefined ? undefined : TONES[rank],
    text: action ? [`${said} `, { glyph: "arrow" }, ` ${action}`] : (said ?? ""),
    blocks: reader.others(),
  };
}
