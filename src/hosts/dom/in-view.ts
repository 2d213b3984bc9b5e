const LINE_PX = 40;

/**
 * Keeps keys from acting on a control that is scrolled out of view. Arrows, Space and Enter scroll, as they would on any
 * page. Other keys bring the control into view and still count, because a word without its first letter is another word.
 */
export function scrollBeforeActing(form: HTMLElement, scrolled: () => void): void {
  form.addEventListener(
    "keydown",
    (event) => {
      const { key, shiftKey } = event;
      const target = event.target as HTMLElement;
      const hiding = hiddenBy(target);
      const shortcut = (event.ctrlKey || event.metaKey) && key !== "Enter";
      if (!hiding || shortcut || !/^(?:.|Enter|Escape|Backspace|Arrow.*|Page.*|Home|End)$/u.test(key)) return;
      scrolled();
      const typesSpace = key === " " && target.matches(":read-write");
      if ((/^.$/u.test(key) && key !== " ") || typesSpace) {
        target.scrollIntoView({ block: "center" });
        return;
      }
      event.preventDefault();
      event.stopPropagation();
      const { scroller, below } = hiding;
      const page = Math.min(scroller.clientHeight, innerHeight) * 0.85;
      const steps = { ArrowUp: -LINE_PX, ArrowDown: LINE_PX, PageUp: -page, PageDown: page, Home: -scroller.scrollTop };
      const top = { ...steps, " ": shiftKey ? -page : page, Enter: below ? page : 0 }[key];
      const before = scroller.scrollTop;
      if (top && !form.contains(scroller)) scroller.scrollBy({ top, behavior: "instant" });
      if (scroller.scrollTop === before && !(top && top < 0 && below)) target.scrollIntoView({ block: "center" });
    },
    true,
  );
}

/** The innermost scrolling box that shows none of the element, and whether the element is below what it shows. */
function hiddenBy(element: Element): { scroller: Element; below: boolean } | undefined {
  const { top, bottom } = element.getBoundingClientRect();
  const { body, documentElement, scrollingElement, defaultView } = element.ownerDocument;
  for (let box = parentOf(element); box; box = parentOf(box)) {
    const isPage = box === documentElement;
    const scrolls =
      /auto|scroll/.test(getComputedStyle(box).overflowY) && (box !== body || box.scrollHeight > box.clientHeight);
    if (!isPage && !scrolls) continue;
    const view = isPage ? { top: 0, bottom: (defaultView ?? window).innerHeight } : box.getBoundingClientRect();
    if (top >= view.bottom || bottom <= view.top)
      return { scroller: isPage ? (scrollingElement ?? box) : box, below: top >= view.bottom };
  }
  return undefined;
}

function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}
