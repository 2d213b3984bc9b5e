import type { Block } from "../../../renderers/view.ts";
import type { Locale } from "../../common/locale.ts";
import { menuWording } from "../../locales/menu.ts";
import { redrawn } from "./redraw.ts";
import type { Stop } from "./stop.ts";

/** Draws the key at the top of each of a stop's questions. It may be all that tells staging from production. */
export function withKeyDrawn(stop: Stop, key: string | null | undefined, locale: Locale): Stop {
  if (!stop.ask || !key) return stop;
  const block: Block = { block: "fields", fields: [{ label: menuWording[locale].key, value: key, tone: "strong" }] };
  return redrawn(stop, (view) => ({ ...view, sections: [[block], ...view.sections] }));
}
