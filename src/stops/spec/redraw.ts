import type { View } from "../../../renderers/view.ts";
import type { Stop } from "./stop.ts";

type Change = (view: View) => View;

/** The same stop, with each of its views changed. The change is made when a view is first read, and often none is. */
export function redrawn(stop: Stop, change: Change): Stop {
  const { ask } = stop;
  return Object.assign(withView(stop, change), {
    ask: ask && ((part, reason) => withView(ask(part, reason), change)),
  } satisfies Partial<Stop>);
}

const DRAW = Symbol();

/** One getter for all. With a getter each, no two of these objects would share a shape, and all would be slow to use. */
const LAZY_VIEW = {
  enumerable: true,
  get(this: { [DRAW](): View }): View {
    return this[DRAW]();
  },
};

function withView<Drawn extends { readonly view: View }>(drawn: Drawn, change: Change): Drawn {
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
