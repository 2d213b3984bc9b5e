import type { Locale } from "../../../common/locale.ts";
import { menuWording } from "../../../locales/menu.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { yesOrNo } from "../../../replies/yes-no.ts";
import type { ConfirmInput } from "../../../stops/spec/prompt.ts";
import { type KeyControl, rowsOf } from "./control.ts";
import { type Editor, edit, editorOf, textOf } from "./editor.ts";
import { optionLines, radio } from "./option-lines.ts";
import { searchLine } from "./search.ts";

interface State {
  readonly choice: boolean | undefined;
  readonly touched: boolean;
  readonly typed: Editor;
}

/**
 * `y` moves, and Enter answers. If `y` answered, "yikes" would approve, and an Enter pressed out of habit would land
 * on the next prompt.
 */
export function confirm(input: ConfirmInput, locale: Locale): KeyControl<State> {
  const words = terminalWording[locale];
  const { yes, no, yesNo } = menuWording[locale];
  const [y = "y", n = "n"] = yesNo;
  const chosen = (choice: boolean | undefined): State => ({ choice, touched: true, typed: editorOf() });

  return {
    start: { choice: input.default, touched: false, typed: editorOf() },
    resume: () => chosen(undefined),
    press(state, key) {
      const { choice, touched } = state;
      switch (key.name) {
        case "enter": {
          if (choice === undefined) return { state, notice: words.yesOrNo(y, n) };
          const reply = touched ? { value: choice } : ({ default: true } as const);
          return { state, done: { reply, summary: choice ? yes : no } };
        }
        case "escape":
          return { state: chosen(undefined) };
        case "left":
        case "up":
          return { state: chosen(choice === undefined ? true : !choice) };
        case "right":
        case "down":
        case "tab":
          return { state: chosen(choice === undefined ? false : !choice) };
        default: {
          const typed = edit(state.typed, key);
          if (textOf(typed) === textOf(state.typed)) return { state };
          return { state: { choice: yesOrNo(textOf(typed), locale), touched: true, typed } };
        }
      }
    },
    draw({ choice, typed }, look) {
      const side = (label: string, value: boolean): string =>
        optionLines(radio(choice === value, look), { label }, choice === value, look).join("");
      return {
        status: choice === undefined && textOf(typed) !== "" ? searchLine(typed, "", look) : undefined,
        rows: rowsOf([[`${side(yes, true)} ${look.paint("dim", "/")} ${side(no, false)}`]]),
        focus: 0,
        hints: [`${y}/${n}`, `${look.glyphs.leftRight} ${words.keys.move}`, words.keys.confirm],
      };
    },
  };
}
