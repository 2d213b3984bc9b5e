import { fill } from "../src/hosts/dom/element.ts";
import { type RenderOptions, render } from "../src/index.ts";
import { inCells } from "./cells.ts";
import { byId } from "./page.ts";

const width = byId("width");
const rendered = byId("rendered");
let widthChosen = false;

width.oninput = () => {
  widthChosen = true;
};

/** Shows the format that is picked. Until the user sets a width, it is the usual one, or as much of it as fits. */
export function showPreview(spec: unknown, locale: string): void {
  const format = (document.querySelector("[name=format]:checked") as HTMLInputElement).value;
  byId("web").hidden = byId("web-options").hidden = format !== "web";
  byId("text").hidden = byId("text-options").hidden = format === "web";
  if (format === "web" || spec === undefined) return;
  if (!widthChosen) width.valueAsNumber = Math.min(Number(width.defaultValue), columnsThatFit());
  fill(byId("columns"), width.value);
  const options = { format, width: width.valueAsNumber, ascii: byId("ascii").checked, locale };
  const text = render(spec, options as RenderOptions);
  rendered.replaceChildren(format === "box" ? inCells(text) : text);
}

function columnsThatFit(): number {
  return Math.floor(rendered.clientWidth / byId("one-column").getBoundingClientRect().width);
}

/** A stale preview is of an earlier spec than the editor's, so it says so and cannot be answered. */
export function markStale(stale: boolean): void {
  byId("stale").hidden = !stale;
  byId("stops").inert = byId("again").disabled = stale;
  document.body.classList.toggle("stale", stale);
}
