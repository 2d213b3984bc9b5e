import { unlessAborted } from "../../common/abort.ts";
import { HoldpointError } from "../../common/error.ts";
import { Queue, type Turn } from "../../common/queue.ts";
import { askInSteps, type Draft, type StepPrompt, waysOf } from "../../replies/keys/call-steps.ts";
import type { StepReply } from "../../replies/keys/state.ts";
import { StrayEnter } from "../../replies/keys/stray-enter.ts";
import { whyNotTheirs } from "../../replies/people.ts";
import type { Host, Prompt, PromptEnd, Reply } from "../../stops/spec/prompt.ts";
import { type Ask, createAsk, type Replied } from "./ask.ts";
import { endedCard, liveCard, shownCard } from "./card.ts";
import { el, fill, newId } from "./element.ts";
import { drawEnding, drawNotTheirs } from "./ending.ts";
import { adoptStyles } from "./styles.ts";

export interface DomHostOptions {
  /** Who is answering, for the journal. A request that they cannot answer is shown, and left open. */
  readonly by?: string | undefined;
  /** With `false`, a new stop takes the focus, and scrolls into view, only if the focus is in the host already. */
  readonly focus?: boolean | undefined;
}

/** How long a card stays after its reply: time for a refusal to come back to it, and for a double tap to end on it. */
const LINGER_MS = 250;

/** A stop that waits, or was replied to and may yet be refused. */
interface Stop {
  /** What its card shows: its prompt, or a step of that. */
  prompt: StepPrompt;
  ask: Ask;
  /** The last thing that its form gave. */
  replied?: Replied;
  readonly card: HTMLElement;
  readonly titleId: string;
  /** Its place in the queue, which it keeps until it is folded. */
  readonly turn: Turn;
  lingering?: ReturnType<typeof setTimeout>;
  /** What stands for it in the history. */
  folded?: HTMLElement;
}

/**
 * Shows stops at the end of `element`, one at a time, under a history of those before. A page can also call it with only
 * a prompt that its server sent, and send the reply back.
 */
export function domHost(
  element: Element | ShadowRoot,
  options: DomHostOptions = {},
): (prompt: Prompt, options?: Parameters<Host>[1]) => Promise<Reply> {
  if (!element?.append) {
    throw new HoldpointError("invalid", `domHost needs an element to mount in, and got ${element}.`);
  }
  const log = el("div", { class: "holdpoint", role: "log" });
  const queue = new Queue();
  const draft: Draft = {};
  let last: Stop | undefined;
  const strayEnter = new StrayEnter();
  element.append(log);

  /** `earlier` is what the person was looking at. With `engaged`, they came here from it themselves. */
  function open(stop: Stop, { refusal }: StepPrompt, earlier: Prompt | undefined, engaged: boolean): void {
    const { ask, card } = stop;
    const takesFocus = engaged || log.matches(":focus-within") || (options.focus !== false && !typingElsewhere());
    stop.folded?.remove();
    card.classList.remove("hp-sent");
    if (card.parentNode !== log) log.append(card);
    if (refusal) ask.refuse(refusal);
    if (!takesFocus) return;
    // A new card is read from its top. One that only asks more about the last, as a second menu does, has been read.
    const read = earlier && showsTheSame(earlier, stop.prompt);
    ask.target()?.focus({ preventScroll: !refusal });
    if (!refusal) (read ? ask.form : card).scrollIntoView({ block: !read && isTall(card) ? "start" : "nearest" });
  }

  function fold(stop: Stop, replied: Replied, ended: Promise<PromptEnd> | undefined): void {
    const ending = el("span", "hp-ending", drawEnding(stop.prompt, replied, undefined));
    ended?.then((end) => fill(ending, drawEnding(stop.prompt, replied, end, options.by)));
    const hadFocus = stop.card.matches(":focus-within");
    for (const box of log.querySelectorAll("details[open]:not(.hp-ended)")) box.removeAttribute("open");
    stop.folded = endedCard(stop.prompt, ending);
    stop.card.replaceWith(stop.folded);
    if (hadFocus) stop.folded.querySelector("summary")?.focus({ preventScroll: true });
    stop.turn.leave();
  }

  /** Adds a card that asks nothing, if that is all that this prompt needs. */
  function showsOnly(prompt: Prompt, reports: boolean): boolean {
    const why = options.by !== undefined && whyNotTheirs(prompt, options.by);
    // A request that is short of its quorum comes straight back, and its last card says so already.
    const said = reports && !prompt.refusal && last?.prompt.ref === prompt.ref;
    if (prompt.expects === "none") log.append(shownCard(prompt));
    else if (why && !said) log.append(endedCard(prompt, el("span", "hp-ending", drawNotTheirs(prompt, why))));
    return prompt.expects === "none" || Boolean(why);
  }

  return async (prompt, { signal, ended } = { signal: new AbortController().signal }) => {
    if (signal.aborted) return { defer: true };
    const refused = prompt.refusal && last?.prompt.ref === prompt.ref ? last : undefined;
    const turn = refused?.turn ?? queue.turn();
    clearTimeout(refused?.lingering);
    await unlessAborted(turn.take(), signal);
    let stop = refused;
    let steps = 0;

    async function askStep(step: StepPrompt): Promise<StepReply> {
      const earlier = (stop ?? last)?.prompt;
      const engaged = steps++ > 0 || stop?.card.matches(":focus-within") === true;
      if (!stop) stop = createStop(step, turn);
      else if (!step.refusal || step.input.question !== stop.prompt.input.question) showStep(stop, step);
      open(stop, step, earlier, engaged);
      stop.replied = (await unlessAborted(stop.ask.replied(), signal)) ?? [{ defer: true }, ""];
      return stop.replied[0];
    }

    let reply: Reply | undefined;
    try {
      if (signal.aborted && !refused) return { defer: true };
      if (log.parentNode !== element) element.append(log);
      adoptStyles(log);
      if (showsOnly(prompt, ended !== undefined)) {
        for (const stale of [refused?.card, refused?.folded]) stale?.remove();
        return { defer: true };
      }
      const shown = strayEnter.guarded(prompt as StepPrompt, performance.now());
      reply = await askInSteps(shown, waysOf(prompt), draft, askStep);
      strayEnter.replied(performance.now());
    } finally {
      if (!reply) turn.leave();
    }
    void ended?.then(({ elsewhere, why }) => {
      if (elsewhere || why) strayEnter.takenAway();
    });
    last = stop as Stop;
    last.card.classList.add("hp-sent");
    // A reason is shown as the note, so it is not also the answer in words.
    const said = reply.note && reply.note === last.replied?.[1] ? "" : (last.replied?.[1] ?? "");
    const replied: Replied = [reply, said];
    last.lingering = setTimeout(fold, LINGER_MS, last, replied, ended);
    return "defer" in reply ? reply : { ...reply, via: "web", ...(options.by !== undefined && { by: options.by }) };
  };
}

function askFor(prompt: StepPrompt, titleId: string, note?: string): Ask {
  return createAsk(prompt, prompt.view.title === prompt.input.question ? titleId : undefined, note);
}

function createStop(prompt: StepPrompt, turn: Turn): Stop {
  const titleId = newId();
  const ask = askFor(prompt, titleId);
  return { prompt, ask, turn, titleId, card: liveCard(prompt, titleId, ask.form) };
}

/** Puts another step in a stop's card. The call above it is drawn again only if it was edited. */
function showStep(stop: Stop, step: StepPrompt): void {
  const ask = askFor(step, stop.titleId, stop.replied?.[0].note);
  if (step.view.sections === stop.prompt.view.sections) stop.ask.form.replaceWith(ask.form);
  else stop.card.replaceChildren(...liveCard(step, stop.titleId, ask.form).children);
  Object.assign(stop, { ask, prompt: step });
}

function showsTheSame(...prompts: [Prompt, Prompt]): boolean {
  const [one, other] = prompts.map(({ id, view }) => JSON.stringify([id, view.title, view.sections]));
  return one === other;
}

function isTall(card: HTMLElement): boolean {
  return card.offsetHeight > innerHeight;
}

/** Keys meant for another field of the page must not land on a stop. */
function typingElsewhere(): boolean {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active?.matches("input, select, iframe, :read-write") ?? false;
}
