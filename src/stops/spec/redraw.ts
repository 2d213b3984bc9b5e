import type { View } from "../../../renderers/view.ts";
import type { Stop } from "./stop.ts";

/** The same stop, with each of its views changed. The change is made when a view is first read, and often none is. */
export function redrawn(stop: Stop, change: (view: View) => View): Stop {
  const { ask } = stop;
  const changed = withView(stop, change);
  return Object.assign(changed, {
    ask: ask && ((part, reason) => withView(ask(part, reason), change)),
  } satisfies Partial<Stop>);
}

function withView<Drawn extends { readonly view: View }>(drawn: Drawn, change: (view: View) => View): Drawn {
  let view: View | undefined;
  const get = (): View => {
    view ??= change(drawn.view);
    return view;
  };
  // A spread would read the view, and so draw it.
  return Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(drawn), view: { get, enumerable: true } },
  ) as Drawn;
}
