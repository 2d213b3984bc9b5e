import type { Block, View } from "../../../renderers/view.ts";
import type { Locale } from "../../common/locale.ts";
import { menuWording } from "../../locales/menu.ts";
import type { Asked, Stop } from "./stop.ts";

/** Draws the key at the top of each of a stop's questions. It may be all that tells staging from production. */
export function withKeyDrawn(stop: Stop, key: string | null | undefined, locale: Locale): Stop {
  const { ask } = stop;
  if (!ask || !key) return stop;
  const block: Block = { block: "fields", fields: [{ label: menuWording[locale].key, value: key, tone: "strong" }] };
  const drawn = (view: View): View => ({ ...view, sections: [[block], ...view.sections] });
  return {
    ...stop,
    view: drawn(stop.view),
    ask(part, reason): Asked {
      const asked = ask(part, reason);
      return { ...asked, view: drawn(asked.view) };
    },
  };
}
