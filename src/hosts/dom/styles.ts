import { CSS } from "./css.ts";

const adopted = new WeakMap<Node, CSSStyleSheet>();

/** A constructed sheet needs no `style-src`. It goes first, so that the page's own adopted sheets can override it. */
export function adoptStyles(element: Element): void {
  const page = element.ownerDocument;
  const found = element.getRootNode();
  const root = "adoptedStyleSheets" in found ? (found as Document | ShadowRoot) : page;
  let sheet = adopted.get(page);
  if (!sheet) {
    // A sheet belongs to the window that made it, which for an element in a frame is not ours.
    sheet = new (page.defaultView ?? window).CSSStyleSheet();
    sheet.replaceSync(CSS);
    adopted.set(page, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.unshift(sheet);
}
