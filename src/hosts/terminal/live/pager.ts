import { terminalWording } from "../../../locales/terminal.ts";
import type { Key } from "../key-names.ts";
import { type Look, wrapped } from "../look.ts";

/** Pages through what is too tall for the screen, from its top. No key skips a line, and none answers. */
export interface Pager {
  /** The screen, in `rows` lines at most. */
  draw(rows: number, look: Look): string[];
  /** False once the person leaves. */
  press(key: Key): boolean;
  /** Whether the last line has been drawn. */
  readonly ended: boolean;
}

/** `linesAt` lays the content out for a width. */
export function openPager(linesAt: (look: Look) => readonly string[]): Pager {
  let laidOut = { width: 0, lines: [] as readonly string[] };
  let top = 0;
  let page = 1;
  let drawnTo = 0;
  let ended = false;
  return {
    get ended() {
      return ended;
    },
    draw(rows, look) {
      // In a wider window the same line number is further on, so going on from it would skip some text.
      if (look.width > laidOut.width) top = 0;
      if (laidOut.width !== look.width) laidOut = { width: look.width, lines: linesAt(look) };
      const { lines } = laidOut;
      const { pager } = terminalWording[look.locale];
      page = Math.max(rows - 1, 1);
      top = Math.max(Math.min(top, drawnTo, lines.length - page), 0);
      drawnTo = Math.min(top + page, lines.length);
      const atEnd = drawnTo === lines.length;
      ended ||= atEnd;
      const parts = [pager.place(top + 1, drawnTo, lines.length), ...(atEnd ? [pager.done] : [pager.more, pager.back])];
      const [status = ""] = wrapped(parts.join(` ${look.glyphs.dot} `), look.width);
      return [...lines.slice(top, drawnTo), look.paint("inverse", ` ${status} `)];
    },
    press({ name, text }) {
      if (name === "pageDown" || name === "enter" || name === "read" || text === " ") top += page;
      else if (name === "pageUp" || text === "b") top -= page;
      else if (name === "down" || name === "up") top += name === "down" ? 1 : -1;
      else if (name === "home") top = 0;
      return name !== "escape" && text !== "q";
    },
  };
}
