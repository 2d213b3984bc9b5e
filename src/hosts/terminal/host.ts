import { renderView, type View } from "../../../renderers/index.ts";
import { messageOf } from "../../common/error.ts";
import { printable } from "../../common/messages.ts";
import { terminalWording } from "../../locales/terminal.ts";
import { askInSteps, type Draft, type StepPrompt, waysOf } from "../../replies/keys/call-steps.ts";
import { movesOn, type StepReply } from "../../replies/keys/state.ts";
import { StrayEnter } from "../../replies/keys/stray-enter.ts";
import { holdNews, whyNotTheirs } from "../../replies/people.ts";
import type { Host, Prompt, PromptEnd, Reply } from "../../stops/spec/prompt.ts";
import { type Keyboard, withKeyboard } from "./keyboard.ts";
import { askByLine } from "./line/ask.ts";
import { openDialogue } from "./line/dialogue.ts";
import { formByLine } from "./line/form.ts";
import { askLive, type Printed } from "./live/ask.ts";
import { onRail } from "./live/frame.ts";
import { inline, type Look, lookOf, wrapped } from "./look.ts";
import { settingsOf, type TerminalOptions } from "./settings.ts";
import { inTurn } from "./turn.ts";

/** The prompt that was answered last, which the next one may go on from. */
interface Earlier {
  readonly prompt: StepPrompt;
  printed?: Printed;
  /** What was typed in a form's fields, in line mode. */
  raws?: string[];
}

/** A host that asks in a terminal: with arrow keys where it can, and in whole lines elsewhere. */
export function terminalHost(options: TerminalOptions = {}): Host {
  const settings = settingsOf(options, process.env);
  const { input, output, format, ascii, color } = settings;
  const { by } = options;
  const draft: Draft = {};
  const reported = new WeakSet<Promise<PromptEnd>>();
  let earlier: Earlier | undefined;
  // Piped replies are written for their prompts, so none can be meant for another.
  const strayEnter = settings.keyboard ? new StrayEnter() : undefined;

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
  ): Promise<StepReply> {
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

  /** Asks a prompt, or one step of a tool call's. */
  async function askStep(prompt: StepPrompt, signal: AbortSignal): Promise<StepReply> {
    const { editor } = settings;
    const before = earlier;
    earlier = undefined;
    const editable = editor && prompt.input.code;
    const now: Earlier = { prompt: editable ? { ...prompt, input: { ...prompt.input, editor: true } } : prompt };
    const reply = await (settings.keyboard
      ? withKeyboard(input, output, signal, (keyboard) => ask(now, before, signal, keyboard))
      : ask(now, before, signal));
    if (movesOn(reply) || !("cancel" in reply || "defer" in reply)) earlier = now;
    if (!(editor && reply.editor)) return reply;
    try {
      // Imported late, since few prompts start a process.
      const { editExternally } = await import("./external-editor.ts");
      return { text: await editExternally(editor, reply.typed ?? "", signal) };
    } catch (error) {
      if (signal.aborted) return { defer: true };
      const refusal = { message: terminalWording[prompt.locale].editorFailed(messageOf(error)) };
      return askStep({ ...prompt, refusal, input: { ...prompt.input, draft: reply.typed } }, signal);
    }
  }

  function warn(text: string, { locale }: Prompt): void {
    const look = lookOf(settings.width(), locale, ascii, color);
    const lines = settings.live
      ? onRail(look.glyphs.warning, "yellow", wrapped(text, look.width), look)
      : [`! ${inline(text)}`];
    output.write(`${lines.join("\n")}\n`);
  }

  /** With `reports`, the host is told how each request ends. */
  async function host(prompt: Prompt, signal: AbortSignal, reports: boolean): Promise<Reply> {
    const via = input.isTTY ? "terminal" : "pipe";
    const notTheirs = by !== undefined && !settings.detached && whyNotTheirs(prompt, by, { via });
    if (prompt.expects === "none" || notTheirs) {
      // A request that is short of its quorum comes straight back, and `report` has said so already.
      const said = reports && !prompt.refusal && earlier?.prompt.ref === prompt.ref;
      earlier = undefined;
      if (!notTheirs) return show(prompt);
      if (!said)
        warn(`${prompt.view.title}: ${notTheirs} ${terminalWording[prompt.locale].waitsFor(prompt.ref)}`, prompt);
      return { defer: true };
    }
    const shown = strayEnter?.guarded(prompt, performance.now()) ?? prompt;
    const reply = await askInSteps(shown, waysOf(prompt), draft, (step) => askStep(step, signal));
    strayEnter?.replied(performance.now());
    if (signal.aborted) strayEnter?.takenAway();
    return "defer" in reply ? reply : { ...reply, via, ...(by !== undefined && { by }) };
  }

  /** Says what became of a request, between prompts, if the last line on the screen would mislead. */
  async function report(prompt: Prompt, ended: Promise<PromptEnd>): Promise<void> {
    reported.add(ended);
    const end = await ended;
    const elsewhere = end.elsewhere && terminalWording[prompt.locale].elsewhere(end.by && printable(end.by));
    const news = elsewhere || holdNews(prompt, end, by);
    const say = async (): Promise<void> => warn([news, end.note].filter(Boolean).join(" "), prompt);
    if (news) await inTurn(input, prompt.ref, new AbortController().signal, say);
  }

  return async (prompt, { signal, ended }) => {
    const reply = await inTurn(input, prompt.ref, signal, () => host(prompt, signal, ended !== undefined));
    if (reply && ended && !reported.has(ended)) void report(prompt, ended);
    return reply ?? { defer: true };
  };
}

function hasBody({ sections }: View): boolean {
  return sections.some((blocks) => blocks.length > 0);
}

function contentOf({ icon, title, sections }: View): string {
  return JSON.stringify([icon, title, sections]);
}
