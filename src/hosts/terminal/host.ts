import { renderView, type View } from "../../../renderers/index.ts";
import { terminalWording } from "../../locales/terminal.ts";
import type { Host, Prompt, Reply } from "../../stops/spec/prompt.ts";
import { type Keyboard, withKeyboard } from "./keyboard.ts";
import { askByLine } from "./line/ask.ts";
import { openDialogue } from "./line/dialogue.ts";
import { formByLine } from "./line/form.ts";
import { askLive, type Printed } from "./live/ask.ts";
import { inline, type Look, lookOf } from "./look.ts";
import { settingsOf, type TerminalOptions } from "./settings.ts";
import { inTurn } from "./turn.ts";

type Question = Extract<Prompt, { expects: "answer" }>;

/** The prompt that was answered last, which the next one may go on from. */
interface Earlier {
  readonly prompt: Question;
  printed?: Printed;
  /** What was typed in a form's fields, in line mode. */
  raws?: string[];
}

/** A host that asks in a terminal: with arrow keys where it can, and in whole lines elsewhere. */
export function terminalHost(options: TerminalOptions = {}): Host {
  const settings = settingsOf(options, process.env);
  const { input, output, format, ascii, color } = settings;
  let earlier: Earlier | undefined;

  function rendered(view: View, width = settings.width()): string {
    return renderView(view, { width, format, ascii, color });
  }

  function print(view: View): void {
    output.write(`${rendered(view)}\n`);
  }

  function show({ view }: Prompt): Reply {
    if (hasBody(view) || view.footer?.length) print(view);
    else output.write(`${inline(view.title)}\n`);
    return { defer: true };
  }

  async function ask(
    now: Earlier,
    before: Earlier | undefined,
    signal: AbortSignal,
    keyboard?: Keyboard,
  ): Promise<Reply> {
    const { view, input: control, refusal, locale, fallback } = now.prompt;
    const refused = refusal && before?.prompt.ref === now.prompt.ref ? before : undefined;
    const asksTheSame = before?.prompt.input.question === control.question;
    // The same box and question from another spec, with no refusal, is a new stop that happens to look alike.
    const follows = refused !== undefined || !asksTheSame || before?.prompt.spec === now.prompt.spec;
    const onScreen = before && follows && contentOf(before.prompt.view) === contentOf(view);
    const kept = asksTheSame && before?.prompt.input.control === control.control ? refused : undefined;

    if (keyboard && settings.live && !fallback) {
      const columns = (): number => Math.min(settings.width(), output.columns || Number.POSITIVE_INFINITY);
      const look = (): Look => lookOf(columns(), locale, ascii, color);
      const boxed = hasBody(view) || view.title !== control.question;
      const box = (): string[] => (boxed ? rendered({ ...view, footer: undefined }, columns()).split("\n") : []);
      const printed = onScreen && before.printed ? { ...before.printed, state: kept?.printed?.state } : undefined;
      const asked = await askLive({ output, keyboard, look, box }, control, refusal, printed);
      now.printed = asked.printed;
      return asked.reply;
    }

    if (!onScreen) print(view);
    else if (!kept || fallback !== kept.prompt.fallback) print({ ...view, sections: [] });
    const dialogue = openDialogue(input, output, signal, locale, keyboard, () => print(view));
    if (settings.detached) {
      dialogue.say(terminalWording[locale].noTerminal);
      return { defer: true };
    }
    if (refusal) dialogue.say(`! ${refusal.message}`);
    if (control.control !== "form") return askByLine(dialogue, control);
    now.raws = kept?.raws ?? [];
    return formByLine(dialogue, control, now.raws, refusal);
  }

  async function host(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const before = earlier;
    earlier = undefined;
    if (prompt.expects === "none") return show(prompt);
    const now: Earlier = { prompt };
    const reply = await (settings.keyboard
      ? withKeyboard(input, output, signal, (keyboard) => ask(now, before, signal, keyboard))
      : ask(now, before, signal));
    if (!("cancel" in reply || "defer" in reply)) earlier = now;
    return "defer" in reply ? reply : { ...reply, via: input.isTTY ? "terminal" : "pipe" };
  }

  return async (prompt, { signal }) =>
    (await inTurn(input, prompt.ref, signal, () => host(prompt, signal))) ?? { defer: true };
}

function hasBody({ sections }: View): boolean {
  return sections.some((blocks) => blocks.length > 0);
}

function contentOf({ icon, title, sections }: View): string {
  return JSON.stringify([icon, title, sections]);
}
