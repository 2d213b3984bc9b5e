import { terminalWording } from "../../../locales/terminal.ts";
import type { Input, Refusal, Reply } from "../../../stops/spec/prompt.ts";
import { confirm } from "../controls/confirm.ts";
import type { KeyControl, Step } from "../controls/control.ts";
import { form } from "../controls/form.ts";
import { multiselect } from "../controls/multiselect.ts";
import { select } from "../controls/select.ts";
import { text } from "../controls/text.ts";
import { leaving, type NextKeys } from "../keyboard.ts";
import { type Look, wrapped } from "../look.ts";
import type { OutputStream } from "../streams.ts";
import { frame, onRail, questionLines } from "./frame.ts";
import { openScreen } from "./screen.ts";

export interface Session {
  readonly output: OutputStream;
  readonly next: NextKeys;
  /** Asked each time, since the window can change size. */
  readonly look: () => Look;
}

/** A reply, and the way to ask again with what was typed if it is refused. */
export interface LiveReply {
  readonly reply: Reply;
  readonly again: (session: Session, refusal: Refusal) => Promise<LiveReply>;
}

const DEFAULT_ROWS = 24;

export function askLive(session: Session, input: Input, refusal: Refusal | undefined): Promise<LiveReply> {
  const { locale } = session.look();
  const begin = <State>(control: KeyControl<State>): Promise<LiveReply> =>
    operate(session, input, control, { state: control.start, notice: refusal?.message });
  switch (input.control) {
    case "select":
      return begin(select(input, locale));
    case "multiselect":
      return begin(multiselect(input, locale));
    case "confirm":
      return begin(confirm(input, locale));
    case "text":
      return begin(text(input, locale));
    case "form":
      return begin(form(input, locale));
  }
}

async function operate<State>(
  { output, next, look }: Session,
  input: Input,
  control: KeyControl<State>,
  first: Step<State>,
): Promise<LiveReply> {
  const height = (): number => Math.max((output.rows || DEFAULT_ROWS) - 1, 1);
  let step = first;
  let offset = 0;
  let unread = 0;

  // What would crowd out the control is printed above it, once and in full.
  const printedAbove = (lines: readonly string[]): boolean => {
    const tall = lines.length > Math.max(height() / 3, 1);
    if (tall) output.write(`${onRail(look().glyphs.live, "cyan", lines, look()).join("\n")}\n`);
    return tall;
  };
  const questionAbove = printedAbove(questionLines(input, look()));
  if (step.notice && printedAbove(wrapped(step.notice, look().width))) step = { state: step.state };
  const question = (now: Look): string[] => (questionAbove ? [] : questionLines(input, now));

  const draw = (): void => {
    const now = look();
    const scene = { question: question(now), picture: control.draw(step.state, now), notice: step.notice, offset };
    const drawn = frame(scene, now, height());
    unread = drawn.unread;
    screen.draw(drawn.lines);
  };
  const screen = openScreen(output, draw);

  let last: string[] = [];
  try {
    for (;;) {
      draw();
      for (const key of await next()) {
        const left = leaving(key);
        if (unread > 0 && (key.name === "down" || key.name === "pageDown")) [offset, unread] = [offset + 1, unread - 1];
        else if (offset > 0 && (key.name === "up" || key.name === "pageUp"))
          [offset, unread] = [offset - 1, unread + 1];
        else if (!left) [step, offset, unread] = [control.press(step.state, key), 0, 0];
        const reply = left ?? step.done?.reply;
        if (!reply) continue;
        last = collapsed(question(look()), reply, step.done?.summary ?? "", look());
        return { reply, again: resumer(input, control, step.state) };
      }
    }
  } finally {
    screen.close(last);
  }
}

function resumer<State>(input: Input, control: KeyControl<State>, state: State): LiveReply["again"] {
  return (session, refusal) =>
    operate(session, input, control, { state: control.resume(state, refusal), notice: refusal.message });
}

function collapsed(question: readonly string[], reply: Reply, summary: string, look: Look): string[] {
  const { glyphs, paint } = look;
  const words = terminalWording[look.locale];
  const [marker, color, said] =
    "cancel" in reply
      ? ([glyphs.stopped, "red", words.cancelled] as const)
      : "defer" in reply
        ? ([glyphs.stopped, "yellow", words.unanswered] as const)
        : ([glyphs.done, "green", summary] as const);
  const answer = wrapped(said, look.width).map((line) => paint("dim", line));
  return [...onRail(marker, color, [...question, ...answer], look), ""];
}
