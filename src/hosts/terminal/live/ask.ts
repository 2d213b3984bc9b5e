import { terminalWording } from "../../../locales/terminal.ts";
import { movesOn, type StepReply } from "../../../replies/keys/state.ts";
import type { Input, Refusal, Reply } from "../../../stops/spec/prompt.ts";
import type { Step } from "../controls/control.ts";
import { controlFor } from "../controls/table.ts";
import type { Key } from "../key-names.ts";
import { type Keyboard, leaving } from "../keyboard.ts";
import { type Look, wrapped } from "../look.ts";
import type { OutputStream } from "../streams.ts";
import { frame, onRail, questionLines } from "./frame.ts";
import { openPager, type Pager } from "./pager.ts";
import { screenOn } from "./screen.ts";
import { scrollbackOf } from "./scrollback.ts";

export interface Session {
  readonly output: OutputStream;
  readonly keyboard: Keyboard;
  /** Asked each time, since the window can change size. */
  readonly look: () => Look;
  /** The lines of the box, for the window as it is now. */
  readonly box: () => string[];
}

/** What an earlier prompt about the same box leaves to the next. */
export interface Printed {
  /** The box, and all that was printed under it. */
  readonly lines: readonly string[];
  /** Whether the person can have seen all of the box. */
  readonly seen: boolean;
  /** The control as it was when it replied, to go on from if the reply is refused. */
  readonly state?: unknown;
}

const DEFAULT_ROWS = 24;

/** Prints the box, unless it is `earlier`'s, and runs the control under it until there is a reply. */
export async function askLive(
  { output, keyboard, look, box }: Session,
  input: Input,
  refusal: Refusal | undefined,
  earlier: Printed | undefined,
): Promise<{ reply: StepReply; printed: Printed }> {
  const control = controlFor(input, look().locale);
  const screen = screenOn(output);
  const rows = (): number => output.rows || DEFAULT_ROWS;
  const height = (): number => Math.max(rows() - 1, 1);

  // What would crowd out the control is printed above it, once and in full.
  const isTall = (lines: readonly string[]): boolean => lines.length > Math.max(height() / 3, 1);
  const questionAbove = isTall(questionLines(input, look()));
  const refusalAbove = refusal && isTall(wrapped(refusal.message, look().width)) ? refusal.message : undefined;
  const question = (now: Look): string[] => (questionAbove ? [] : questionLines(input, now));
  const underBox = (now: Look): string[] =>
    [questionAbove ? questionLines(input, now) : [], refusalAbove ? wrapped(refusalAbove, now.width) : []].flatMap(
      (lines) => onRail(now.glyphs.live, "cyan", lines, now),
    );
  const content = (now: Look): string[] => [...box(), ...underBox(now)];
  const fresh = earlier ? underBox(look()) : content(look());
  screen.print(fresh);
  let printed = [...(earlier?.lines ?? []), ...fresh];
  let scrollback = scrollbackOf(printed, output);
  const hasContent = (earlier ? content(look()) : fresh).length > 0;

  let seen = !hasContent || (earlier?.seen === true && !questionAbove);
  const resumes = refusal && earlier?.state !== undefined;
  let step: Step<unknown> = {
    state: resumes ? control.resume(earlier.state, performance.now(), refusal) : control.start(performance.now(), seen),
    notice: refusalAbove ? undefined : refusal?.message,
  };
  let pager: Pager | undefined;
  /** How many rows have scrolled off the top, and how far the person has read into a row that is too tall. */
  let [above, offset, unread, focus] = [0, 0, 0, 0];

  function see(): void {
    seen = true;
    step = { ...step, state: control.seen(step.state, performance.now()) };
  }

  function draw(): void {
    if (pager) screen.cover(pager.draw(rows(), look()));
    else screen.draw(controlLines(look()));
  }

  function controlLines(now: Look): string[] {
    const framed = (banner?: string): string[] => {
      const picture = control.draw(step.state, now);
      const drawn = frame({ banner, question: question(now), picture, notice: step.notice, offset }, now, height());
      [unread, focus] = [drawn.unread, picture.focus];
      return drawn.lines;
    };
    const hidden = (lines: readonly string[]): number => (hasContent ? scrollback.hidden(lines.length, height()) : 0);
    if (!seen && hidden(framed()) === 0) see();
    let lines = framed();
    above = hidden(lines);
    // The banner takes room itself, so the count is made again with it in place.
    const banner = (): string => `${now.glyphs.up} ${terminalWording[now.locale].pager.above(above)}`;
    if (above > 0) above = hidden(framed(banner()));
    if (above > 0) lines = framed(banner());
    scrollback.drew(lines.length);
    return lines;
  }

  function press(key: Key): void {
    const { name } = key;
    if (name === "resumed") {
      [pager, printed] = [undefined, content(look())];
      screen.print(printed);
      scrollback = scrollbackOf(printed, output);
      step = { state: control.resume(step.state, performance.now()) };
    } else if (pager) {
      if (pager.press(key)) return;
      if (pager.ended && !seen) see();
      [pager, step] = [undefined, { state: step.state }];
    } else if (above > 0 && (name === "read" || (name === "pageUp" && (!seen || focus + offset === 0)))) {
      pager = openPager(content);
    } else if (unread > 0 && (name === "down" || name === "pageDown")) [offset, unread] = [offset + 1, unread - 1];
    else if (offset > 0 && (name === "up" || name === "pageUp")) [offset, unread] = [offset - 1, unread + 1];
    else [step, offset, unread] = [control.press(step.state, key, performance.now()), 0, 0];
  }

  let last: string[] = [];
  keyboard.screen = screen;
  screen.enter();
  output.on("resize", draw);
  try {
    for (;;) {
      draw();
      for (const key of await keyboard.next()) {
        const left = leaving(key);
        if (!left) press(key);
        // Keys may come faster than pages are drawn, and each page must be.
        if (pager) draw();
        const reply = left ?? step.sent?.reply;
        if (!reply) continue;
        last = movesOn(reply) ? [] : collapsed(question(look()), reply, step.sent, look());
        const state = movesOn(reply) || ("secret" in input && input.secret) ? undefined : step.state;
        return { reply, printed: { lines: printed.concat(last), seen, state } };
      }
    }
  } finally {
    output.off("resize", draw);
    keyboard.screen = undefined;
    screen.close(last);
  }
}

function collapsed(question: readonly string[], reply: Reply, sent: Step<unknown>["sent"], look: Look): string[] {
  const { glyphs, paint } = look;
  const words = terminalWording[look.locale];
  const [marker, color, said] =
    "cancel" in reply
      ? ([glyphs.stopped, "red", words.cancelled] as const)
      : sent
        ? ([glyphs.done, "green", sent.is === "free" ? words.freeResponse(sent.said) : sent.said] as const)
        : ([glyphs.stopped, "yellow", words.unanswered] as const);
  const answer = wrapped(said, look.width).map((line) => paint("dim", line));
  return [...onRail(marker, color, [...question, ...answer], look), ""];
}
