import { type Child, el, fill } from "./element.ts";

/** The stylesheet gives an undrawn page the height of about this many rows. */
const PAGE = 50;

export interface LongList {
  /** Replaces what the list shows with this many rows. */
  show(count: number): void;
  /** Draws a row now, wherever the list is scrolled to. */
  drawRow(row: number): void;
}

/**
 * Shows rows in `list`, a page at a time as each nears the viewport. Rows then keep their own heights and stay native
 * inputs, which a virtual list would not allow.
 */
export function longList(list: HTMLElement, rowAt: (row: number) => Child): LongList {
  let pages: Element[] = [];
  let rows = 0;
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) drawPage(pages.indexOf(target));
    },
    { root: list, rootMargin: "100%" },
  );

  function drawPage(index: number): void {
    const page = pages[index];
    if (!page || page.firstChild) return;
    const first = index * PAGE;
    fill(
      page,
      Array.from({ length: Math.min(PAGE, rows - first) }, (_, offset) => rowAt(first + offset)),
    );
  }

  return {
    drawRow: (row) => drawPage(Math.floor(row / PAGE)),
    show(count) {
      rows = count;
      pages = Array.from({ length: Math.ceil(count / PAGE) }, () => el("div", "hp-page"));
      observer.disconnect();
      for (const page of pages) observer.observe(page);
      fill(list, pages);
      drawPage(0);
      list.scrollTop = 0;
    },
  };
}
