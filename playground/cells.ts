import { displayWidth } from "../renderers/width.ts";
import { el } from "../src/hosts/dom/element.ts";

/** Latin, and our own lines and bars, which a fixed-width font has. */
const PLAIN = /^[ -\u017f\u2500-\u259f]*$/;

const graphemes = new Intl.Segmenter();

/** A browser draws emoji and CJK at the width of some other font. This holds each to the cells that a terminal gives. */
export function inCells(text: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  for (const line of text.split(/(\n)/)) {
    const pieces = line === "\n" || PLAIN.test(line) ? [{ segment: line }] : graphemes.segment(line);
    for (const { segment } of pieces) {
      if (segment === "\n" || PLAIN.test(segment)) fragment.append(segment);
      else {
        const cell = fragment.appendChild(el("span", "cell"));
        cell.textContent = segment;
        cell.style.width = `${displayWidth(segment)}ch`;
      }
    }
  }
  fragment.normalize();
  return fragment;
}
