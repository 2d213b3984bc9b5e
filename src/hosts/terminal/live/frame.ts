import { terminalWording } from "../../../locales/terminal.ts";
import type { Input } from "../../../stops/spec/prompt.ts";
import type { Picture } from "../controls/control.ts";
import { type Color, hang, type Look, widthOf, wrapped } from "../look.ts";
import { viewport } from "./viewport.ts";

export interface Scene {
  /** Says that some of the box has scrolled away. */
  readonly banner?: string | undefined;
  /** The question's lines, unless it is so long that it was printed above. */
  readonly question: readonly string[];
  readonly picture: Picture;
  readonly notice: string | undefined;
  /** How far the person has read into a row that is taller than the screen. */
  readonly offset: number;
}

/** A long list leaves most of a tall screen to the box that it is about. */
const LIST_LINES = 12;

export function questionLines({ question, header }: Input, look: Look): string[] {
  const lines = wrapped(question, look.width).map((line) => look.paint("bold", line));
  if (!header) return lines;
  const tag = wrapped(header, look.width).map((line) => look.paint("dim", line));
  const joined = `${lines[0]}  ${tag[0]}`;
  return lines.length === 1 && tag.length === 1 && widthOf(joined) <= look.width ? [joined] : [...tag, ...lines];
}

/** The live control on its rail, in at most `height` lines. */
export function frame(scene: Scene, look: Look, height: number): { lines: string[]; unread: number } {
  const { banner, question, picture, notice, offset } = scene;
  const { paint, glyphs } = look;
  const { more } = terminalWording[look.locale];
  const color = notice ? "yellow" : "cyan";
  const status = picture.status === undefined ? [] : [picture.status];
  const hints = hintLines(picture.hints, look);
  const yellow = (text = ""): string[] => (text ? wrapped(text, look.width).map((line) => paint("yellow", line)) : []);

  // On a short screen the hints go first, then the end of the notice, then the banner, then the question.
  let spare = height - status.length - 2;
  const take = (lines: readonly string[]): string[] => {
    const taken = lines.slice(0, Math.max(spare, 0));
    spare -= taken.length;
    return taken;
  };
  const head = take(question);
  const top = take(yellow(banner));
  const foot = take(yellow(notice || picture.caution));
  if (spare - hints.length >= Math.min(picture.rows.count - 1, 2)) foot.push(...take(hints));

  const room = Math.max(spare + 2, 1);
  const long = picture.rows.count > 2 * LIST_LINES;
  let view = viewport(picture.rows, picture.focus, room, offset);
  if (view.above + view.below > 0 || long) {
    const tallest = Math.max(long ? LIST_LINES : room, picture.rows.at(picture.focus).length);
    view = viewport(picture.rows, picture.focus, Math.max(Math.min(room - 1, tallest), 1), offset);
  }
  const hidden = [view.above && `${glyphs.up} ${more(view.above)}`, view.below && `${glyphs.down} ${more(view.below)}`];
  const body = [
    ...status,
    ...view.lines,
    ...hintLines(
      hidden.map((text) => text || undefined),
      look,
    ).slice(0, 1),
  ];

  const lines = [
    ...top,
    ...onRail(notice ? glyphs.warning : glyphs.live, color, head, look, color),
    ...[...body, ...foot].map((line, at, all) => {
      const closes = foot.length > 0 && at === all.length - 1;
      return `${paint(color, closes ? glyphs.railEnd : glyphs.rail)}  ${line}`;
    }),
  ];
  return { lines: lines.slice(0, height), unread: view.unread };
}

/** Lines after a marker, which the rail carries on from. */
export function onRail(
  marker: string,
  color: Color,
  lines: readonly string[],
  look: Look,
  rail: Color = "dim",
): string[] {
  return hang(`${look.paint(color, marker)}  `, lines, `${look.paint(rail, look.glyphs.rail)}  `);
}

function hintLines(hints: Picture["hints"], look: Look): string[] {
  const lines: string[] = [];
  for (const hint of hints) {
    if (!hint) continue;
    const joined = `${lines.at(-1)} ${look.glyphs.dot} ${hint}`;
    if (lines.length > 0 && widthOf(joined) <= look.width) lines[lines.length - 1] = joined;
    else lines.push(...wrapped(hint, look.width));
  }
  return lines.map((line) => look.paint("dim", line));
}
