import type { Rows } from "../controls/control.ts";

export interface Viewport {
  readonly lines: readonly string[];
  /** How many rows, or lines of the focused row, are out of sight. */
  readonly above: number;
  readonly below: number;
  /** How many lines of the focused row are still to be read, when it alone is taller than the room. */
  readonly unread: number;
}

/** The whole rows around the focus that fit in `room` lines. `offset` scrolls within a row that cannot fit. */
export function viewport(rows: Rows, focus: number, room: number, offset: number): Viewport {
  if (rows.count === 0) return { lines: [], above: 0, below: 0, unread: 0 };
  let lines = rows.at(focus);
  let first = focus;
  let last = focus;
  if (lines.length > room) {
    const top = Math.min(offset, lines.length - room);
    const unread = lines.length - room - top;
    return { lines: lines.slice(top, top + room), above: focus + top, below: rows.count - 1 - focus + unread, unread };
  }
  const fitting = (index: number): readonly string[] | undefined => {
    const row = index >= 0 && index < rows.count ? rows.at(index) : undefined;
    return row && lines.length + row.length <= room ? row : undefined;
  };
  for (;;) {
    const above = fitting(first - 1);
    if (above) [lines, first] = [[...above, ...lines], first - 1];
    const below = fitting(last + 1);
    if (below) [lines, last] = [[...lines, ...below], last + 1];
    if (!above && !below) return { lines, above: first, below: rows.count - 1 - last, unread: 0 };
  }
}
