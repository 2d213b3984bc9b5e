const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

/** Outlines on a grid of 24. */
const PATHS = {
  logo: "M9 7v10M15 7v10",
  waiting: "M3 13l3-8h12l3 8v6H3ZM3 13h5l1.5 3h5l1.5-3h5",
  history: `${RING}M12 7v5l3 2`,
  grants: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM11.5 12.5 20 4M16.5 7.5l3 3",
  shell: "M5 7l5 5-5 5M13 17h6",
  file: "M6 3h8l5 5v13H6ZM12.5 9v5M10 11.5h5M10 17h5",
  plan: "M10 6h10M10 12h10M10 18h10M4 6h1.5M4 12h1.5M4 18h1.5",
  question: "M8 8.5a4 4 0 1 1 6.2 3.3c-1.4 1-2.2 1.6-2.2 3.2M12 19.5v.01",
  gate: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6Z",
  yes: "M5 12.5l4.5 4.5L19 7.5",
  no: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  ended: "M6 12h12",
  back: "M15 5l-7 7 7 7",
  next: "M5 12h14M13 6l6 6-6 6",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM15.5 15.5 20 20",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  info: `${RING}M12 11v5M12 8v.01`,
};

export type IconName = keyof typeof PATHS;

/** Decoration only: a screen reader skips it. */
export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

const SORTS: readonly [RegExp, IconName][] = [
  [/bash|shell|command|terminal/i, "shell"],
  [/edit|write|patch|replace/i, "file"],
  [/plan|decomposition|phase|analysis|diagnostic|validation/i, "plan"],
  [/choice|text|confirm|select|form|question/i, "question"],
];

/** A guess from the name of a tool, or of a stop's type or kind. */
export function iconFor(sort: string): IconName {
  return SORTS.find(([pattern]) => pattern.test(sort))?.[1] ?? "gate";
}
