import { renderView } from "../../renderers/index.ts";

export const heading = (text) => ({ block: "heading", text });
export const paragraph = (text) => ({ block: "paragraph", text });
export const list = (...items) => ({ block: "list", items });
export const panel = (title, ...blocks) => ({ block: "panel", title, blocks });
export const meter = (...rows) => ({ block: "meter", rows });
export const table = (columns, ...rows) => ({ block: "table", columns, rows });
export const fields = (...rows) => ({
  block: "fields",
  fields: rows.map(([label, value, blocks]) => ({ label, value, blocks })),
});

/** The lines of a view of one section, without its title and frame. */
export function linesOf(blocks, options = {}) {
  const { format = "box" } = options;
  const lines = renderView({ title: "T", sections: [blocks] }, options).split("\n");
  if (format === "html") return lines.slice(3, -2);
  return format === "box" ? lines.slice(4, -2).map((line) => line.slice(2, -1).trimEnd()) : lines.slice(2);
}
