import type { AnyStateMachine, AnyStateNode } from "xstate";

const BOX = { width: 128, height: 44, gap: 26, across: 80 };

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

function edgesOf(state: AnyStateNode): { from: string; to: string; event: string }[] {
  const transitions = [...[...state.transitions.values()].flat(), ...(state.always ?? [])];
  return transitions.flatMap(({ target = [], eventType }) =>
    target.map(({ key }) => ({ from: state.key, to: key, event: eventType })),
  );
}

/**
 * Draws a machine from its own definition: waiting states down the left, final ones down the right, each with the
 * events that lead to it. `visited` is the states that it has been in, the current one last.
 */
export function drawDiagram(machine: AnyStateMachine, visited: readonly string[]): Element {
  const { width, height, gap, across } = BOX;
  const states: AnyStateNode[] = Object.values(machine.states);
  const edges = states.flatMap(edgesOf);
  const columns = [false, true].map((final) => states.filter(({ type }) => (type === "final") === final));
  const rows = Math.max(...columns.map(({ length }) => length));
  const places = columns.flatMap((column, index) =>
    column.map(({ key }, row) => ({
      key,
      final: index === 1,
      x: index * (width + across),
      y: (row + rows - column.length) * (height + gap),
    })),
  );

  const arrows = places.flatMap((from) =>
    places.flatMap((to) => {
      if (!edges.some((edge) => edge.from === from.key && edge.to === to.key)) return [];
      const [start, end, bend] = [from.y + height / 2, to.y + height / 2, width + across / 2];
      const d = to.final
        ? `M${width} ${start}C${bend} ${start} ${bend - 12} ${end} ${to.x - 8} ${end}H${to.x - 1}`
        : `M${width / 2} ${from.y + height}V${to.y - 1}`;
      const taken = visited.some((state, index) => state === from.key && visited[index + 1] === to.key);
      return svg("path", { d, class: taken ? "taken" : "", "marker-end": "url(#head)" });
    }),
  );

  const boxes = places.map(({ key, final, x, y }) => {
    const events = [...new Set(edges.flatMap(({ to, event }) => (to === key && event ? event : [])))];
    const classes = [visited.includes(key) && "visited", visited.at(-1) === key && "current"].filter(Boolean).join(" ");
    return svg(
      "g",
      { class: classes, transform: `translate(${x} ${y})`, "data-state": key },
      svg("rect", { width, height, rx: final ? height / 2 : 6 }),
      svg("text", { x: width / 2, y: events.length > 0 ? 16 : height / 2 }, key),
      svg("text", { x: width / 2, y: 31, class: "events" }, events.length > 0 ? `on ${events.join(", ")}` : ""),
    );
  });

  const [right, bottom] = [2 * width + across + 4, rows * (height + gap) - gap + 4];
  const label = edges.map(({ from, to }) => `${from} to ${to}`);
  const head = { id: "head", markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 8, refX: 7, refY: 4 };
  return svg(
    "svg",
    { viewBox: `-2 -2 ${right} ${bottom}`, width: right, role: "img", "aria-label": [...new Set(label)].join(", ") },
    svg("marker", { ...head, orient: "auto" }, svg("path", { d: "M0 0L8 4L0 8Z" })),
    ...arrows,
    ...boxes,
  );
}
