import type { View } from "../../../renderers/view.ts";
import type { Stop } from "./stop.ts";

type Change = (view: View) => View;

/**
 * The same stop, with each of its views changed. A `costly` change is made when a view is first read, as often none is,
 * and so is any change on top of it.
 */
export function redrawn(stop: Stop, change: Change, costly?: "costly"): Stop {
  const { ask } = stop;
  const changed = costly || DRAW in stop ? withLazyView : withView;
  return Object.assign(changed(stop, change), {
    ask: ask && ((part, reason) => changed(ask(part, reason), change)),
  } satisfies Partial<Stop>);
}

function withView<Drawn extends { readonly view: View }>(drawn: Drawn, change: Change): Drawn {
  return { ...drawn, view: change(drawn.view) };
}

const DRAW = Symbol();

/** One getter for all. With a getter each, no two of these objects would share a shape, and all would be slow to use. */
const LAZY_VIEW = {
  enumerable: true,
  get(this: { [DRAW](): View }): View {
    return this[DRAW]();
  },
};

function withLazyView<Drawn extends { readonly view: View }>(drawn: Drawn, change: Change): Drawn {
  let view: View | undefined;
  const copy: Record<PropertyKey, unknown> = {};
  // A spread would read the view, and so draw it.
  for (const key in drawn) if (key !== "view") copy[key] = drawn[key];
  copy[DRAW] = (): View => {
    view ??= change(drawn.view);
    return view;
  };
  return Object.defineProperty(copy, "view", LAZY_VIEW) as Drawn;
}
