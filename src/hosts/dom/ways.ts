import { wayWording } from "../../locales/ways.ts";
import type { Way } from "../../replies/keys/state.ts";
import { opening } from "../../replies/keys/ways.ts";
import type { Frame } from "./control.ts";
import { button, el } from "./element.ts";

/** A button for each other way to answer a tool call. Each only opens a step. */
export function wayButtons(ways: readonly Way[], frame: Frame): HTMLElement[] {
  const { labels, names } = wayWording[frame.locale];
  return ways.map((way) =>
    button([labels[way], el("kbd", { "aria-hidden": "true" }, names[way][0])], "", () =>
      frame.send(opening(way, frame.locale).reply, ""),
    ),
  );
}
