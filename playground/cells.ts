import { displayWidth } from "../renderers/width.ts";
import { el } from "../src/hosts/dom/element.ts";

/** Latin, box-drawing and block characters, which any fixed-width font draws one cell wide. */
const PLAIN = /^[ -\u017f\u2500-\u259f]*$/;

const graphemes = new Intl.Segmenter();

/** Gives each emoji and CJK character the width it has in a terminal. A browser would use a fallback font's width. */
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
