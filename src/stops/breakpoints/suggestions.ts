import * as v from "valibot";
import type { Block, Item, Tone } from "../../../renderers/view.ts";
import { isObject, type Json } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { breakpointWording } from "../../locales/breakpoints.ts";
import { isMap, itemOf } from "../spec/data.ts";
import { MapReader } from "./map-reader.ts";
import { optionalText, text } from "./shape.ts";

const SHOWN = 3;
const UNRANKED = 3;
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
  const ranks = suggestions.map((suggestion) => (isObject(suggestion) ? rankOf(suggestion.priority) : UNRANKED));
  const items: Item[] = [];
  let count = 0;
  for (let rank = 0; rank <= UNRANKED; rank++) {
    for (let at = 0; at < ranks.length; at++) {
      const suggestion = suggestions[at];
      if (ranks[at] === rank && suggestion != null && count++ < SHOWN) items.push(item(suggestion, rank, locale));
    }
  }
  if (count === 0) return [];
  const words = breakpointWording[locale];
  const blocks: Block[] = [
    { block: "heading", text: words.suggestions },
    { block: "list", items },
  ];
  if (count > SHOWN) blocks.push({ block: "paragraph", text: words.more(count - SHOWN), tone: "muted" });
  return blocks;
}

/** 0 for "P1", "p1" or 1. */
function rankOf(priority: Json | undefined): number {
  const index = typeof priority === "object" ? -1 : SPELLINGS.indexOf(String(priority).trim());
  return index < 0 ? UNRANKED : index % 3;
}

function item(suggestion: Json, rank: number, locale: Locale): Item {
  if (!isMap(suggestion)) return itemOf(suggestion, locale);
  const reader = new MapReader(suggestion, locale);
  if (rank === UNRANKED) reader.skipBlank("priority");
  else reader.skip("priority");
  const said = reader.text("text") ?? reader.text("pattern");
  const action = said && reader.text("action");
  reader.skip("pattern");
  return {
    marker: rank === UNRANKED ? undefined : SPELLINGS[rank],
    tone: rank === UNRANKED ? undefined : TONES[rank],
    text: action ? [`${said} `, { glyph: "arrow" }, ` ${action}`] : (said ?? ""),
    blocks: reader.others(),
  };
}
