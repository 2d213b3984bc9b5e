import { unlessAborted } from "../../common/abort.ts";
import { HoldpointError } from "../../common/error.ts";
import { Queue, type Turn } from "../../common/queue.ts";
import type { Host, Prompt, PromptEnd } from "../../stops/spec/prompt.ts";
import { type Ask, type Asking, createAsk, type Replied } from "./ask.ts";
import { endedCard, liveCard, shownCard } from "./card.ts";
import { el, fill, newId } from "./element.ts";
import { drawEnding } from "./ending.ts";
import { adoptStyles } from "./styles.ts";

export interface DomHostOptions {
  /** Who is answering, for the journal. */
  readonly by?: string | undefined;
  /** With `false`, a new stop takes the focus, and scrolls into view, only if the focus is in the host already. */
  readonly focus?: boolean | undefined;
}

/** How long a card stays after its reply: time for a refusal to come back to it, and for a double tap to end on it. */
const LINGER_MS = 250;

/** A stop that waits, or was replied to and may yet be refused. */
interface Stop {
  readonly prompt: Asking;
  readonly ask: Ask;
  readonly card: HTMLElement;
  /** Its place in the queue, which it keeps until it is folded. */
  readonly turn: Turn;
  lingering?: ReturnType<typeof setTimeout>;
  /** What stands for it in the history. */
  folded?: HTMLElement;
}

/** Shows stops at the end of `element`, one at a time, under a history of those before. */
export function domHost(element: Element | ShadowRoot, options: DomHostOptions = {}): Host {
  if (!element?.append) {
    throw new HoldpointError("invalid", `domHost needs an element to mount in, and got ${element}.`);
  }
  const log = el("div", { class: "holdpoint", role: "log" });
  const queue = new Queue();
  let last: Stop | undefined;
  element.append(log);

  function open(stop: Stop, { refusal }: Asking): void {
    const { ask, card } = stop;
    const takesFocus = log.matches(":focus-within") || (options.focus !== false && !typingElsewhere());
    stop.folded?.remove();
    card.classList.remove("hp-sent");
    if (card.parentNode !== log) log.append(card);
    if (refusal) ask.refuse(refusal);
    if (!takesFocus) return;
    // A new card is read from its top. One that only asks more about the last, as a second menu does, has been read.
    const read = last && showsTheSame(last.prompt, stop.prompt);
    ask.target()?.focus({ preventScroll: !refusal });
    if (!refusal) (read ? ask.form : card).scrollIntoView({ block: !read && isTall(card) ? "start" : "nearest" });
  }

  function fold(stop: Stop, replied: Replied, ended: Promise<PromptEnd> | undefined): void {
    const ending = el("span", "hp-ending", drawEnding(stop.prompt, replied, undefined));
    ended?.then((end) => fill(ending, drawEnding(stop.prompt, replied, end)));
    const hadFocus = stop.card.matches(":focus-within");
    for (const box of log.querySelectorAll("details[open]:not(.hp-ended)")) box.removeAttribute("open");
    stop.folded = endedCard(stop.prompt, ending);
    stop.card.replaceWith(stop.folded);
    if (hadFocus) stop.folded.querySelector("summary")?.focus({ preventScroll: true });
    stop.turn.leave();
  }

  return async (prompt, { signal, ended }) => {
    if (signal.aborted) return { defer: true };
    const refused = prompt.refusal && last?.prompt.ref === prompt.ref ? last : undefined;
    const turn = refused?.turn ?? queue.turn();
    clearTimeout(refused?.lingering);
    await unlessAborted(turn.take(), signal);
    let stop: Stop | undefined;
    try {
      if (signal.aborted && !refused) return { defer: true };
      if (log.parentNode !== element) element.append(log);
      adoptStyles(log);
      if (prompt.expects === "none") {
        log.append(shownCard(prompt));
        return { defer: true };
      }
      const created = refused ?? createStop(prompt, turn);
      open(created, prompt);
      stop = created;
    } finally {
      if (!stop) turn.leave();
    }
    const replied: Replied = (await unlessAborted(stop.ask.replied(), signal)) ?? [{ defer: true }, ""];
    last = stop;
    stop.card.classList.add("hp-sent");
    stop.lingering = setTimeout(fold, LINGER_MS, stop, replied, ended);
    const [reply] = replied;
    return "defer" in reply ? reply : { ...reply, via: "web", ...(options.by !== undefined && { by: options.by }) };
  };
}

function createStop(prompt: Asking, turn: Turn): Stop {
  const titleId = newId();
  const ask = createAsk(prompt, prompt.view.title === prompt.input.question ? titleId : undefined);
  return { prompt, ask, turn, card: liveCard(prompt, titleId, ask.form) };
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
