import { renderView, type View } from "../../renderers/index.ts";

/** A view for another program's dialog, which wraps lines by itself and may not have a fixed-width font. */
export function plainView(view: View): string {
  return renderView(view, { format: "plain", width: 100 });
}

/** Users' text for another program's label: one line, with anything that could act or hide made visible. */
export function plainLine(text: string): string {
  const lines = renderView({ title: text, sections: [] }, { format: "plain", width: 1000 }).split("\n");
  return lines.map((line) => line.trim()).join(" ");
}
