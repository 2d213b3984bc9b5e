import { type Child, el, fill } from "./element.ts";

/** The stylesheet gives an undrawn page the height of about this many rows. */
const PAGE = 50;

/**
 * Returns a function that shows items in `list`, a page at a time as each nears the viewport. Rows then keep their own
 * heights and stay native inputs, which a virtual list would not allow. The page that holds `first` is drawn at once.
 */
export function longList<Item>(
  list: HTMLElement,
  drawRow: (item: Item) => Child,
): (items: readonly Item[], first?: number) => void {
  let observer: IntersectionObserver | undefined;
  return (items, first = 0) => {
    const pages: Element[] = Array.from({ length: Math.ceil(items.length / PAGE) }, () => el("div", "hp-page"));
    const draw = (index: number): void => {
      const page = pages[index];
      if (page && !page.firstChild) fill(page, items.slice(index * PAGE, (index + 1) * PAGE).map(drawRow));
    };
    observer?.disconnect();
    observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) if (isIntersecting) draw(pages.indexOf(target));
      },
      { root: list, rootMargin: "100%" },
    );
    for (const page of pages) observer.observe(page);
    // Arrow keys can outrun the observer, and wrap around at the ends.
    list.onkeydown = ({ target }) => {
      const index = pages.findIndex((page) => page.contains(target as Node));
      for (const step of [-1, 1]) draw((index + step + pages.length) % pages.length);
    };
    fill(list, pages);
    draw(0);
    draw(Math.floor(first / PAGE));
    list.scrollTop = 0;
  };
}
